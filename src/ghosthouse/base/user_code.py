"""Loading a user's Python, and saying where it went wrong."""

import ast
import difflib
import inspect
import os
import sys
import traceback
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, TextIO

from ghosthouse.base.errors import GhosthouseError, quoted
from ghosthouse.base.files import MEGABYTE, read_text

Code = Callable[..., Any]
"""A function, or a class whose instances can be called."""

MAX_FILE_BYTES = 10 * MEGABYTE

_PACKAGE = Path(__file__).parent.parent
_MAX_CAUSE_CHARACTERS = 300
_MISSPELLING_LIKENESS = 0.7


class BotError(GhosthouseError):
    """A user's bot failed."""


class AnswerError(BotError):
    """A user's bot returned something that is not a move."""


class OutOfTime(TimeoutError):  # noqa: N818
    """Raised inside a user's code to stop it."""


def split_spec(spec: str) -> tuple[str, str] | None:
    """Split `file.py`, `file.py:name` or `module:name` into source and name, if it is one."""
    source, colon, name = spec.rpartition(":")
    if not (colon and name.isidentifier()):
        source, name = spec, ""
    is_module = name and all(part.isidentifier() for part in source.split("."))
    return (source, name) if is_file(source) or is_module else None


def is_file(source: str) -> bool:
    return source.lower().endswith(".py")


def load_source(source: str) -> ModuleType:
    """Run a file, or import a module."""
    if is_file(source):
        return run_file(Path(source))
    with _importing(Path.cwd(), source):
        return import_module(source)


def named_member(module: ModuleType, source: str, name: str) -> object:
    if not hasattr(module, name):
        raise GhosthouseError(f"{source} has nothing called {name}. {offers(module)}")
    return getattr(module, name)


def instance(bot: object) -> Code:
    """Check what calling a bot's class gave."""
    if not callable(bot):
        raise GhosthouseError("The class has no __call__ method. Add one that takes the game.")
    return bot


def member(module: ModuleType, name: str) -> Code | None:
    """Find a user's function or class by name in any letter case, such as `PacMan`."""
    names = [known for known in (name, *vars(module)) if known.lower() == name]
    for code in (getattr(module, known, None) for known in names):
        if callable(code) and not getattr(code, "__module__", "").startswith("ghosthouse."):
            return code  # type: ignore[no-any-return]
    return None


def offers(module: ModuleType) -> str:
    """Say which functions and classes a module defines, for an error message."""
    names = [
        name
        for name, code in vars(module).items()
        if callable(code) and getattr(code, "__module__", None) == module.__name__
    ]
    return f"It defines {', '.join(names[:10]) or 'no function or class'}."


def checked_code(code: object, name: str) -> Code:
    if not callable(code) or inspect.iscoroutinefunction(code):
        raise GhosthouseError(
            f"The bot {name} is {quoted(code)}. It must be a plain function, a class, or the name "
            "of a built-in bot or of a file."
        )
    return code


def run_file(path: Path) -> ModuleType:
    text = read_text(path, MAX_FILE_BYTES)
    module = ModuleType(f"bot_{zlib.crc32(os.fsencode(path.resolve())):08x}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # Dataclasses and Numba look there.
    with _importing(path.resolve().parent, str(path)):
        exec(compile(text, path, "exec"), vars(module))
    return module


@contextmanager
def _importing(folder: Path, source: str) -> Iterator[None]:
    """Let a bot import the modules in `folder`, and turn any failure into a `BotError`."""
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    try:
        yield
    except (Exception, SystemExit) as error:
        raise BotError(describe(error, source)) from error


def describe(error: BaseException, fallback_place: str) -> str:
    """Describe an exception, with the last line of its traceback that is the user's own."""
    place, text = fallback_place, str(error)
    if isinstance(error, SyntaxError) and error.filename:
        place, text = f"{error.filename}, line {error.lineno or 1}", error.msg
    else:
        frames = [
            each for each in traceback.extract_tb(error.__traceback__) if is_users(each.filename)
        ]
        # Python makes some methods from strings, such as a named tuple's.
        for frame in [each for each in frames if each.filename != "<string>"] or frames:
            place = f"{frame.filename}, line {frame.lineno}"
    text = text[:_MAX_CAUSE_CHARACTERS]
    if isinstance(error, AttributeError) and error.name:
        public = [name for name in dir(error.obj) if not name.startswith("_")]
        text += "".join(f". Did you mean {near}?" for near in _nearest(error.name, public))
    return f"{place}: {type(error).__name__}: {text}".removesuffix(": ")


def _nearest(name: str, known: Iterable[str], least_likeness: float = 0.6) -> list[str]:
    return difflib.get_close_matches(name.lower(), known, 1, least_likeness)


def misspelling_hint(module: ModuleType, wanted: Sequence[str]) -> str:
    """Point out a function that nothing uses, if its name is nearly one that is looked for."""
    missing = [name for name in wanted if not member(module, name)]
    try:
        tree = ast.parse(read_text(Path(module.__file__ or ""), MAX_FILE_BYTES))
    except (GhosthouseError, SyntaxError):  # It is not a source file, or has changed since.
        return ""
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name not in used:
            for near in _nearest(node.name, missing, _MISSPELLING_LIKENESS):
                if node.name.lower() not in wanted:
                    place = f"{module.__file__}, line {node.lineno}"
                    return f"{place}: nothing uses {node.name}. Did you mean {near}?"
    return ""


def place_of(code: Code) -> str:
    """Name the file and line where a bot is defined."""
    for candidate in (code, getattr(code, "func", None), code.__call__):  # type: ignore[operator]
        if source := getattr(inspect.unwrap(candidate), "__code__", None) if candidate else None:
            return f"{source.co_filename}, line {source.co_firstlineno}"
    for method in vars(code).values() if inspect.isclass(code) else ():
        if inspect.isfunction(method):
            return place_of(method)
    return quoted(code)


def is_users(filename: str) -> bool:
    """Whether a source file is a user's own, and not ours, Python's or a library's."""
    path, library = Path(filename), Path(inspect.__file__).parent
    is_installed = "site-packages" in path.parts or filename.startswith("<frozen")
    return not (is_installed or path.is_relative_to(_PACKAGE) or path.is_relative_to(library))


def take_standard_output() -> TextIO:
    """Keep the real standard output for a protocol, and send all other printing to the log."""
    sys.stdout.flush()
    output = os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8", errors="replace")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    sys.stdout = sys.stderr
    return output
