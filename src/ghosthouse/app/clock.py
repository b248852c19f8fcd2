"""The game's own clock, which runs at 60 Hz however fast or slowly frames are shown."""

import time

from ghosthouse.render.scenes import FRAMES_PER_SECOND

MAX_CATCH_UP_TICKS = 30
"""After a longer stall the game takes up where it was, and does not race on unseen."""


class Clock:
    """Counts ticks from its start, so that small delays never add up."""

    def __init__(self) -> None:
        self._start_seconds = time.perf_counter()
        self._ticks = 0

    def wait(self) -> int:
        """Sleep until a tick is due, and return how many are."""
        elapsed_seconds = time.perf_counter() - self._start_seconds
        time.sleep(max(0, (self._ticks + 1) / FRAMES_PER_SECOND - elapsed_seconds))
        due = max(1, int(elapsed_seconds * FRAMES_PER_SECOND) - self._ticks)
        self._ticks += due
        return due if due <= MAX_CATCH_UP_TICKS else 1
