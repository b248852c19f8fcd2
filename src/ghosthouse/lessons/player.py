"""Setting up an act of a lesson, and playing it."""

from collections.abc import Callable, Iterator

from ghosthouse.base.geometry import STEPS, Direction, Pixel, Tile
from ghosthouse.bots.python_bots import Personalities
from ghosthouse.game.game import engine_of
from ghosthouse.game.marks import Marks
from ghosthouse.game.moves import Move
from ghosthouse.game.starting import Arcade, arcade_engine_of
from ghosthouse.lessons.catalogue import Act, Lesson, Place
from ghosthouse.match.moves import parse_moves
from ghosthouse.maze.dots import take_dot
from ghosthouse.render.art.palette import CYAN, WHITE, YELLOW
from ghosthouse.render.overlay.content import Note, OverlayBuilder, OverlayContent
from ghosthouse.render.scenes import Scene, step_scenes
from ghosthouse.rules.arcade.house import set_out
from ghosthouse.rules.arcade.state import ABSENT
from ghosthouse.rules.common import GHOST_NAMES
from ghosthouse.rules.common.events import Event
from ghosthouse.rules.common.state import has_choices

PAUSE_TICKS = 60
"""A position is shown for this long before it moves."""


class ActPlayer:
    """Plays one act, by its own moves or by those of a person who takes over."""

    def __init__(self, lesson: Lesson, act: Act) -> None:
        self.lesson, self.act, self.game = lesson, act, starting_position(act)
        self.target = Tile(*act.target) if act.target else None
        self.steer: Callable[[], Move] | None = None
        """Once this is set, it takes the place of the act's moves."""
        self.is_open_ended = False
        """Whether the player has taken over, so that it runs past the act's end."""
        team = Personalities("lesson", {"blinky": lambda *_: self.target}) if self.target else None
        marks = Marks()
        self._team = team.join(self.game, marks) if team else None
        self._overlay_builder = OverlayBuilder(team, [marks])
        self._moves = parse_moves(act.moves).tolist()

    def scenes(self) -> Iterator[Scene]:
        """Yield a scene for each tick, until the act ends, Pac-Man dies or the board is cleared."""
        game = self.game
        yield from (Scene(game) for _ in range(PAUSE_TICKS))
        while game.frame < self.act.frames or self.is_open_ended:
            orders = self._team(game) if self._team and has_choices(engine_of(game).state) else None
            events = yield from step_scenes(game, game, self.next_move(), orders)
            if Event.DEATH in events or Event.LEVEL_CLEARED in events:
                return

    def overlay_content(self, scene: Scene, focus: str | None = None) -> OverlayContent:
        """Gather what the overlay shows, with the lesson's text in the panel."""
        lesson, has_target = self.lesson, self.target is not None
        content = self._overlay_builder.build(scene.game, focus or lesson.focus, refresh=has_target)
        if self.target:
            content.ghosts = [ghost._replace(target=self.target) for ghost in content.ghosts]
        caption = Note(f"Try: {lesson.task}" if self.is_open_ended else self.act.caption, YELLOW)
        content.notes = [Note(lesson.title, CYAN), Note(lesson.text, WHITE), caption]
        return content

    def next_move(self) -> Move:
        game = self.game
        if self.steer:
            return self.steer()
        if game.frame < len(self._moves):
            return int(self._moves[game.frame])
        return game.direction_to(game.nearest(game.dots)) if self.act.eats else None


def rehearse_lesson(lesson: Lesson) -> None:
    """Call each kernel that a lesson needs."""
    for act in lesson.acts:
        player = ActPlayer(lesson, act)
        player.overlay_content(Scene(player.game))
        player.game.step(player.next_move())


def starting_position(act: Act) -> Arcade:
    """Build the game that an act starts from."""
    game = Arcade(act.level, overflow_bug=act.overflow_bug, extra_life=None)
    state = arcade_engine_of(game).state
    if act.pacman:
        (state.pacman.x, state.pacman.y), state.pacman.facing = _pixel_and_facing(act.pacman)
    for index, name in enumerate(GHOST_NAMES):
        ghost, place = state.ghosts[index], act.ghosts.get(name)
        if place is None:
            ghost.activity = ABSENT
        elif place != "home":
            (ghost.x, ghost.y), facing = _pixel_and_facing(place)
            set_out(ghost, facing)
            ghost.next_col, ghost.next_row = place.col, place.row
            ghost.has_stepped_out = True
    _keep_nearest_dots(game, act.dots)
    state.wave, state.wave_frames, state.idle_frames = act.wave, act.wave_frames, act.idle_frames
    state.uses_global_counter = act.global_dots is not None
    state.global_dot_counter, state.is_invincible = act.global_dots or 0, act.invincible
    return game


def _pixel_and_facing(place: Place) -> tuple[Pixel, Direction]:
    col, row, facing, pixels = place
    direction, (x, y) = Direction[facing.upper()], Tile(col, row).centre
    dx, dy = STEPS[direction]
    return Pixel(x - dx * pixels, y - dy * pixels), direction


def _keep_nearest_dots(game: Arcade, count: int) -> None:
    state, info = arcade_engine_of(game).state, engine_of(game).info
    steps = info.grid.distances_from([game.pacman.tile])
    kept = set(sorted(game.dots, key=steps.__getitem__)[:count])
    for dot, tile in enumerate(info.dot_tiles):
        if tile not in kept:
            take_dot(state, dot)
    state.dots_eaten = state.dots_seen = state.dots_eaten if count else 0
    state.fruits_shown = 2
