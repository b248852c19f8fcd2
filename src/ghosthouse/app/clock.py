"""The game's own clock, which runs at 60 Hz however fast or slowly pictures are shown."""

import time

from ghosthouse.render.scenes import FRAMES_PER_SECOND

MAX_CATCH_UP_TICKS = 30
"""After a longer stall the game takes up where it was, and does not race on unseen."""


class Clock:
    """Counts ticks from its start, so that small delays never add up."""

    def __init__(self) -> None:
        self._start_seconds = time.perf_counter()
        self._ticks = 0
        self._shown_ticks = 0.0
        self.early_ticks = 0.0
        """How far before the latest tick a picture should be, for movement to be even."""

    def wait(self, pictures_per_second: int = FRAMES_PER_SECOND) -> int:
        """Sleep until a picture is due, and return how many ticks are. That may be none."""
        is_fast = pictures_per_second > FRAMES_PER_SECOND
        goal = (
            self._shown_ticks + FRAMES_PER_SECOND / pictures_per_second
            if is_fast
            else self._ticks + 1
        )
        time.sleep(max(0, goal - self._now_ticks()) / FRAMES_PER_SECOND)
        now = max(goal, self._now_ticks())
        self._shown_ticks = goal if now - goal < 1 else now
        self.early_ticks = 1 - now % 1 if is_fast else 0
        due, self._ticks = int(now) - self._ticks, int(now)
        return due if due <= MAX_CATCH_UP_TICKS else 1

    def _now_ticks(self) -> float:
        return (time.perf_counter() - self._start_seconds) * FRAMES_PER_SECOND
