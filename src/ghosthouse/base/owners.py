"""Marking a temporary file with its process, so that a later run can clear what a kill has left."""

import os
import socket
import zlib

OWNER_MARK = r"[0-9a-f]{8}-[0-9]{1,9}"
"""A regular expression for what `owner_mark` gives."""


def owner_mark() -> str:
    """Name this process, in a way that suits a file's name."""
    return f"{_computer()}-{os.getpid()}"


def has_ended(mark: str) -> bool:
    """Whether a process is known to have ended. One on another computer is not."""
    import psutil  # It is seldom needed, and slow to import.

    computer, _, pid = mark.partition("-")
    try:
        return computer == _computer() and psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.Error as error:
        return isinstance(error, psutil.NoSuchProcess)


def _computer() -> str:
    """Tell this computer from others that share a disk, whose processes it can't see."""
    return f"{zlib.crc32(os.fsencode(socket.gethostname())):08x}"
