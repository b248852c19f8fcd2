"""Writing files whole or not at all, and the one rule for what an output may replace."""

import os
import re
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import BinaryIO

from ghosthouse.base.errors import GhosthouseError
from ghosthouse.base.owners import OWNER_MARK, has_ended, owner_mark

_HEADING_BYTES = 512
_ANY_WRITE_PERMISSION = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
_DRAFT_NAME = re.compile(rf"\.ghosthouse-(?:(?P<owner>{OWNER_MARK})-)?[0-9a-f]{{8}}\.part")


@dataclass(frozen=True)
class FileKind:
    """What an output holds, which is also all that it may replace."""

    name: str
    """With its article, as in "a PNG"."""
    heading: bytes
    """A regular expression for how such a file begins."""

    def fits(self, path: Path) -> bool:
        """Whether an existing file is of this kind."""
        with path.open("rb") as stream:
            return bool(re.match(self.heading, stream.read(_HEADING_BYTES), re.DOTALL))


NEW_FILE = None
"""In place of a kind, for what users go on to edit: such an output replaces nothing."""


def check_replaceable(path: Path, kind: FileKind | None) -> None:
    """Refuse to replace anything but a writable file that is empty or of the same kind."""
    with _explaining(path):
        if not path.exists():
            return
        status = path.stat()
        if kind is NEW_FILE:
            objection = "exists already"
        elif not stat.S_ISREG(status.st_mode):
            objection = "is not a file"
        elif status.st_size and not kind.fits(path):
            objection = f"exists and is not {kind.name}"
        elif not (status.st_mode & _ANY_WRITE_PERMISSION and os.access(path, os.W_OK)):
            objection = "is read-only"  # The system would let it be replaced all the same.
        else:
            return
    raise GhosthouseError(f"Can't write {path}: it {objection}. Move it, or choose another name.")


def check_output(path: Path, kind: FileKind | None) -> None:
    """Fail now, not after the work, if `replacing` would."""
    check_replaceable(path, kind)
    with _draft_for(path) as (draft, _):
        draft.touch()


@contextmanager
def replacing(path: Path, kind: FileKind | None) -> Iterator[BinaryIO]:
    """Write to a draft that takes the place of `path` only once it is complete."""
    check_replaceable(path, kind)
    with _draft_for(path) as (draft, target):
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(OSError):  # There may be no earlier file, or no permissions on this disk.
            shutil.copymode(target, draft)
        draft.replace(target)


def check_folder(path: Path) -> None:
    """Refuse to use a name as a folder if something else has it."""
    with _explaining(path):
        if not path.is_dir() and os.path.lexists(path):
            raise GhosthouseError(
                f"Can't write in {path}: it is not a folder. Move it, or choose another name."
            )


def make_folder(path: Path) -> None:
    """Make a folder to write in, if it is not there."""
    check_folder(path)
    with _explaining(path):
        path.mkdir(parents=True, exist_ok=True)
        (trial := path / _draft_name()).touch()
        trial.unlink()
    clear_drafts(path)


def clear_drafts(folder: Path) -> None:
    """Remove the drafts that killed processes have left in a folder."""
    with suppress(OSError):  # Tidying up must not stop the work.
        for name in os.listdir(folder):
            if (draft := _DRAFT_NAME.fullmatch(name)) and _is_abandoned(draft):
                (folder / name).unlink(missing_ok=True)


_clear_drafts_once = cache(clear_drafts)
"""A match can write a million replays, and must not list its folder for each."""


def _is_abandoned(draft: re.Match[str]) -> bool:
    return not draft["owner"] or has_ended(draft["owner"])  # The first releases named no owner.


def _draft_name() -> str:
    return f".ghosthouse-{owner_mark()}-{secrets.token_hex(4)}.part"


@contextmanager
def _draft_for(path: Path) -> Iterator[tuple[Path, Path]]:
    """Yield a name for a draft, and the file that it is to become. A link stays a link."""
    target = Path(os.path.realpath(path))
    draft = target.parent / _draft_name()
    _clear_drafts_once(target.parent)
    try:
        with _explaining(path):
            yield draft, target
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise GhosthouseError(
            f"Can't write {path}: {error.strerror}. Choose a folder that exists, has room and may "
            "be written to, and close any program that has the file open."
        ) from None
