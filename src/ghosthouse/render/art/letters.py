"""Text as pixels."""

from functools import lru_cache

import numpy as np

from ghosthouse.base.geometry import TILE_PIXELS
from ghosthouse.render.art.palette import Pixels
from ghosthouse.render.art.sheets import sheet, tinted


@lru_cache(maxsize=512)
def lettering(text: str, colour: int) -> Pixels:
    """A line of capitals, a tile for each. A character that the font lacks shows as `?`."""
    font, text = sheet("font"), text.upper()
    line = np.zeros((TILE_PIXELS, TILE_PIXELS * len(text)), np.uint8)
    for index, character in enumerate(text):
        if character != " ":
            glyph = font.get(character, font["?"])
            height, width = glyph.shape
            line[-height:, index * TILE_PIXELS :][:, :width] = glyph
    return tinted(line, colour)


@lru_cache(maxsize=64)
def small_number(number: int, colour: int) -> Pixels:
    """Points in figures narrow enough to fit a corridor."""
    digits = [np.pad(sheet("digits")[digit], ((0, 0), (0, 1))) for digit in str(number)]
    return tinted(np.hstack(digits)[:, :-1], colour)
