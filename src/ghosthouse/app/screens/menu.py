"""Menus, and the page layout that several screens share."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ghosthouse.app.context import Context
from ghosthouse.app.inputs import Press
from ghosthouse.app.screens.screen import Answer, Back, Screen
from ghosthouse.base.geometry import RIGHT, STEPS, TILE_PIXELS
from ghosthouse.render.art import sprites
from ghosthouse.render.art.palette import BLUE, CYAN, GREY, PEACH, WHITE, YELLOW
from ghosthouse.render.view2d.canvas import SCREEN_COLS, Canvas
from ghosthouse.render.view2d.hud import FOOTER_ROWS

LIST_ROW, LABEL_COL, HINT_ROW, HELP_ROW = 6, 3, 30.5, 34
_CURSOR_PIXELS = 9


@dataclass(frozen=True)
class Item:
    """A line of a menu. It does something when it is chosen, or has a value to change, or both."""

    label: str
    choose: Callable[[], Answer] | None = None
    value: Callable[[], str] | None = None
    adjust: Callable[[int], None] | None = None
    hint: str = ""


class Menu:
    """Items and a cursor."""

    def __init__(self, items: Sequence[Item]) -> None:
        self.items = items
        self.cursor = 0

    def press(self, press: Press) -> Answer:
        item = self.items[self.cursor]
        across, down = STEPS[press.menu_direction] if press.menu_direction else (0, 0)
        self.cursor = (self.cursor + down) % len(self.items)
        if press.confirms and item.choose:
            return item.choose()
        if item.adjust and (across or press.confirms):
            item.adjust(across or 1)
        return None

    def draw(self, canvas: Canvas, col: float, row: float, ticks: int, spacing: float = 2) -> None:
        for index, item in enumerate(self.items):
            is_chosen, line = index == self.cursor, row + index * spacing
            canvas.write(item.label, col, line, YELLOW if is_chosen else WHITE)
            if item.value:
                value = item.value()
                canvas.write(value, SCREEN_COLS - 2 - len(value), line, CYAN)
                if is_chosen and item.adjust:
                    canvas.write("←", SCREEN_COLS - 3 - len(value), line, YELLOW)
                    canvas.write("→", SCREEN_COLS - 2, line, YELLOW)
        cursor = sprites.chomping(RIGHT, ticks // 3, _CURSOR_PIXELS)
        y = (row + self.cursor * spacing) * TILE_PIXELS + 5
        canvas.place(cursor, int((col - 1.25) * TILE_PIXELS), int(y))


class MenuScreen(Screen):
    """A page with a heading and a menu."""

    help_line = "enter choose   esc back"
    label_col, spacing = LABEL_COL, 2.0

    def __init__(self, context: Context, heading: str, items: Sequence[Item]) -> None:
        super().__init__(context)
        self.heading = heading
        self.menu = Menu([*items, Item("back", Back)])

    def press(self, press: Press) -> Answer:
        return Back() if press.goes_back else self.menu.press(press)

    def draw(self) -> Canvas:
        canvas = page(self.heading, self.help_line)
        self.menu.draw(canvas, self.label_col, LIST_ROW, self.ticks, self.spacing)
        hint = self.menu.items[self.menu.cursor].hint
        lines = [line for part in hint.splitlines() for line in textwrap.wrap(part, SCREEN_COLS)]
        for index, line in enumerate(lines):
            canvas.centre(line, HINT_ROW + 1.25 * index, PEACH)
        return canvas


def page(heading: str, help_line: str) -> Canvas:
    """Make an empty screen with a heading above and a line of help below."""
    canvas = Canvas()
    canvas.centre(heading, 2, CYAN)
    for top in (29, 32):
        canvas.fill(TILE_PIXELS, top, canvas.width - 2 * TILE_PIXELS, 1, BLUE)
    canvas.centre(help_line, HELP_ROW, GREY)
    return canvas


def footer(canvas: Canvas) -> Canvas:
    """Clear the bottom rows of a picture, and return them as a canvas."""
    height = FOOTER_ROWS * TILE_PIXELS
    part = canvas.part(0, canvas.height - height, canvas.screen_width, height)
    part.fill(0, 0, part.width, part.height)
    return part
