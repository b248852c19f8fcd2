"""Keys as a joystick, with a turn buffer.

The arcade reads the stick as it is at each instant, so a turn must be held until it is taken. The
buffer does that holding for a player who taps a key early. The rules never know.
"""

import math

from ghosthouse.app.preferences import TurnBuffer
from ghosthouse.base.geometry import Direction, Tile

_BUFFER_FRAMES = {TurnBuffer.OFF: 1, TurnBuffer.SHORT: 20, TurnBuffer.LONG: math.inf}


class Stick:
    """Turns key presses into a direction for each frame.

    The latest press counts until its turn is taken or it expires. Then the latest held key counts.
    """

    def __init__(self, buffer: TurnBuffer) -> None:
        self._buffer_frames = _BUFFER_FRAMES[buffer]
        self._held: dict[str, Direction] = {}
        self._wish: Direction | None = None
        self._wish_frames = 0.0
        self._turned_on: Tile | None = None

    def press(self, key: str, direction: Direction) -> None:
        self._held.pop(key, None)
        self._held[key] = direction
        self._wish, self._wish_frames, self._turned_on = direction, self._buffer_frames, None

    def release(self, key: str) -> None:
        self._held.pop(key, None)

    def forget(self) -> None:
        """Drop the buffered turn, as when a life has ended."""
        self._wish = None

    @property
    def wish(self) -> Direction | None:
        """The direction that the player is asking for."""
        return self._wish or next(reversed(self._held.values()), None)

    def read(self, tile: Tile, facing: Direction, is_frozen: bool = False) -> Direction | None:
        """Give the direction for this frame, from where the steered actor is and faces."""
        if self._wish == facing and self._turned_on is None:
            self._turned_on = tile
        # A turn lasts to the end of its tile, or an older held key would undo it at once.
        is_spent = tile != self._turned_on if self._turned_on else self._wish_frames <= 0
        if is_spent:
            self._wish = None
        if not is_frozen:
            self._wish_frames -= 1
        return self.wish
