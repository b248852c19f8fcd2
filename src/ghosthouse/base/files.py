"""Reading users' text files within a limit, and writing files whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ghosthouse.base.errors import GhosthouseError

MEGABYTE = 1_000_000


class DamagedFileError(GhosthouseError):
    """The file was read, and what it holds is wrong."""


def read_text(path: Path, max_bytes: int) -> str:
    """Read a UTF-8 file, with or without a byte-order mark."""
    try:
        with path.open("rb") as stream:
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


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write to a draft that takes the place of `path` only once it is complete."""
    with _draft_of(path) as draft:
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)


def check_writable(path: Path) -> None:
    """Fail now, not after the work, if `path` can't be written."""
    with _draft_of(path) as draft:
        draft.touch()


def make_folder(path: Path) -> None:
    """Make a folder to write in, if it is not there."""
    with suppress(OSError):  # The check reports the cause.
        path.mkdir(parents=True, exist_ok=True)
    check_writable(path / "*")


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    draft = path.parent / f".ghosthouse-{secrets.token_hex(4)}.part"
    try:
        if path.exists() and not path.is_file():
            raise GhosthouseError(f"Can't write {path}: it is not a file. Choose another name.")
        yield draft
    except OSError as error:
        raise GhosthouseError(
            f"Can't write {path}: {error.strerror}. "
            "Choose a folder that exists, has room and may be written to."
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()
