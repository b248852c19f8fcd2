"""Entry kernels, which Python calls. Each starts interpreted, and changes to compiled code."""

import time
from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, cast

from ghosthouse.jit import cache
from ghosthouse.jit.fingerprint import fingerprint
from ghosthouse.jit.kernels import Function
from ghosthouse.jit.pointers import FUNCTIONS
from ghosthouse.jit.policies import IS_COMPILER_OFF, NotCachedError, current_policy
from ghosthouse.jit.records import Record, RecordArray
from ghosthouse.jit.views import as_views

if TYPE_CHECKING:
    from ghosthouse.jit.native.compiler import Compiled


class Entry(partial[Any]):
    """A kernel for Python to call, with arrays of records.

    It is a `partial` because that can be pointed at the compiled code later, and then adds less
    time to a call than a method would.
    """

    function: Callable[..., Any]
    name: str
    record: type[Record] | None
    is_heavy: bool
    is_compiled = False
    _address = 0

    @cached_property
    def cache_key(self) -> str:
        return f"{self.name}-{fingerprint(self.function, self.record)}"

    @cached_property
    def compiled(self) -> "Compiled":
        from ghosthouse.jit.native.compiler import Compiled

        return Compiled(self.function, self.name, self.cache_key)

    @cached_property
    def _may_be_cached(self) -> bool:
        return cache.has_any(self.cache_key)

    @property
    def is_worth_compiling(self) -> bool:
        """Whether it is time to leave the interpreter, even if that means a wait."""
        if self.is_compiled or IS_COMPILER_OFF:
            return self.is_compiled
        policy = current_policy()
        return not policy.is_patient or (policy.prefers_cache and self._may_be_cached)

    def load(self, *arguments: object) -> None:
        """Change to compiled code for arguments like these, from the cache if that has it."""
        if not self._try_loading(arguments, current_policy().may_compile):
            raise NotCachedError(self.name)

    def address(self, first: RecordArray, second: RecordArray) -> int:
        """Compile this for two arrays like these, and return its address for `call_at`.

        It has one address, so it must always be given arrays of the same kinds.
        """
        if not self._address:  # Numba takes longer to look one up than a short game takes.
            if not IS_COMPILER_OFF:
                self.load(first, second)
            self._address = self.compiled.address((first, second)) if self.is_compiled else id(self)
            FUNCTIONS[self._address] = self
        return self._address

    def redirect(self, target: Callable[..., Any]) -> None:
        """Send all further calls straight to `target`."""
        self.__setstate__((target, (), None, vars(self)))  # type: ignore[attr-defined]

    def call_before_loading(self, *arguments: object) -> Any:
        policy = current_policy()
        if not (IS_COMPILER_OFF or (policy.is_patient and not self.is_heavy)):
            self.load(*arguments)
        elif not (self.is_worth_compiling and self._try_loading(arguments, may_compile=False)):
            started = time.thread_time()
            result = self.function(*as_views(arguments))
            policy.seconds_left -= time.thread_time() - started
            return result
        return self(*arguments)

    def _try_loading(self, arguments: tuple[object, ...], may_compile: bool) -> bool:
        is_loaded = self._may_be_cached = self.compiled.load(arguments, may_compile)
        if is_loaded:
            self.is_compiled = True
            self.redirect(self.compiled.dispatcher)
        return is_loaded


def new_entry(
    function: Callable[..., Any],
    *,
    variant: str = "",
    record: type[Record] | None = None,
    is_heavy: bool = False,
) -> Entry:
    """Make an entry kernel of a function.

    Args:
        variant: tells the entries of one function apart.
        record: the kind of record that it passes to generic kernels, if it calls any.
        is_heavy: whether it is too slow to interpret, and so is compiled at its first call.
    """
    entry = Entry(function)
    entry.function, entry.record, entry.is_heavy = function, record, is_heavy
    module = function.__module__.removeprefix("ghosthouse.")
    entry.name = ".".join(filter(None, (module, function.__name__, variant)))
    entry.redirect(entry.call_before_loading)
    return entry


def entry_kernel(function: Function) -> Function:
    """Let Python call `function`, interpreted at first and compiled when that is worth it.

    Compiled code checks no bounds: whoever calls this has validated the arguments.
    """
    return cast(Function, new_entry(function))


def heavy_entry_kernel(function: Function) -> Function:
    """Make an entry kernel that is too slow to interpret, and so is compiled at its first call."""
    return cast(Function, new_entry(function, is_heavy=True))
