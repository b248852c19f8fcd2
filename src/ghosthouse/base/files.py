"""Reading users' text files, within a limit."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

from ghosthouse.base.errors import GhosthouseError, quoted

MEGABYTE = 1_000_000


class DamagedFileError(GhosthouseError):
    """The file was read, and what it holds is wrong."""


def file_path(name: str, value: Any) -> Path:
    """Return `value` as a path, if it can name a file or a folder."""
    with suppress(TypeError, ValueError):
        if (encoded := os.fsencode(value)) and b"\0" not in encoded:
            return Path(value)
    raise GhosthouseError(f"{name} must be a file's name, as a str or a Path, not {quoted(value)}.")


def read_text(path: Path, max_bytes: int) -> str:
    """Read a UTF-8 file, with or without a byte-order mark."""
    try:
        with file_path("The path", path).open("rb") as stream:
            return read_stream(stream, str(path), max_bytes)
    except OSError as error:
        raise GhosthouseError(
            f"Can't read {path}: {error.strerror}. Check the name and its permissions."
        ) from None


def read_stream(stream: BinaryIO, name: str, max_bytes: int) -> str:
    """Read UTF-8 text to its end, giving up as soon as it passes `max_bytes`."""
    content = stream.read(max_bytes + 1)
    if len(content) > max_bytes:
        raise DamagedFileError(
            f"{name} is larger than the limit of {max_bytes / MEGABYTE:g} MB. Is it the right file?"
        )
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise DamagedFileError(f"{name} is not UTF-8 text. Save it as UTF-8.") from None
