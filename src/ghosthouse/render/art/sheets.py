"""Reading sprites from this folder's text files, and drawing text in the font among them.

Each file is a sheet. It has blocks: a line of names, and then their pixel maps side by side.
"""

from functools import cache, lru_cache
from importlib import resources

import numpy as np

from ghosthouse.base.geometry import TILE_PIXELS
from ghosthouse.render.art.palette import LETTERS, WHITE, Pixels

_COLOURS = {letter: colour for colour, letter in enumerate(LETTERS)} | {"#": WHITE}


@cache
def sheet(name: str) -> dict[str, Pixels]:
    """Load the pixel maps of one sheet, by name."""
    text = resources.files(__package__).joinpath(f"{name}.txt").read_text("utf-8")
    maps = {}
    for block in text.strip().split("\n\n"):
        names, *rows = (line.split() for line in block.splitlines())
        for label, columns in zip(names, zip(*rows, strict=True), strict=True):
            maps[label] = np.array([[_COLOURS[mark] for mark in row] for row in columns], np.uint8)
    return maps


def tinted(pixels: Pixels, colour: int, original: int = WHITE) -> Pixels:
    """Swap one colour for another."""
    return np.where(pixels == original, np.uint8(colour), pixels)


@lru_cache(maxsize=512)
def lettering(text: str, colour: int) -> Pixels:
    """Draw a line of capitals, a tile for each. A character that the font lacks shows as `?`."""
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
    """Draw a number in digits narrow enough to fit a corridor."""
    digits = [np.pad(sheet("digits")[digit], ((0, 0), (0, 1))) for digit in str(number)]
    return tinted(np.hstack(digits)[:, :-1], colour)
