"""The maze editor."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from ghosthouse.app.context import Context
from ghosthouse.app.inputs import Command, Press
from ghosthouse.app.lineup import Lineup
from ghosthouse.app.practice import PracticeOptions
from ghosthouse.app.preferences import Action
from ghosthouse.app.screens.screen import Answer
from ghosthouse.app.screens.teams import ChoiceScreen
from ghosthouse.app.screens.waiting import play
from ghosthouse.app.screens.workbench import Workbench
from ghosthouse.base.errors import GhosthouseError
from ghosthouse.base.geometry import Pixel, Tile
from ghosthouse.maze.draft import MAZE_FILE, Draft
from ghosthouse.maze.maze import Maze
from ghosthouse.maze.text.grid import DOT, ENERGIZER, FLOOR, GHOST, OPEN, PACMAN, WALL
from ghosthouse.render.art.palette import CYAN, GREEN, GREY, ORANGE, RED, SILVER, WHITE
from ghosthouse.render.view2d.buttons import Button, draw_buttons
from ghosthouse.render.view2d.canvas import (
    FOOTER_HEIGHT,
    LARGE,
    SCREEN_HEIGHT,
    SCREEN_WIDTH,
    SMALL,
    Box,
    Canvas,
    blank,
    sentence,
)
from ghosthouse.render.view2d.plan import draw_plan
from ghosthouse.rules.settings import fresh_seed

_PAINTS = {"Wall": WALL, "Dot": DOT, "Energizer": ENERGIZER, "Floor": FLOOR, "Ghost": GHOST}
_HOUSE, _PACMAN, _TUNNEL = "House", "Pac-Man", "Tunnel"
_TOOLS = (*_PAINTS, _PACMAN, _HOUSE, _TUNNEL)
_PANEL_WIDTH, _PANEL_HEIGHT, _MARGIN = 208, 236, 6
_MOST_TILE_PIXELS = 32
_BLINK_TICKS = 20


class EditorScreen(Workbench):
    """Paints a maze with the pointer, or with the arrow keys and the space bar."""

    kind, stem, suffix = MAZE_FILE, "maze", ".txt"
    takes_every_key = True

    def __init__(self, context: Context, draft: Draft | None = None, path: Path | None = None):
        self.draft = draft or _draft_of(Maze.classic())
        super().__init__(context, context.library.mazes_folder, path)
        self._tool, self._is_mirrored, self._cursor = _TOOLS[0], True, Tile(1, 1)
        self._past: list[Draft] = []
        self._future: list[Draft] = []
        self._stroke_start: Draft | None = None
        self._plan, self._side = Box(0, 0, 0, 0), 1
        self._pointer = context.pointer

    def text(self) -> str:
        return str(self.draft)

    def save(self) -> bool:
        if not self.draft.is_savable:
            self.context.notify("Put a wall in each edge first")
        return self.draft.is_savable and super().save()

    def work(self, press: Press) -> Answer:
        commands = {button.text[1].lower(): button.action for button in self._keyed_buttons()}
        if press.key == "space" or (press.is_gamepad and press.meaning == Command.CONFIRM):
            self._change(self._applied(self.draft, self._cursor))
        elif press.confirms:
            return self._play()
        elif press.key == "s" or press.meaning == Action.SAVE:
            self.save()
        elif press.meaning == Action.FULLSCREEN:
            self.context.change(fullscreen=not self.context.preferences.fullscreen)
        elif callable(command := commands.get(press.key)):
            command()
        elif (
            press.menu_direction
            and (tile := self._cursor.ahead(press.menu_direction)) in self.draft.grid
        ):
            self._cursor = tile
        return None

    def grab(self, pixel: Pixel) -> None:
        self._stroke_start = None
        if not self.is_asking and (tile := self._tile_at(pixel)) in self.draft.grid:
            self._stroke_start, self._cursor = self.draft, tile
            self.drag(pixel)

    def drag(self, pixel: Pixel) -> None:
        """Paint every tile on the way, however fast the pointer goes. One undo takes it back."""
        if self._stroke_start is None:
            return
        draft = self.draft if self._tool in _PAINTS else self._stroke_start
        tiles = [each for each in _line(self._cursor, self._tile_at(pixel)) if each in draft.grid]
        for tile in tiles if self._tool in _PAINTS else tiles[-1:]:
            draft, self._cursor = self._applied(draft, tile), tile
        if self._past and self._past[-1] is self._stroke_start:
            self.draft = draft
        else:
            self._change(draft)

    def draw(self) -> Canvas:
        window_width, window_height = self.context.window_size
        if window_width >= window_height:
            width = max(SCREEN_HEIGHT * window_width // window_height, _PANEL_WIDTH + SCREEN_WIDTH)
            canvas, room = (
                blank(width, SCREEN_HEIGHT),
                Box(0, 0, width - _PANEL_WIDTH, SCREEN_HEIGHT),
            )
            panel = Box(room.width, _MARGIN, _PANEL_WIDTH - _MARGIN, SCREEN_HEIGHT - _MARGIN)
        else:
            height = max(SCREEN_WIDTH * window_height // window_width, _PANEL_HEIGHT + SCREEN_WIDTH)
            canvas, room = (
                blank(SCREEN_WIDTH, height),
                Box(0, 0, SCREEN_WIDTH, height - _PANEL_HEIGHT),
            )
            panel = Box(_MARGIN, room.height, SCREEN_WIDTH - 2 * _MARGIN, _PANEL_HEIGHT)
        canvas.footer = Box(panel.left, canvas.height - FOOTER_HEIGHT, panel.width, FOOTER_HEIGHT)
        self._draw_plan(canvas, room)
        self._draw_panel(canvas.part(*panel))
        self.draw_question(canvas, room)
        return canvas

    def _draw_plan(self, canvas: Canvas, room: Box) -> None:
        grid = self.draft.grid
        fit = min((room.width - 4) // grid.width, (room.height - 4) // grid.height)
        side = self._side = min(fit, _MOST_TILE_PIXELS)
        width, height = side * grid.width, side * grid.height
        self._plan = Box((room.width - width) // 2, (room.height - height) // 2, width, height)
        plan = canvas.part(*self._plan)
        plan.pixels[:] = draw_plan(grid, self.draft.hue, side)
        self._follow_pointer()
        problem, ink = self.draft.problem, RED if self.ticks // _BLINK_TICKS % 2 else ORANGE
        special = self.draft.no_up_tiles | self.draft.slow_tiles
        outlines = {tile: GREY for tile in special if grid[tile] in OPEN}
        outlines |= dict.fromkeys(problem.tiles if problem else (), ink)
        if self._is_mirrored and self._tool in _PAINTS:
            outlines.setdefault(self.draft.mirror_of(self._cursor), SILVER)
        outlines[self._cursor] = WHITE
        for (col, row), colour in outlines.items():
            plan.outline(col * side, row * side, side, side, colour)
        for col, row in problem.tiles if problem else ():
            plan.outline(col * side - 1, row * side - 1, side + 2, side + 2, ink)

    def _follow_pointer(self) -> None:
        """Put the cursor under the mouse, but only if that has moved, so that keys work too."""
        if (pointer := self.context.pointer) != self._pointer and pointer:
            tile = self._tile_at(pointer)
            self._cursor = tile if tile in self.draft.grid else self._cursor
        self._pointer = pointer

    def _draw_panel(self, panel: Canvas) -> None:
        name = self.path.name if self.path else "New maze"
        panel.say(name + " (not saved)" * (not self.is_saved), 0, 0, CYAN, LARGE)
        top = draw_buttons(panel, self._keyed_buttons(), 17) + 2
        top = draw_buttons(panel, [
            Button("Narrower", partial(self._resize, -1, 0)),
            Button("Wider", partial(self._resize, 1, 0)),
            Button("Shorter", partial(self._resize, 0, -1)),
            Button("Taller", partial(self._resize, 0, 1)),
        ], top)  # fmt: skip
        panel.say("From", 0, top + 3, SILVER, SMALL)
        top = draw_buttons(panel.part(26, 0, panel.width - 26, panel.height), [
            Button("Classic", lambda: self._change(_draft_of(Maze.classic()))),
            Button("Generated", lambda: self._change(_draft_of(Maze.generate(fresh_seed())))),
            Button("Nothing", lambda: self._change(Draft.empty())),
            Button("Mine", self._pick_a_file),
        ], top) + 2  # fmt: skip
        leaving = [
            Button("[S] Save", self.save_clicked),
            Button("[Enter] Play", Command.CONFIRM),
            Button("[Esc] Back", Command.BACK),
        ]
        top = draw_buttons(panel, leaving, top) + 2
        problem, grid, (col, row) = self.draft.problem, self.draft.grid, self._cursor
        verdict = sentence(problem.message) if problem else "It can be played."
        panel.paragraph(verdict, top, ORANGE if problem else GREEN)
        facts = f"{grid.width} x {grid.height} tiles. At {col},{row}. Arrows and Space paint."
        panel.say(facts, 0, panel.height - FOOTER_HEIGHT + 3, SILVER, SMALL)

    def _keyed_buttons(self) -> list[Button]:
        """List the buttons whose text starts with a key in brackets."""
        tools = [
            Button(f"[{number}] {tool}", partial(setattr, self, "_tool", tool), tool == self._tool)
            for number, tool in enumerate(_TOOLS, start=1)
        ]
        mirror = partial(setattr, self, "_is_mirrored", not self._is_mirrored)
        return [
            *tools,
            Button("[M] Mirror", mirror, self._is_mirrored),
            Button("[D] All dots", self._fill_with_dots),
            Button("[Z] Undo", partial(self._travel, self._past, self._future)),
            Button("[Y] Redo", partial(self._travel, self._future, self._past)),
        ]

    def _tile_at(self, pixel: Pixel) -> Tile:
        left, top, _, _ = self._plan
        return Tile((pixel.x - left) // self._side, (pixel.y - top) // self._side)

    def _applied(self, draft: Draft, tile: Tile) -> Draft:
        if self._tool == _PACMAN:
            return draft.with_pacman(tile, self._is_mirrored)
        if self._tool == _HOUSE:
            return draft.with_house(
                tile._replace(col=draft.grid.width // 2) if self._is_mirrored else tile
            )
        tiles = [tile, draft.mirror_of(tile)] if self._is_mirrored else [tile]
        if self._tool == _TUNNEL:
            return draft.with_tunnel(tiles[0]).with_tunnel(tiles[-1])
        return draft.painted(dict.fromkeys(tiles, _PAINTS[self._tool]))

    def _change(self, draft: Draft) -> None:
        if draft != self.draft:
            self._past.append(self.draft)
            self._future.clear()
            self._show(draft)

    def _travel(self, source: list[Draft], target: list[Draft]) -> None:
        if source:
            target.append(self.draft)
            self._show(source.pop())

    def _show(self, draft: Draft) -> None:
        self.draft, (col, row) = draft, self._cursor
        self._cursor = Tile(min(col, draft.grid.width - 1), min(row, draft.grid.height - 1))

    def _resize(self, more_cols: int, more_rows: int) -> None:
        draft = self.draft.resized(more_cols, more_rows)
        if self._is_mirrored:
            draft = draft.flipped().resized(more_cols, 0).flipped()
        self._change(draft)

    def _fill_with_dots(self) -> None:
        if not self.draft.grid.find(PACMAN):
            self.context.notify("Place Pac-Man first")
        self._change(self.draft.with_all_dots())

    def _pick_a_file(self) -> Answer:
        files = self.context.library.drafts()
        heading, hints = "Your mazes" if files else "No mazes yet", dict.fromkeys(files, "")
        return ChoiceScreen(self.context, heading, hints, "", lambda name: self._open(files[name]))

    def _open(self, path: Path) -> None:
        """Go on with a saved maze. Unsaved work stays one undo away, and so stays unsaved."""
        try:
            draft, was_saved = Draft.load(path), self.is_saved
        except GhosthouseError as error:
            self.context.report("it can't be opened", str(error))
            return
        self._change(draft)
        if was_saved:
            self.adopt(path)

    def _play(self) -> Answer:
        if self.draft.problem:
            self.context.notify("It can't be played yet")
            return None
        return play(self.context, Lineup(), None, self.draft.to_maze(), PracticeOptions(True))


def _draft_of(maze: Maze) -> Draft:
    """Start from a maze, but not under its name."""
    return replace(Draft.from_text(str(maze)), name="")


def _line(start: Tile, end: Tile) -> list[Tile]:
    """List the tiles from one to another, each beside the one before."""
    (col, row), tiles = start, [start]
    while (col, row) != end:
        if abs(end.col - col) >= abs(end.row - row):
            col += 1 if end.col > col else -1
        else:
            row += 1 if end.row > row else -1
        tiles.append(Tile(col, row))
    return tiles
