"""An act being played, by its own moves or by whoever takes over."""

from collections.abc import Callable, Iterator

from ghosthouse.bots.scripted import Personalities
from ghosthouse.core.events import Event
from ghosthouse.core.geometry import Tile
from ghosthouse.game.either import has_choices
from ghosthouse.game.marks import Marks
from ghosthouse.game.moves import Move
from ghosthouse.lessons.staging import staged
from ghosthouse.lessons.syllabus import Act, Lesson
from ghosthouse.match.moves import parse_moves
from ghosthouse.render.art.palette import CYAN, WHITE, YELLOW
from ghosthouse.render.overlay.study import Note, Observer, Study
from ghosthouse.render.scenes import Scene, step_scenes

PAUSE_TICKS = 60
"""A position is shown for this long before it moves."""


class Performance:
    def __init__(self, lesson: Lesson, act: Act) -> None:
        self.lesson, self.act, self.game = lesson, act, staged(act)
        self.target = Tile(*act.target) if act.target else None
        self.steer: Callable[[], Move] | None = None
        """Once this is set, it takes the place of the act's moves."""
        self.is_open_ended = False
        team = Personalities("lesson", {"blinky": lambda *_: self.target}) if self.target else None
        marks = Marks()
        self._team = team.join(self.game, marks) if team else None
        self._observer = Observer(team, [marks])
        self._moves = parse_moves(act.moves).tolist()

    def scenes(self) -> Iterator[Scene]:
        """Up to the act's end, or to a death."""
        game = self.game
        yield from (Scene(game) for _ in range(PAUSE_TICKS))
        while game.frame < self.act.frames or self.is_open_ended:
            orders = self._team(game) if self._team and has_choices(game._state) else None
            events = yield from step_scenes(game, game, self._move(), orders)
            if Event.DEATH in events or Event.LEVEL_CLEARED in events:
                return

    def study(self, scene: Scene, focus: str | None = None) -> Study:
        lesson = self.lesson
        study = self._observer.study(scene.game, focus or lesson.focus, self.target is not None)
        if self.target:
            study.subjects = [subject._replace(target=self.target) for subject in study.subjects]
        caption = Note(f"Try: {lesson.task}" if self.is_open_ended else self.act.caption, YELLOW)
        study.notes = [Note(lesson.title, CYAN), Note(lesson.text, WHITE), caption]
        return study

    def _move(self) -> Move:
        game = self.game
        if self.steer:
            return self.steer()
        if game.frame < len(self._moves):
            return int(self._moves[game.frame])
        return game.direction_to(game.nearest(game.dots)) if self.act.eats else None


def rehearse(lesson: Lesson) -> None:
    """Compile or load whatever a lesson needs."""
    for act in lesson.acts:
        playing = Performance(lesson, act)
        playing.study(Scene(playing.game))
        playing.game.step(playing._move())
