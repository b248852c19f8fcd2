"""Noticing when a user's own code is being compiled by Numba, without importing Numba for it."""

import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType
from typing import Any

Signal = Callable[[], None]


def watch_compiler(on_start: Signal, on_end: Signal) -> None:
    """From now on, call these round each piece of Numba's work, importing it included.

    The pieces can be nested, and can be on any thread.
    """
    if "numba" in sys.modules:
        _listen(on_start, on_end)
    else:
        sys.meta_path.insert(0, _ImportWatcher(on_start, on_end))


def _listen(on_start: Signal, on_end: Signal) -> None:
    from numba.core import event

    class Listener(event.Listener):
        def on_start(self, _: object) -> None:
            on_start()

        def on_end(self, _: object) -> None:
            on_end()

    # Numba holds this lock while it compiles, and while it loads from its cache.
    event.register("numba:compiler_lock", Listener())  # type: ignore[no-untyped-call]


class _ImportWatcher:
    """Starts to listen as soon as something imports Numba."""

    def __init__(self, on_start: Signal, on_end: Signal) -> None:
        self._on_start, self._on_end = on_start, on_end
        self._is_finding = False

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name != "numba" or self._is_finding:
            return None
        self._is_finding = True  # The other finders are to answer this.
        spec: Any = find_spec(name)
        self._is_finding = False
        run_module = spec.loader.exec_module

        def run_and_listen(module: ModuleType) -> None:
            self._on_start()
            try:
                run_module(module)
                _listen(self._on_start, self._on_end)
            finally:
                self._on_end()

        spec.loader.exec_module = run_and_listen
        return spec  # type: ignore[no-any-return]
