"""The canvas on which every 2D picture is drawn."""

import numpy as np

from ghosthouse.base.geometry import TILE_PIXELS
from ghosthouse.render.art.palette import BLACK, WHITE, Pixels
from ghosthouse.render.art.sheets import lettering

SCREEN_COLS, SCREEN_ROWS = 28, 36
SCREEN_WIDTH, SCREEN_HEIGHT = SCREEN_COLS * TILE_PIXELS, SCREEN_ROWS * TILE_PIXELS


class Canvas:
    """A picture in palette indexes. Whatever falls outside it is clipped."""

    def __init__(self, pixels: Pixels | None = None) -> None:
        """Draw on `pixels`, or on a new black screen of the arcade's size."""
        if pixels is None:
            pixels = np.zeros((SCREEN_HEIGHT, SCREEN_WIDTH), np.uint8)
        self.pixels = pixels
        self.height, self.width = self.pixels.shape
        self.screen_width = self.width
        """Less than the width if there is a panel at the side."""

    def part(self, left: int, top: int, width: int, height: int) -> "Canvas":
        """Make a canvas that shares a rectangle of this one, with its own origin and edges."""
        return Canvas(self.pixels[top : top + height, left : left + width])

    def fill(self, left: int, top: int, width: int, height: int, colour: int = BLACK) -> None:
        """Paint a rectangle."""
        rows = slice(max(top, 0), max(top + height, 0))
        self.pixels[rows, max(left, 0) : max(left + width, 0)] = colour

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
        """Write a line that starts at a tile."""
        self.stamp(lettering(text, colour), int(col * TILE_PIXELS), int(row * TILE_PIXELS))

    def centre(self, text: str, row: float, colour: int = WHITE) -> None:
        """Write a line in the middle of a row, on black."""
        line = lettering(text, colour)
        height, width = line.shape
        left, top = (self.width - width) // 2, int(row * TILE_PIXELS)
        self.fill(left, top, width, height)
        self.stamp(line, left, top)


def fitted(
    size: tuple[int, int], screen: tuple[int, int], is_whole: bool
) -> tuple[int, int, float]:
    """Fit a picture to the middle of a screen, and return its left, top and scale.

    With `is_whole` the scale is a whole number, unless the picture has to shrink.
    """
    (width, height), (screen_width, screen_height) = size, screen
    fit = min(screen_width / width, screen_height / height)
    scale = (is_whole and int(fit)) or fit
    return int(screen_width - width * scale) // 2, int(screen_height - height * scale) // 2, scale
