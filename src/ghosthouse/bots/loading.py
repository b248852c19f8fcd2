"""Finding the bot that a user means."""

import inspect
import os
import sys
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from ghosthouse.bots.built_in import BuiltIn
from ghosthouse.bots.catalogue import CATALOGUE, Side
from ghosthouse.bots.players import Bot
from ghosthouse.bots.scripted import BotError, Code, Personalities, Scripted, describe
from ghosthouse.core.errors import GhosthouseError, one_of, quoted
from ghosthouse.core.files import MEGABYTE, read_text
from ghosthouse.core.ghosts import GHOST_NAMES

MAX_FILE_BYTES = 10 * MEGABYTE

BotSpec = str | os.PathLike[str] | Callable[..., Any] | Mapping[str, Callable[..., Any]]
"""A built-in name, `file.py`, `file.py:name`, `module:name`, code, or personalities by ghost."""


def find_bot(spec: BotSpec, side: Side) -> Bot:
    """Load a bot if need be, and check that it plays that side."""
    if isinstance(spec, str | os.PathLike):
        return _named(os.fspath(spec), side)
    if isinstance(spec, Mapping) and side == Side.GHOSTS:
        codes = {one_of("ghost", name, GHOST_NAMES): _checked(spec[name], name) for name in spec}
        return Personalities(" and ".join(codes), codes)
    name = getattr(spec, "__name__", type(spec).__name__)
    return _from_code(spec, name, name, side)


def sides_in(path: Path) -> list[Side]:
    """The sides that a file has bots for."""
    module, names = _run_file(path), {Side.PACMAN: [], Side.GHOSTS: list(GHOST_NAMES)}
    return [side for side in Side if any(_member(module, name) for name in (side, *names[side]))]


def _named(spec: str, side: Side) -> Bot:
    source, colon, name = spec.rpartition(":")
    if not (colon and name.isidentifier()):
        source, name = spec, ""
    if source.lower().endswith(".py"):
        module = _run_file(Path(source))
    elif name and all(part.isidentifier() for part in source.split(".")):
        with _importing(Path.cwd(), spec):
            module = import_module(source)
    elif os.path.exists(f"{spec}.py") and spec.lower() not in CATALOGUE[side]:
        raise GhosthouseError(f"Unknown {side.noun} {quoted(spec)}. Did you mean {spec}.py?")
    else:
        return BuiltIn(side, one_of(side.noun, spec, CATALOGUE[side]))
    return _from_module(module, source, name, side)


def _from_module(module: ModuleType, source: str, name: str, side: Side) -> Bot:
    label = f"{Path(source).name}:{name}".removesuffix(":")
    if name:
        if not hasattr(module, name):
            raise GhosthouseError(f"{source} has nothing called {name}. {_offers(module)}")
        return _from_code(getattr(module, name), name, label, side)
    bot = Scripted(side, label, code) if (code := _member(module, side)) else None
    codes = {ghost: code for ghost in GHOST_NAMES if (code := _member(module, ghost))}
    if codes and side == Side.GHOSTS:
        return Personalities(f"{label} ({', '.join(codes)})", codes, bot)
    if bot:
        return bot
    wanted = side if side == Side.PACMAN else f"{side}, or one for each of {', '.join(GHOST_NAMES)}"
    raise GhosthouseError(
        f"{source} has no {side.noun}. Define a function or class called {wanted}, or name "
        f"another as {source}:NAME. {_offers(module)}"
    )


def _member(module: ModuleType, name: str) -> Code | None:
    """A class may be called `PacMan` or `Pinky`."""
    names = [known for known in (name, *vars(module)) if known.lower() == name]
    for code in (getattr(module, known, None) for known in names):
        if callable(code) and not getattr(code, "__module__", "").startswith("ghosthouse."):
            return code  # type: ignore[no-any-return]
    return None


def _offers(module: ModuleType) -> str:
    names = [
        name
        for name, code in vars(module).items()
        if callable(code) and getattr(code, "__module__", None) == module.__name__
    ]
    return f"It defines {', '.join(names[:10]) or 'no function or class'}."


def _from_code(code: object, name: str, label: str, side: Side) -> Bot:
    if side == Side.GHOSTS and name.lower() in GHOST_NAMES:
        return Personalities(label, {name.lower(): _checked(code, name)})
    return Scripted(side, label, _checked(code, name))


def _checked(code: object, name: str) -> Code:
    if not callable(code) or inspect.iscoroutinefunction(code):
        raise GhosthouseError(
            f"The bot {name} is {quoted(code)}. It must be a plain function, a class, or the name "
            "of a built-in bot or of a file."
        )
    return code


def _run_file(path: Path) -> ModuleType:
    text = read_text(path, MAX_FILE_BYTES)
    module = ModuleType(f"bot_{zlib.crc32(os.fsencode(path.resolve())):08x}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # Dataclasses and Numba look there.
    with _importing(path.resolve().parent, str(path)):
        exec(compile(text, path, "exec"), vars(module))
    return module


@contextmanager
def _importing(folder: Path, source: str) -> Iterator[None]:
    """A bot may import the modules beside it."""
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    try:
        yield
    except (Exception, SystemExit) as error:
        raise BotError(describe(error, source)) from error
