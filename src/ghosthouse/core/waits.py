"""How long a process has been kept from running by others, so that it is not charged for that."""

import os
import weakref
from contextlib import suppress

_LINE_BYTES = 96


class QueueClock:
    """Only Linux keeps the count. Elsewhere this stands at zero."""

    def __init__(self, pid: int) -> None:
        self._file: int | None = None
        with suppress(OSError):
            self._file = os.open(f"/proc/{pid}/schedstat", os.O_RDONLY)
            weakref.finalize(self, os.close, self._file)

    def seconds(self) -> float:
        if self._file is not None:
            try:
                _running, waiting, _ = os.pread(self._file, _LINE_BYTES, 0).split()
                return int(waiting) / 1e9
            except (OSError, ValueError):  # The process has gone.
                self._file = None
        return 0.0
