"""The time that a bot is not charged for: waiting for a processor, and compiling itself."""

import os
import re
import sys
import threading
import time
import weakref
from contextlib import suppress
from typing import BinaryIO

COMPILE_NOTICE = re.compile(rb"# compil(?:ing|ed (?P<seconds>[0-9]+\.[0-9]+))\n")
"""What a `ThinkingClock` writes. In the Ants protocol such lines are comments."""

_SCHEDSTAT_BYTES = 96


class CpuWaitClock:
    """Measures how long a process has waited for a CPU. Except on Linux, it stays at zero."""

    def __init__(self, pid: int) -> None:
        self._file: int | None = None
        if sys.platform == "linux":
            with suppress(OSError):
                self._file = os.open(f"/proc/{pid}/schedstat", os.O_RDONLY)
                weakref.finalize(self, os.close, self._file)

    def seconds(self) -> float:
        if sys.platform == "linux" and self._file is not None:
            try:
                _running, waiting, _ = os.pread(self._file, _SCHEDSTAT_BYTES, 0).split()
                return int(waiting) / 1e9
            except (OSError, ValueError):  # The process has gone.
                self._file = None
        return 0.0


class ThinkingClock:
    """Times a Python bot in its own process. Use it in a `with` statement round the bot's code.

    It stands still from `pause` to `resume`, which any thread may call while it compiles. It tells
    the referee of each pause, so that the deadline waits too.
    """

    def __init__(self, output: BinaryIO) -> None:
        self.seconds = 0.0
        """What the bot is charged for the latest `with` block."""
        self._output, self._pid, self._waits = output, os.getpid(), CpuWaitClock(os.getpid())
        self._lock, self._pauses, self._is_running = threading.Lock(), 0, False
        self._since = self._waited = 0.0

    def __enter__(self) -> None:
        with self._lock:
            self.seconds, self._is_running = 0.0, True
            self._begin_stretch()

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._end_stretch()
            self._is_running = False

    def pause(self) -> None:
        self._count_pauses(1)

    def resume(self) -> None:
        self._count_pauses(-1)

    def _count_pauses(self, change: int) -> None:
        if os.getpid() != self._pid:  # The bot has forked, and only one of it may talk.
            return
        with self._lock:
            is_turning = self._is_running and not (self._pauses and self._pauses + change)
            if is_turning:
                self._end_stretch()
            self._pauses += change
            if is_turning:
                self._begin_stretch()

    def _begin_stretch(self) -> None:
        if self._pauses:
            self._tell(b"# compiling\n")
        self._waited, self._since = self._waits.seconds(), time.perf_counter()

    def _end_stretch(self) -> None:
        seconds = time.perf_counter() - self._since
        if self._pauses:
            self._tell(b"# compiled %.6f\n" % seconds)
        else:
            self.seconds += seconds - (self._waits.seconds() - self._waited)

    def _tell(self, notice: bytes) -> None:
        self._output.write(notice)
        self._output.flush()
