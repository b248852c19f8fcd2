"""Making ghosts without code: choosing each one's rule, and seeing where that sends him."""

from dataclasses import replace
from functools import partial
from typing import Any

from ghosthouse.app.context import Context
from ghosthouse.app.inputs import Command, Press
from ghosthouse.app.lineup import Lineup
from ghosthouse.app.practice import Playback, PracticeOptions
from ghosthouse.app.preferences import Action, cycled
from ghosthouse.app.screens.menu import say_in_header
from ghosthouse.app.screens.screen import Answer
from ghosthouse.app.screens.waiting import play
from ghosthouse.app.screens.workbench import Workbench
from ghosthouse.base.geometry import STEPS, Pixel, Tile
from ghosthouse.bots.designs import TEAM_FILE, Design, Rule, arcade_designs, source_of, team_of
from ghosthouse.game.game import engine_of
from ghosthouse.game.marks import Marks
from ghosthouse.lessons.catalogue import Act, Place
from ghosthouse.lessons.player import starting_position
from ghosthouse.maze.maze import Maze, info_of
from ghosthouse.render.art.palette import CYAN, GHOST_COLOURS, WHITE, YELLOW
from ghosthouse.render.overlay.content import Note, OverlayBuilder
from ghosthouse.render.overlay.view2d import draw_with_overlay
from ghosthouse.render.scenes import Scene
from ghosthouse.render.view2d.buttons import Button, draw_buttons, draw_slider
from ghosthouse.render.view2d.canvas import FROM_RIGHT, Box, Canvas
from ghosthouse.render.view2d.screen import Display, SceneCanvas
from ghosthouse.rules.common import GHOST_NAMES
from ghosthouse.rules.common.state import has_choices

_INFO = info_of(Maze.classic())
_RANGES = {
    "tiles_ahead": range(13),
    "shy_tiles": range(1, 21),
    "pivot": range(len(GHOST_NAMES)),
    "col": range(_INFO.grid.width),
    "row": range(-4, _INFO.grid.height + 1),
}
_LABELS = {
    "tiles_ahead": "Tiles ahead",
    "shy_tiles": "Shy radius",
    "pivot": "Pivots on",
    "col": "Corner across",
    "row": "Corner down",
}
_NUMBERS = {
    Rule.CHASE: ("tiles_ahead", "col", "row"),
    Rule.FLANK: ("tiles_ahead", "pivot", "col", "row"),
    Rule.SHY: ("tiles_ahead", "shy_tiles", "col", "row"),
    Rule.GUARD: ("col", "row"),
}
_ROW_HEIGHT, _LABEL_WIDTH, _VALUE_WIDTH = 15, 68, 34
_PLACES = {"blinky": (21, 5), "pinky": (6, 5), "inky": (21, 20), "clyde": (6, 20)}
_SCATTER_WAVE, _LAST_WAVE = 0, 7


class DesignerScreen(Workbench):
    """Shows a game in which Pac-Man can't be caught, with one ghost's numbers beside it."""

    kind, stem, suffix = TEAM_FILE, "team", ".py"
    has_3d = False

    def __init__(self, context: Context) -> None:
        self.designs = arcade_designs(_INFO.corners)
        super().__init__(context, context.library.teams_folder)
        self._ghost, self._line, self._is_scatter = GHOST_NAMES[0], 0, False
        self._playback = Playback(context, None, [])
        self._shown: SceneCanvas | None = None
        self._restart()

    def text(self) -> str:
        return source_of(self.designs)

    def tick(self) -> Answer:
        game = self._game
        if not (self.is_paused or self.is_asking):
            orders = self._team(game) if has_choices(engine_of(game).state) else None
            game.step(game.direction_to(game.nearest_dot()), orders)
            if game.dots_left <= 1 or (self._is_scatter and game.ghosts[0].mode == "chase"):
                self._restart()
        return super().tick()

    def work(self, press: Press) -> Answer:
        """Up and down pick a line of the panel, and left and right change it."""
        across, down = STEPS[press.menu_direction] if press.menu_direction else (0, 0)
        lines = ("ghost", "rule", *_NUMBERS[self._design.rule])
        self._line = (min(self._line, len(lines) - 1) + down) % len(lines)
        if across:
            self._step(lines[self._line], across)
        elif press.meaning == Action.PAUSE:
            self.is_paused = not self.is_paused
        elif press.meaning == Action.SAVE:
            self.save()
        elif press.meaning == Action.REWIND:
            self._is_scatter = not self._is_scatter
            self._restart()
        elif press.confirms:
            lineup = Lineup(ghosts=team_of(self.designs))
            return play(self.context, lineup, options=PracticeOptions(is_practice=True))
        return None

    def drag(self, pixel: Pixel) -> None:
        """Move the ghost's corner to where the pointer is."""
        if self._shown and self._shown.maze.holds(*pixel) and not self.is_asking:
            self._change(corner=self._shown.tile_at(pixel))

    def draw(self) -> Canvas:
        content, button = self._overlay.build(self._game, self._ghost), self._playback.button
        corner, colour = Marks(), GHOST_COLOURS[GHOST_NAMES.index(self._ghost)]
        corner.tile(self._design.corner, "green")
        content.marks, content.pointer = [corner], self.context.pointer
        content.notes, content.draw_controls = (
            [Note(self._design.summary, colour)],
            self._draw_controls,
        )
        if not self._is_scatter:
            content.guides = [(line, colour) for line in self._design.guides(self._game)]
        content.buttons = [
            button(Action.PAUSE, is_on=self.is_paused),
            button(Action.REWIND, "Scatter", self._is_scatter),
            button(Action.SAVE),
            Button("[Enter] Play", Command.CONFIRM),
            Button("[Esc] Back", Command.BACK),
        ]
        canvas = self._shown = draw_with_overlay(
            Scene(self._game), None, content, Display(self.context.window_size)
        )
        say_in_header(canvas, "Click to move his corner")
        canvas.dialog = self.draw_question(canvas, canvas.screen)
        return canvas

    @property
    def _design(self) -> Design:
        return self.designs[self._ghost]

    def _draw_controls(self, panel: Canvas) -> float:
        design, top = self._design, 0
        rows = (
            [
                Button(name.title(), partial(setattr, self, "_ghost", name), name == self._ghost)
                for name in GHOST_NAMES
            ],
            [
                Button(rule.title(), partial(self._change, rule=rule), rule == design.rule)
                for rule in Rule
            ],
        )
        for line, (label, buttons) in enumerate(zip(("Ghost", "Rule"), rows, strict=True)):
            panel.say(label, 0, top + 2, YELLOW if line == self._line else WHITE)
            top = draw_buttons(
                panel.part(_VALUE_WIDTH, 0, panel.width - _VALUE_WIDTH, panel.height), buttons, top
            )
        for line, number in enumerate(_NUMBERS[design.rule], start=len(rows)):
            value, allowed = self._value(number), _RANGES[number]
            panel.say(_LABELS[number], 0, top + 2, YELLOW if line == self._line else WHITE)
            box = Box(_LABEL_WIDTH, top, panel.width - _LABEL_WIDTH - _VALUE_WIDTH, _ROW_HEIGHT)
            share = allowed.index(value) / (len(allowed) - 1)
            draw_slider(panel, box, share, partial(self._slide, number))
            text = GHOST_NAMES[value].title() if number == "pivot" else str(value)
            panel.say(text, panel.width, top + 2, CYAN, align=FROM_RIGHT)
            top += _ROW_HEIGHT
        return top + 4

    def _value(self, number: str) -> int:
        holder = self._design.corner if number in Tile._fields else self._design
        return int(getattr(holder, number))

    def _slide(self, number: str, share: float) -> None:
        self._set(number, _RANGES[number][round(share * (len(_RANGES[number]) - 1))])

    def _step(self, line: str, step: int) -> None:
        if line == "ghost":
            self._ghost = cycled(GHOST_NAMES, self._ghost, step)
        elif line == "rule":
            self._change(rule=cycled(Rule, self._design.rule, step))
        elif self._value(line) + step in _RANGES[line]:
            self._set(line, self._value(line) + step)

    def _set(self, number: str, value: int) -> None:
        if number in Tile._fields:
            self._change(corner=self._design.corner._replace(**{number: value}))
        else:
            self._change(**{number: value})

    def _change(self, **changes: Any) -> None:
        if (design := replace(self._design, **changes)) != self._design:
            self.designs[self._ghost] = design
            self._join()

    def _restart(self) -> None:
        ghosts = {name: Place(*tile, "down") for name, tile in _PLACES.items()}
        wave = _SCATTER_WAVE if self._is_scatter else _LAST_WAVE
        act = Act("", 0, ghosts={**ghosts}, dots=len(_INFO.dot_tiles), wave=wave, invincible=True)
        self._game = starting_position(act)
        self._join()

    def _join(self) -> None:
        team, marks = team_of(self.designs), Marks()
        self._team, self._overlay = team.join(self._game, marks), OverlayBuilder(team, [marks])
