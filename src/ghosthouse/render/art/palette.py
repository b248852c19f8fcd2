"""The colours. A picture is an array of indexes into this palette, as it was in the arcade."""

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]

_COLOURS = {  # By the letter that pixel maps use. Black is transparent.
    ".": "000000",
    "Y": "FFFF00",
    "R": "FF0000",
    "P": "FFB8FF",
    "C": "00FFFF",
    "O": "FFB851",
    "B": "2121FF",
    "E": "FFB8AE",
    "W": "DEDEFF",
    "G": "00FF00",
    "N": "DE9751",
    "S": "47B8FF",
    "T": "47B8AE",
    "X": "7878A0",
}
LETTERS = "".join(_COLOURS)
BLACK, YELLOW, RED, PINK, CYAN, ORANGE, BLUE = map(LETTERS.index, ".YRPCOB")
PEACH, WHITE, GREEN, GREY = map(LETTERS.index, "EWGX")
GHOST_COLOURS = (RED, PINK, CYAN, ORANGE)

RGB = np.frombuffer(bytes.fromhex("".join(_COLOURS.values())), np.uint8).reshape(-1, 3)
_RGBX_WORDS = np.pad(RGB, ((0, 0), (0, 1)), constant_values=255).view(np.uint32).ravel()


def to_rgbx(pixels: Pixels) -> NDArray[np.uint8]:
    """Look up the colours, giving (height, width, 4). Whole words are faster than three bytes."""
    return _RGBX_WORDS.take(pixels, mode="wrap")[..., np.newaxis].view(np.uint8)


def enlarged(pixels: Pixels, scale: int) -> Pixels:
    """Make each pixel a square of `scale` on a side."""
    return pixels.repeat(scale, axis=1).repeat(scale, axis=0)
