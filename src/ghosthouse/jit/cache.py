"""Compiled kernels on disk, one to a file. A file that can't be read or written is only a miss.

A file is named `ENTRY-FINGERPRINT-MACHINE.nbc`. The first two parts are the entry's key.
"""

import os
import shutil
import tempfile
import time
import zlib
from contextlib import suppress
from pathlib import Path

import platformdirs

_DAY_SECONDS = 24 * 60 * 60
_KEPT_DAYS = 30
_KEPT_VERSIONS = 3
"""For each entry, so that going back and forth between branches compiles nothing."""
_CHECKSUM_BYTES = 4

write_errors: list[OSError] = []
"""Why this process could not keep some kernels."""


def folder() -> Path:
    root = os.environ.get("NUMBA_CACHE_DIR")
    return Path(root or platformdirs.user_cache_dir("ghosthouse", appauthor=False), "kernels")


def is_writable() -> bool:
    try:
        folder().mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder()).close()
    except OSError:
        return False
    return True


def has_any(key: str) -> bool:
    """Whether an entry has been compiled, though perhaps for another machine."""
    with suppress(OSError):
        return any(name.startswith(key) for name in os.listdir(folder()))
    return False


def read(key: str, machine: str) -> bytes | None:
    path = _path(key, machine)
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    with suppress(OSError):
        os.utime(path)  # Pruning goes by the last use.
    checksum, data = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    return data if data and checksum == _checksum(data) else None


def write(key: str, machine: str, data: bytes) -> None:
    """Keep a kernel, and remove those that are no longer used."""
    path = _path(key, machine)
    partial = path.with_suffix(f".{os.getpid()}.nbc")  # So that it too is pruned in time.
    try:
        folder().mkdir(parents=True, exist_ok=True)
        partial.write_bytes(_checksum(data) + data)
        partial.replace(path)
    except OSError as error:
        write_errors.append(error)
    with suppress(OSError):
        partial.unlink(missing_ok=True)
        _prune(key.rpartition("-")[0], machine)


def _path(key: str, machine: str) -> Path:
    return folder() / f"{key}-{machine}.nbc"


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECKSUM_BYTES)


def _prune(entry: str, machine: str) -> None:
    versions = sorted(folder().glob(f"{entry}-*-{machine}.nbc"), key=_idle_days)
    unused = [path for path in folder().glob("*.nbc") if _idle_days(path) > _KEPT_DAYS]
    for path in versions[_KEPT_VERSIONS:] + unused:
        path.unlink(missing_ok=True)
    # Earlier releases made a folder for each version of the sources.
    for path in folder().parent.glob("kernels-" + "[0-9a-f]" * 16):
        if _idle_days(path) > 1:
            shutil.rmtree(path, ignore_errors=True)


def _idle_days(path: Path) -> float:
    return (time.time() - path.stat().st_mtime) / _DAY_SECONDS
