"""When to interpret an entry kernel, when to load it from the cache, and when to compile it."""

import math
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

PATIENCE_SECONDS = 3.0
"""How long a program interprets before it compiles. Compiling takes a few times as long."""


def _is_set(variable: str) -> bool:
    return os.environ.get(variable, "0") not in ("", "0")


IS_COMPILER_OFF = _is_set("NUMBA_DISABLE_JIT")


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


_usual = Policy(0 if _is_set("GHOSTHOUSE_ALWAYS_COMPILE") else PATIENCE_SECONDS)
_current = ContextVar("policy", default=_usual)
current_policy = _current.get


def end_patience() -> None:
    """From now on, compile each entry kernel at its first call."""
    _usual.seconds_left = 0


@contextmanager
def using_patience() -> Iterator[None]:
    """Count some work as time spent for want of compiled code. It may be nested."""
    policy = current_policy()
    seconds_left, started = policy.seconds_left, time.thread_time()
    yield
    policy.seconds_left = min(policy.seconds_left, seconds_left - (time.thread_time() - started))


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
