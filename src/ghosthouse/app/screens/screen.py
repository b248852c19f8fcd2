"""The base class of screens, and the answers with which they open and close one another."""

from abc import ABC, abstractmethod
from typing import NamedTuple, TypeAlias

from ghosthouse.app.context import Context
from ghosthouse.app.inputs import Press
from ghosthouse.base.geometry import Pixel
from ghosthouse.render.view2d.canvas import Canvas


class Back:
    """The answer of a screen that is done, and gives way to the one beneath it."""


class Quit:
    """The answer that closes the window."""


class Replace(NamedTuple):
    """The answer of a screen that is done, and gives its place to another."""

    screen: "Screen"


Answer: TypeAlias = "Screen | Back | Quit | Replace | None"
"""A screen that is given as an answer opens on top of the one that gave it."""


class Screen(ABC):
    """One page of the app. Screens form a stack, and only the top one ticks, draws and reacts."""

    takes_every_key = False
    """Whether letters are text here, so that M does not mute."""
    takes_swipes = False
    """Whether dragging steers here."""
    has_3d = True
    """Whether a game that it draws is shown in 3D when the player has chosen that."""
    is_paused = False

    def __init__(self, context: Context) -> None:
        self.context = context
        self.ticks = 0

    @abstractmethod
    def draw(self) -> Canvas:
        """Draw the screen. This may be called less often than `tick`."""

    @abstractmethod
    def press(self, press: Press) -> Answer:
        """React to a key that went down, or repeats."""

    def tick(self) -> Answer:
        """Advance by a sixtieth of a second."""
        self.ticks += 1
        return None

    def release(self, key: str) -> None:  # noqa: B027
        """React to a key that came up."""

    def grab(self, pixel: Pixel) -> None:
        """React to the pointer going down on a pixel of the 2D picture that is no target."""
        self.drag(pixel)

    def drag(self, pixel: Pixel) -> None:  # noqa: B027
        """React to the pointer being dragged to a pixel of the 2D picture."""

    def tap(self) -> Answer:
        """React to a click or a tap on nothing in particular."""
        return None

    def scroll(self, notches: int) -> None:  # noqa: B027
        """React to the mouse's wheel."""

    def lose_focus(self) -> None:  # noqa: B027
        """React to the player turning to another window."""

    def close(self) -> None:  # noqa: B027
        """Save whatever must not be lost. This is called however the screen ends."""
