"""Reading the pixel maps. A sheet is blocks of a line of names, then those maps side by side."""

from functools import cache
from importlib import resources

import numpy as np

from ghosthouse.render.art.palette import LETTERS, WHITE, Pixels

_COLOURS = {letter: colour for colour, letter in enumerate(LETTERS)} | {"#": WHITE}


@cache
def sheet(name: str) -> dict[str, Pixels]:
    """The pixel maps in one of this folder's text files, by name."""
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
