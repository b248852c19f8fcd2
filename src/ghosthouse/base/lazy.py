"""Putting work off until it is needed: lazy imports, optional extras and the first compile."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module
from importlib.util import find_spec

from ghosthouse.base.errors import GhosthouseError


def lazy_getattr(package: str, homes: Mapping[str, str]) -> Callable[[str], object]:
    """Make a `__getattr__` that imports each name on first use, from its submodule in `homes`."""

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        found = getattr(import_module(f"{package}.{homes[name]}"), name)
        setattr(sys.modules[package], name, found)
        return found

    return find


class MissingExtraError(GhosthouseError, ImportError):
    """An optional dependency is missing. The message has the command that installs it."""


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise MissingExtraError(
            f"{purpose} needs the {extra} extra. "
            f'In the Ghosthouse folder, run: pip install ".[{extra}]"'
        )


COMPILING_NOTICE = "Compiling for this computer, once. To do every part at one go: {} compile"

_listeners: list[Callable[[], None]] = [
    lambda: print(COMPILING_NOTICE.format("ghosthouse"), file=sys.stderr, flush=True)
]


def on_first_compile(announce: Callable[[], None]) -> None:
    """Call `announce` when a kernel first has to be compiled because the cache lacks it.

    It takes the place of any that was given before, and of the usual line on standard error.
    """
    _listeners[:] = [announce]


def compiling_starts() -> None:
    """Call, once, whatever was given to `on_first_compile`."""
    while _listeners:
        _listeners.pop()()
