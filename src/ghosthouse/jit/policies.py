"""When to interpret an entry kernel, when to load it from the cache, and when to compile it."""

import math
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

PATIENCE_SECONDS = 3.0
"""How long a program interprets before it compiles. Compiling takes a few times as long."""

IS_COMPILER_OFF = os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0")


class NotCachedError(Exception):
    """A kernel would have to be compiled, and the policy forbids that."""


@dataclass
class Policy:
    """What a call does with an entry kernel that is not running compiled yet."""

    seconds_left: float = 0
    """The processor time that may yet be spent on interpreting."""
    prefers_cache: bool = True
    """Whether to load what is cached even while there is time left. The first load takes 1 s."""
    may_compile: bool = True

    @property
    def is_patient(self) -> bool:
        return self.seconds_left > 0


_usual = Policy(0 if os.environ.get("GHOSTHOUSE_ALWAYS_COMPILE") else PATIENCE_SECONDS)
_current = ContextVar("policy", default=_usual)
current_policy = _current.get


def end_patience() -> None:
    """From now on, compile each entry kernel at its first call."""
    _usual.seconds_left = 0


@contextmanager
def following(policy: Policy) -> Iterator[None]:
    """Follow another policy for a while, on this thread alone."""
    former = _current.set(policy)
    try:
        yield
    finally:
        _current.reset(former)


@contextmanager
def no_interpreting() -> Iterator[None]:
    """Load or compile each entry kernel that is called meanwhile. Use it before a clock starts."""
    with following(Policy(may_compile=current_policy().may_compile)):
        yield


@contextmanager
def no_waiting() -> Iterator[None]:
    """Interpret each entry kernel until another thread has loaded it."""
    with following(Policy(math.inf, prefers_cache=False)):
        yield
