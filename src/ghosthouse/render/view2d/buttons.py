"""Buttons and sliders, as every screen draws them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ghosthouse.render.art.palette import BLACK, CYAN, SHADES, WHITE, YELLOW
from ghosthouse.render.art.type import text_width
from ghosthouse.render.view2d.canvas import CENTRED, SMALL, Box, Canvas

BUTTON_HEIGHT, BUTTON_GAP = 15, 2
_PADDING = 4
_TRACK_HEIGHT, _KNOB_WIDTH = 3, 4


class Button(NamedTuple):
    text: str
    action: object
    is_on: bool = False


class Slide(NamedTuple):
    """The action of a slider."""

    move: Callable[[float], object]
    """Takes how far along the pointer is, from 0 to 1."""


def draw_button(canvas: Canvas, box: Box, button: Button, size: float = SMALL) -> None:
    canvas.fill(*box, YELLOW if button.is_on else SHADES[0])
    middle, top = box.left + box.width / 2, box.top + (box.height - size) / 2 - 0.5
    canvas.say(button.text, middle, top, BLACK if button.is_on else WHITE, size, CENTRED, box.width)
    canvas.add_target(box, button.action)


def draw_buttons(canvas: Canvas, buttons: Sequence[Button], top: int) -> int:
    """Draw buttons in rows that fill the canvas's width, and return the top of the next row."""
    for row in _rows(buttons, canvas.width):
        spare = canvas.width + BUTTON_GAP - sum(map(_width_with_gap, row))
        left = 0.0
        for button in row:
            right = left + _width_with_gap(button) + spare / len(row)
            box = Box(round(left), top, round(right) - round(left) - BUTTON_GAP, BUTTON_HEIGHT)
            draw_button(canvas, box, button)
            left = right
        top += BUTTON_HEIGHT + BUTTON_GAP
    return top


def buttons_height(buttons: Sequence[Button], width: int) -> int:
    return len(_rows(buttons, width)) * (BUTTON_HEIGHT + BUTTON_GAP)


def draw_slider(canvas: Canvas, box: Box, share: float, move: Callable[[float], object]) -> None:
    top, done = (
        box.top + (box.height - _TRACK_HEIGHT) // 2,
        round(share * (box.width - _KNOB_WIDTH)),
    )
    canvas.fill(box.left, top, box.width, _TRACK_HEIGHT, SHADES[0])
    canvas.fill(box.left, top, done, _TRACK_HEIGHT, CYAN)
    canvas.fill(box.left + done, top - 3, _KNOB_WIDTH, _TRACK_HEIGHT + 6, WHITE)
    canvas.add_target(box, Slide(move))


def _width_with_gap(button: Button) -> float:
    return text_width(button.text, SMALL) + 2 * _PADDING + BUTTON_GAP


def _rows(buttons: Sequence[Button], width: int) -> list[list[Button]]:
    rows: list[list[Button]] = []
    for button in buttons:
        if not rows or sum(map(_width_with_gap, (*rows[-1], button))) > width + BUTTON_GAP:
            rows.append([])
        rows[-1].append(button)
    return rows
