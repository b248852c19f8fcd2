"""Placing a canvas, or pieces of it, on a window or in a file. Here its text becomes pixels."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ghosthouse.render.art.palette import Pixels, blended, enlarged
from ghosthouse.render.art.type import line_mask
from ghosthouse.render.view2d.canvas import Box, Canvas

Size = tuple[int, int]


class Quad(NamedTuple):
    """Part of a 2D picture, drawn flat with its top left corner on a pixel of the screen."""

    pixels: Pixels
    part: Box
    left: float
    top: float
    scale: float
    black_opacity: float = 1

    def pixel_at(self, x: float, y: float) -> tuple[float, float]:
        """Find the point of the picture that is at a point of the screen."""
        across, down = (x - self.left) / self.scale, (y - self.top) / self.scale
        return self.part.left + across, self.part.top + down

    def spot_of(self, x: float, y: float) -> tuple[float, float]:
        """Find the point of the screen at which a point of the picture is."""
        across, down = x - self.part.left, y - self.part.top
        return self.left + across * self.scale, self.top + down * self.scale


class Ink(NamedTuple):
    """A line of text in the screen's pixels. `line_mask(text, size)` gives its shape."""

    text: str
    size: float
    left: int
    top: int
    colour: int


class Flat(NamedTuple):
    """All that a host draws flat: quads, and then text."""

    quads: Sequence[Quad]
    inks: Sequence[Ink]


def fitted(size: Size, screen: Size, is_whole: bool = False) -> tuple[int, int, float]:
    """Fit a picture to the middle of a screen, and return its left, top and scale.

    With `is_whole` the scale is a whole number, unless the picture has to shrink.
    """
    (width, height), (screen_width, screen_height) = size, screen
    fit = min(screen_width / width, screen_height / height)
    scale = (is_whole and int(fit)) or fit
    return int(screen_width - width * scale) // 2, int(screen_height - height * scale) // 2, scale


def flat_view(canvas: Canvas, screen: Size, is_whole: bool = False) -> Flat:
    """Centre a whole canvas on a screen, as large as fits."""
    size = canvas.width, canvas.height
    quads = [Quad(canvas.pixels, Box(0, 0, *size), *fitted(size, screen, is_whole))]
    return Flat(quads, inks_of(canvas, quads))


def inks_of(canvas: Canvas, quads: Sequence[Quad]) -> list[Ink]:
    """Place each label with the last of these pieces of its canvas that holds its start."""
    inks = []
    for text, x, y, size, colour in canvas.labels:
        if quad := next((each for each in quads[::-1] if each.part.holds(x, y + size / 2)), None):
            real_size = math.floor(4 * size * quad.scale) / 4  # Fewer sizes are fewer to draw.
            (left, top), (_, rise) = quad.spot_of(x, y), line_mask(text, real_size)
            inks.append(Ink(text, real_size, round(left), round(top) - rise, colour))
    return inks


def composed(canvas: Canvas, scale: int) -> Pixels:
    """Enlarge a canvas and draw its text in, keeping to the palette."""
    pixels = enlarged(canvas.pixels, scale)
    height, width = pixels.shape
    for text, size, left, top, colour in flat_view(canvas, (width, height)).inks:
        mask, _ = line_mask(text, size)
        mask = mask[max(-top, 0) : height - top, max(-left, 0) : width - left]
        rows, cols = np.nonzero(mask)
        place = pixels[max(top, 0) :, max(left, 0) :]
        place[rows, cols] = blended(colour, mask[rows, cols], place[rows, cols])
    return pixels
