"""Menus, and the page layout that several screens share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from ghosthouse.app.context import Context
from ghosthouse.app.inputs import Command, Press
from ghosthouse.app.screens.screen import Answer, Back, Screen
from ghosthouse.base.geometry import RIGHT, STEPS
from ghosthouse.render.art import sprites
from ghosthouse.render.art.palette import BLUE, CYAN, PEACH, SILVER, WHITE, YELLOW
from ghosthouse.render.view2d.buttons import Button, draw_button
from ghosthouse.render.view2d.canvas import (
    CENTRED,
    FROM_RIGHT,
    LARGE,
    SCREEN_HEIGHT,
    SCREEN_WIDTH,
    SMALL,
    TEXT,
    Box,
    Canvas,
    blank,
)
from ghosthouse.render.view2d.screen import SceneCanvas

MARGIN = 8
LIST_TOP, HINT_HEIGHT = 32, 37
_MOST_PAGE_HEIGHT = 480
ITEM_SIZE = TEXT + 1

_CURSOR_PIXELS, _LABEL_LEFT, _ARROW_WIDTH = 9, 16, 16
_STATUS_BOX = Box(64, 0, SCREEN_WIDTH - 64, 16)
_ROW_HEIGHTS = range(14, 29)
_DIALOG_WIDTH, _DIALOG_HEADING_HEIGHT, _DIALOG_ROW_HEIGHT = 156, 22, 17


@dataclass(frozen=True)
class Item:
    """A line of a menu. It does something when it is chosen, or has a value to change, or both."""

    label: str
    choose: Callable[[], Answer] | None = None
    value: Callable[[], str] | None = None
    adjust: Callable[[int], None] | None = None
    hint: str = ""
    draw_more: Callable[[Canvas], float] | None = None
    """Draws at the right of its row, and returns the width that it has used."""


class Menu:
    """Items and a cursor. A long list scrolls."""

    def __init__(self, items: Sequence[Item]) -> None:
        self.items = items
        self.cursor = 0
        self._first_shown = 0

    def press(self, press: Press) -> Answer:
        across, down = STEPS[press.menu_direction] if press.menu_direction else (0, 0)
        item, self.cursor = self.items[self.cursor], (self.cursor + down) % len(self.items)
        if item.adjust and across:
            item.adjust(across)
        return _activate(item) if press.confirms else None

    def move(self, rows: int) -> None:
        self.cursor = min(max(self.cursor + rows, 0), len(self.items) - 1)

    def draw(self, canvas: Canvas, ticks: int) -> None:
        """Fill a canvas with the rows. If not all fit, the last row has buttons to scroll by."""
        count = len(self.items)
        height = min(max(canvas.height // count, _ROW_HEIGHTS[0]), _ROW_HEIGHTS[-1])
        shown = count if count * height <= canvas.height else canvas.height // height - 1
        first = min(max(self._first_shown, self.cursor - shown + 1), self.cursor, count - shown)
        self._first_shown = first
        for place in range(shown):
            self._draw_row(
                canvas.part(0, place * height, canvas.width, height), first + place, ticks
            )
        half = canvas.width // 2
        for left, text, hidden, goal in (
            (0, "↑", first, first - shown),
            (half + 1, "↓", count - shown - first, first + 2 * shown - 1),
        ):
            if hidden:
                more = Button(f"{text} {hidden} more", partial(self.move, goal - self.cursor))
                draw_button(canvas, Box(left, shown * height + 2, half - 1, height), more)

    def _draw_row(self, row: Canvas, index: int, ticks: int) -> None:
        item, is_chosen, right = self.items[index], index == self.cursor, float(row.width)
        point, top = partial(setattr, self, "cursor", index), text_top(row)
        row.add_target(Box(0, 0, row.width, row.height), partial(_activate, item), point)
        if item.draw_more:
            right -= item.draw_more(row)
        if item.value:
            right -= _ARROW_WIDTH * bool(item.adjust)
            right -= row.say(item.value(), right, top, CYAN, ITEM_SIZE, FROM_RIGHT, row.width / 2)
        if item.value and item.adjust:
            right -= _ARROW_WIDTH
            for left, step, arrow in ((int(right), -1, "←"), (row.width - _ARROW_WIDTH, 1, "→")):
                ink = YELLOW if is_chosen else SILVER
                row.say(arrow, left + _ARROW_WIDTH / 2, top, ink, ITEM_SIZE, CENTRED)
                row.add_target(
                    Box(left, 0, _ARROW_WIDTH, row.height), partial(item.adjust, step), point
                )
        ink = YELLOW if is_chosen else WHITE
        row.say(item.label, _LABEL_LEFT, top, ink, ITEM_SIZE, room=right - _LABEL_LEFT - 2)
        if is_chosen:
            row.place(sprites.chomping(RIGHT, ticks // 3, _CURSOR_PIXELS), 5, row.height // 2 + 1)


def text_top(row: Canvas) -> float:
    return (row.height - ITEM_SIZE) / 2 - 0.5


def _activate(item: Item) -> Answer:
    if item.choose:
        return item.choose()
    if item.adjust:
        item.adjust(1)
    return None


class MenuScreen(Screen):
    """A page with a heading and a menu."""

    help_line = "Enter chooses. Esc goes back."

    def __init__(self, context: Context, heading: str, items: Sequence[Item]) -> None:
        super().__init__(context)
        self.heading = heading
        self.menu = Menu([*items, Item("Back", Back)])

    def press(self, press: Press) -> Answer:
        return Back() if press.goes_back else self.menu.press(press)

    def scroll(self, notches: int) -> None:
        self.menu.move(-notches)

    def hint(self) -> str:
        return self.menu.items[self.menu.cursor].hint

    def draw(self) -> Canvas:
        canvas = page(self.heading, self.help_line, height=page_height(self.context))
        width, hint_top = canvas.width - 2 * MARGIN, canvas.footer.top - HINT_HEIGHT
        self.menu.draw(canvas.part(MARGIN, LIST_TOP, width, hint_top - LIST_TOP - 3), self.ticks)
        hint = canvas.part(MARGIN, hint_top, width, HINT_HEIGHT)
        hint.paragraph(self.hint(), 0, PEACH, align=CENTRED)
        return canvas


class MessageScreen(Screen):
    """Shows some text, such as an error, in full."""

    def __init__(self, context: Context, heading: str, message: str) -> None:
        super().__init__(context)
        self._heading, self._message = heading, message

    def press(self, press: Press) -> Answer:
        return Back() if press.confirms or press.goes_back else None

    def draw(self) -> Canvas:
        canvas = page(self._heading, "Esc goes back.")
        canvas.part(MARGIN, 0, canvas.width - 2 * MARGIN, canvas.height).paragraph(
            self._message, LIST_TOP + 4
        )
        return canvas


def page_height(context: Context) -> int:
    """Make a menu as tall as a portrait window, so that its rows are large enough for a finger."""
    width, height = context.window_size
    return min(max(SCREEN_WIDTH * height // width, SCREEN_HEIGHT), _MOST_PAGE_HEIGHT)


def page(
    heading: str, help_line: str, has_way_back: bool = True, height: int = SCREEN_HEIGHT
) -> Canvas:
    """Make an empty screen with a heading above and a line of help below."""
    canvas = blank(SCREEN_WIDTH, height)
    if has_way_back:
        draw_button(canvas, Box(MARGIN, 4, 24, 18), Button("←", Command.BACK), LARGE)
    canvas.say(heading, canvas.width / 2, 6, CYAN, LARGE, CENTRED)
    for top in (25, 28):
        canvas.fill(MARGIN, top, canvas.width - 2 * MARGIN, 1, BLUE)
    canvas.say(help_line, canvas.width / 2, canvas.footer.top + 3, SILVER, SMALL, CENTRED)
    return canvas


def draw_dialog(canvas: Canvas, within: Box, heading: str, menu: Menu, ticks: int) -> Box:
    """Draw a menu in front of a picture, and return where it is."""
    width, height = _DIALOG_WIDTH, _DIALOG_HEADING_HEIGHT + len(menu.items) * _DIALOG_ROW_HEIGHT + 4
    left, top = (
        within.left + (within.width - width) // 2,
        within.top + (within.height - height) // 2,
    )
    dialog = canvas.cleared(box := Box(left, top, width, height))
    canvas.add_target(box, None)
    dialog.outline(0, 0, width, height, BLUE)
    dialog.say(heading, width / 2, 5, CYAN, LARGE, CENTRED)
    menu.draw(
        dialog.part(6, _DIALOG_HEADING_HEIGHT, width - 12, height - _DIALOG_HEADING_HEIGHT - 4),
        ticks,
    )
    return box


def say_in_header(canvas: SceneCanvas, text: str, colour: int = SILVER) -> None:
    """Write a line in the place of the high score."""
    status = canvas.part(*canvas.header).cleared(_STATUS_BOX)
    status.say(text, status.width - 2, 2, colour, align=FROM_RIGHT)


def say_in_footer(canvas: Canvas, text: str, colour: int = SILVER) -> None:
    """Write a line in the place of the bottom rows of a picture."""
    footer = canvas.cleared(canvas.footer)
    footer.say(text, footer.width / 2, 3, colour, TEXT, CENTRED)
