"""Bundles: a bot's files, read once so that every game gets the very same ones."""

import ast
import glob
import hashlib
import os
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from os.path import isfile
from pathlib import Path
from typing import NamedTuple

from ghosthouse.arena.scratch import scratch_folder
from ghosthouse.base.errors import GhosthouseError, quoted
from ghosthouse.base.files import MEGABYTE

MAX_BUNDLE_BYTES = 100 * MEGABYTE
RESULTS_FILE = "results.sqlite"
_LONGEST_NAME = 200


class File(NamedTuple):
    name: str
    content: bytes
    is_program: bool


Bundle = tuple[File, ...]


def bundle_of(folder: Path, paths: Iterable[Path], patterns: Iterable[str] = ()) -> Bundle:
    """Read some files of a folder, and those that their Python imports or names in a string."""
    waiting = [*paths, *(path for pattern in patterns for path in _matching(folder, pattern))]
    files: dict[Path, File] = {}
    size = 0
    while waiting:
        path = Path(os.path.normpath(waiting.pop()))
        if path in files or not path.is_relative_to(folder):
            continue
        try:
            if (size := size + path.stat().st_size) > MAX_BUNDLE_BYTES:
                limit = f"{MAX_BUNDLE_BYTES // MEGABYTE} MB"
                raise GhosthouseError(f"With {path}, a bot's files are over the limit of {limit}.")
            content = path.read_bytes()
        except OSError as error:
            raise GhosthouseError(f"Can't read {path}: {error.strerror}.") from None
        files[path] = File(path.relative_to(folder).as_posix(), content, os.access(path, os.X_OK))
        if path.suffix.lower() == ".py":
            waiting += _needs(content, {folder, path.parent})
    return tuple(sorted(files.values()))


def files_at(path: Path, folder: Path) -> list[Path]:
    """List a file, or the files of a subfolder of `folder` that holds no tournament results."""
    if isfile(path):
        return [path]
    # To Windows, " " and "..." name the folder itself. Only `abspath` knows that.
    is_within = os.path.isdir(path) and _absolute(folder) in _absolute(path).parents
    if not is_within or isfile(path / RESULTS_FILE):
        return []
    return [each for each in path.rglob("*") if isfile(each) and "__pycache__" not in each.parts]


def fingerprint(*parts: object, bundle: Bundle = ()) -> str:
    contents = [(file.name, hashlib.sha256(file.content).hexdigest()) for file in bundle]
    return hashlib.sha256(ascii((parts, contents)).encode()).hexdigest()[:16]


@contextmanager
def unpacked(bundle: Bundle) -> Iterator[Path]:
    """Write a bundle to a temporary folder, so that nothing a bot writes reaches the next game."""
    with scratch_folder() as folder:
        for file in bundle:
            path = folder / file.name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(file.content)
            path.chmod(0o700 if file.is_program else 0o600)
        yield folder


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))


def _matching(folder: Path, pattern: str) -> list[Path]:
    is_outside = os.path.isabs(pattern) or ".." in Path(pattern).parts
    is_inside = pattern.strip("./") and not is_outside
    found = glob.glob(pattern, root_dir=folder, recursive=True) if is_inside else []
    if not found:
        raise GhosthouseError(f"No file in {folder} matches {quoted(pattern)}.")
    return [path for name in found for path in files_at(folder / name, folder)]


def _needs(source: bytes, folders: set[Path]) -> Iterator[Path]:
    """The files that Python source imports or names. If it can't be parsed, there are none."""
    nodes: list[ast.AST] = []
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        nodes = list(ast.walk(ast.parse(source)))
    for node in nodes:
        for folder in folders:
            for module in _imported(node):
                yield from filter(isfile, [folder / f"{module}.py"])
                yield from (folder / module).rglob("*.py") if module else ()
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield from files_at(folder / node.value[:_LONGEST_NAME], folder)


def _imported(node: ast.AST) -> list[str]:
    if isinstance(node, ast.ImportFrom) and node.module:
        return [node.module.partition(".")[0]]
    aliases = node.names if isinstance(node, ast.Import) else []
    return [alias.name.partition(".")[0] for alias in aliases]
