"""The input events that a host sends the app, from its keyboard, gamepads, pointer and window."""

from enum import Enum, auto
from typing import NamedTuple

from ghosthouse.base.geometry import Pixel


class Key(NamedTuple):
    """A key going down, repeating or coming up. Its name is SDL's, in lower case."""

    name: str
    is_down: bool


class PadButton(NamedTuple):
    """A gamepad's `a`, `b`, `x`, `y`, `start`, `up`, `down`, `left` or `right` going down or up."""

    pad: int
    is_first_pad: bool
    name: str
    is_down: bool


class PadTilt(NamedTuple):
    """A gamepad's stick moving. Each axis runs from -1 to 1, rightwards and downwards."""

    pad: int
    is_first_pad: bool
    x: float
    y: float


class Grab(NamedTuple):
    """The pointer being pressed on a pixel of the 2D picture."""

    pixel: Pixel


class Drag(NamedTuple):
    """The pointer moving while it is pressed, to a pixel of the 2D picture."""

    pixel: Pixel
    motion: tuple[float, float]
    """In pixels of the screen."""


class Scroll(NamedTuple):
    notches: int


class WindowEvent(Enum):
    FOCUS_LOST = auto()
    """The player has turned to another window, or a gamepad has gone."""
    CLOSED = auto()


InputEvent = Key | PadButton | PadTilt | Grab | Drag | Scroll | WindowEvent
