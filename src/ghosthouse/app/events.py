"""The input events that a host sends the app, from its keyboard, gamepads, pointer and window."""

from enum import Enum, auto
from typing import NamedTuple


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


Spot = tuple[float, float]
"""A point of the window, in its own pixels."""


class Hover(NamedTuple):
    """The mouse moving with no button down."""

    spot: Spot


class Grab(NamedTuple):
    """The mouse's button, or a finger, going down."""

    spot: Spot


class Drag(NamedTuple):
    """The mouse or a finger moving while it is down."""

    spot: Spot
    motion: tuple[float, float]
    is_touch: bool = False


class Drop(NamedTuple):
    """The mouse's button, or a finger, coming up."""

    spot: Spot


class Scroll(NamedTuple):
    notches: int


class WindowEvent(Enum):
    FOCUS_LOST = auto()
    """The player has turned to another window, or a gamepad has gone."""
    CLOSED = auto()


InputEvent = Key | PadButton | PadTilt | Hover | Grab | Drag | Drop | Scroll | WindowEvent
