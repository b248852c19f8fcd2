"""The canvas on which every 2D picture is drawn: pixel art, sharp text, and things to click."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ghosthouse.base.geometry import TILE_PIXELS
from ghosthouse.render.art.palette import BLACK, FOR_READING, WHITE, Pixels
from ghosthouse.render.art.sheets import lettering
from ghosthouse.render.art.type import LINE_SPACING, text_width, wrapped

SCREEN_COLS, SCREEN_ROWS = 28, 36
SCREEN_WIDTH, SCREEN_HEIGHT = SCREEN_COLS * TILE_PIXELS, SCREEN_ROWS * TILE_PIXELS
HEADER_HEIGHT, FOOTER_HEIGHT = 3 * TILE_PIXELS, 2 * TILE_PIXELS

SMALL, TEXT, LARGE = 8.5, 9.5, 12.0
"""Sizes of text, in the canvas's pixels."""
FROM_LEFT, CENTRED, FROM_RIGHT = 0.0, 0.5, 1.0
ELLIPSIS = "…"


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x - self.left < self.width and 0 <= y - self.top < self.height


class Label(NamedTuple):
    """A line in the reading font. It is drawn last, at the resolution of the window or the file."""

    text: str
    left: float
    top: float
    size: float
    colour: int

    @property
    def width(self) -> float:
        return text_width(self.text, self.size)


class Target(NamedTuple):
    """Somewhere to click. `app/pointer.py` lists what an action can be."""

    box: Box
    action: object
    on_hover: Callable[[], object] | None = None


class Canvas:
    """A picture in palette indexes. Whatever falls outside it is clipped."""

    def __init__(self, pixels: Pixels | None = None) -> None:
        """Draw on `pixels`, or on a new black screen of the arcade's size."""
        if pixels is None:
            pixels = np.zeros((SCREEN_HEIGHT, SCREEN_WIDTH), np.uint8)
        self.pixels = pixels
        self.height, self.width = map(int, self.pixels.shape)
        self.footer = Box(0, self.height - FOOTER_HEIGHT, self.width, FOOTER_HEIGHT)
        """Where a notice goes."""
        self.labels: list[Label] = []
        self.targets: list[Target] = []
        """These two are shared with every part, and are in the pixels of the whole canvas."""
        self._left = self._top = 0

    def part(self, left: int, top: int, width: int, height: int) -> "Canvas":
        """Make a canvas that shares a rectangle of this one, with its own origin and edges."""
        part = Canvas(self.pixels[top : top + height, left : left + width])
        part.labels, part.targets = self.labels, self.targets
        part._left, part._top = self._left + left, self._top + top
        return part

    def cleared(self, box: Box) -> "Canvas":
        """Wipe a rectangle, with the text that touches it, and return it as a part."""
        self.fill(*box)
        left, top = self._left + box.left, self._top + box.top
        self.labels[:] = [
            each
            for each in self.labels
            if not (-each.width < each.left - left < box.width)
            or not (-each.size < each.top - top < box.height)
        ]
        return self.part(*box)

    def fill(self, left: int, top: int, width: int, height: int, colour: int = BLACK) -> None:
        """Paint a rectangle."""
        rows = slice(max(top, 0), max(top + height, 0))
        self.pixels[rows, max(left, 0) : max(left + width, 0)] = colour

    def outline(self, left: int, top: int, width: int, height: int, colour: int) -> None:
        for y in (top, top + height - 1):
            self.fill(left, y, width, 1, colour)
        for x in (left, left + width - 1):
            self.fill(x, top, 1, height, colour)

    def stamp(self, sprite: Pixels, left: int, top: int) -> None:
        """Draw a sprite by its top left corner. Black is transparent."""
        rows = slice(max(-top, 0), max(self.height - top, 0))
        shown = sprite[rows, max(-left, 0) : max(self.width - left, 0)]
        left, top = max(left, 0), max(top, 0)
        height, width = shown.shape
        np.copyto(self.pixels[top : top + height, left : left + width], shown, where=shown != BLACK)

    def place(self, sprite: Pixels, x: int, y: int) -> None:
        """Draw a sprite centred on an actor's pixel."""
        height, width = sprite.shape
        self.stamp(sprite, x - (width - 1) // 2, y - (height + 1) // 2)

    def write(self, text: str, col: float, row: float, colour: int = WHITE) -> None:
        """Write a line in the arcade's font, from a tile on."""
        self.stamp(lettering(text, colour), int(col * TILE_PIXELS), int(row * TILE_PIXELS))

    def centre(self, text: str, row: float, colour: int = WHITE) -> None:
        """Write a line in the arcade's font in the middle of a row, on black."""
        line = lettering(text, colour)
        height, width = line.shape
        left, top = (self.width - width) // 2, int(row * TILE_PIXELS)
        self.cleared(Box(max(left, 0), top, width, height))
        self.stamp(line, left, top)

    def say(
        self,
        text: str,
        x: float,
        top: float,
        colour: int = WHITE,
        size: float = TEXT,
        align: float = FROM_LEFT,
        room: float | None = None,
    ) -> float:
        """Write a line in the reading font, cut short if it has no room, and return its width."""
        if room is None:
            room = {FROM_LEFT: self.width - x, FROM_RIGHT: x}.get(align, 2 * min(x, self.width - x))
        if text_width(text, size) > room:
            text = _shortened(text, size, room)
        width = text_width(text, size)
        if text:
            left, ink = self._left + x - align * width, FOR_READING.get(colour, colour)
            self.labels.append(Label(text, left, self._top + top, size, ink))
        return width

    def paragraph(
        self,
        text: str,
        top: float,
        colour: int = WHITE,
        size: float = TEXT,
        align: float = FROM_LEFT,
    ) -> float:
        """Write text on as many lines as it needs, and return the top of the next."""
        for line in wrapped(text, size, self.width):
            self.say(line, align * self.width, top, colour, size, align)
            top += size * LINE_SPACING
        return top

    def add_target(
        self, box: Box, action: object, on_hover: Callable[[], object] | None = None
    ) -> None:
        whole = box._replace(left=self._left + box.left, top=self._top + box.top)
        self.targets.append(Target(whole, action, on_hover))


def blank(width: int, height: int) -> Canvas:
    return Canvas(np.zeros((height, width), np.uint8))


def sentence(text: str) -> str:
    """Give text a capital, and leave the rest as it is."""
    return text[:1].upper() + text[1:]


def _shortened(text: str, size: float, room: float) -> str:
    return wrapped(text, size, room - text_width(ELLIPSIS, size))[0] + ELLIPSIS
