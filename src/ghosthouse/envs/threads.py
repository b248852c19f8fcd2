"""Sharing out a batch's games among threads. Kernels release the GIL, so they run side by side.

Waking a thread takes as long as stepping hundreds of games, so a pool that is handed every step
loses most of a second core (see docs/speed.md). Here a helper spins for a moment after a step,
before it goes back to the pool. Each thread starts on its own share, which stays in its core's
cache, and then takes from the others'. So a step never waits for a helper that is still waking.
"""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import numpy as np

from ghosthouse.jit import atomics, kernel, widened
from ghosthouse.jit.atomics import Counters

CALLER = 0
"""The number of the caller's own thread. The others are its helpers."""

_IDLE_SPINS = 2**17  # A few tenths of a millisecond
_PORTIONS_PER_SHARE = 16
_MOST_GAMES_PER_PORTION = 256

# The counters are a table, with rows long enough that two never share a cache line.
_ROW_LENGTH = 16
_SETTINGS, _PROGRESS, _FIRST_SHARE = range(3)  # Rows. Each thread's share has one.
_THREADS, _GAMES, _PORTION_GAMES, _TASK, _IS_STOPPED = range(5)  # In the settings
_UNFINISHED_GAMES, _TOTAL = range(2)  # In the progress
_FIRST_GAME, _NEXT_GAME, _END_GAME = range(3)  # In a share


class Threads:
    """Runs `work(task, thread, counters, arguments)`, which is made of the kernels below."""

    def __init__(self, work: Callable[..., int], games: int, arguments: Sequence[tuple[Any, ...]]):
        """Divide the games among the threads, of which there is one for each set of arguments."""
        self._work, self._counters = work, _new_counters(games, len(arguments))
        self._own, *self._others = ((n, self._counters, own) for n, own in enumerate(arguments))
        self._helpers: dict[int, Future[int]] = {}
        self._pools: dict[int, ThreadPoolExecutor] = {}
        """By process, because no thread survives a fork."""

    def run(self, task: int) -> int:
        """Do a task for every game, and return the sum of what was handed in."""
        if not self._others:
            return self._work(task, *self._own)
        try:
            self._wake_helpers()
            total = self._work(task, *self._own)
            if self._counters[_SETTINGS, _IS_STOPPED]:
                for helper in self._helpers.values():
                    helper.result()  # One of them has an error to raise.
        except BaseException:
            self.close()  # No helper may still be at work when the next task begins.
            raise
        return total

    def close(self) -> None:
        """End the threads. They start again if they are needed."""
        if pool := self._pools.pop(os.getpid(), None):
            self._counters[_SETTINGS, _IS_STOPPED] = True
            pool.shutdown()

    def _wake_helpers(self) -> None:
        if (pool := self._pools.get(os.getpid())) is None:
            pool = self._pools[os.getpid()] = ThreadPoolExecutor(len(self._others), "ghosthouse")
            self._helpers, self._counters[_SETTINGS, _IS_STOPPED] = {}, False
        for index, arguments in enumerate(self._others):
            if helper := self._helpers.get(index):
                if not helper.done():
                    continue
                helper.result()  # It may have failed since the last task.
            self._helpers[index] = pool.submit(self._help, arguments)

    def _help(self, arguments: tuple[Any, ...]) -> int:
        try:
            return self._work(0, *arguments)
        except BaseException:
            self._counters[_SETTINGS, _IS_STOPPED] = True
            raise


def _new_counters(games: int, threads: int) -> Counters:
    counters = np.zeros((_FIRST_SHARE + threads, _ROW_LENGTH), np.int64)
    portion = min(games // (threads * _PORTIONS_PER_SHARE) + 1, _MOST_GAMES_PER_PORTION)
    counters[_SETTINGS, [_THREADS, _GAMES, _PORTION_GAMES]] = threads, games, portion
    for thread, share in enumerate(counters[_FIRST_SHARE:]):
        share[_FIRST_GAME] = games * thread // threads
        share[_NEXT_GAME] = share[_END_GAME] = games * (thread + 1) // threads
    return counters


@kernel
def begin_task(counters: Counters, task: int) -> None:
    """Offer all the games to the threads. Only the caller's thread does this."""
    settings, progress = counters[_SETTINGS], counters[_PROGRESS]
    settings[_TASK], progress[_UNFINISHED_GAMES], progress[_TOTAL] = task, settings[_GAMES], 0
    for row in range(_FIRST_SHARE, len(counters)):
        atomics.put(counters[row], _NEXT_GAME, counters[row, _FIRST_GAME])


@kernel
def take_portion(counters: Counters, thread: int) -> tuple[int, int, int]:
    """Wait for some games, and return the task, the first game and the end.

    The caller's thread gets no games once all are finished, and a helper after waiting too long.
    """
    settings, spins = counters[_SETTINGS], 0
    while spins < _IDLE_SPINS and not atomics.read(settings, _IS_STOPPED):
        for turn in range(thread, thread + settings[_THREADS]):
            share = counters[_FIRST_SHARE + turn % settings[_THREADS]]
            if atomics.read(share, _NEXT_GAME) < share[_END_GAME]:
                first = atomics.add(share, _NEXT_GAME, settings[_PORTION_GAMES])
                end = widened(min(first + settings[_PORTION_GAMES], share[_END_GAME]))
                if first < end:
                    return widened(settings[_TASK]), first, end
        if thread != CALLER:
            spins += 1
        elif atomics.read(counters[_PROGRESS], _UNFINISHED_GAMES) == 0:
            break
    return 0, 0, 0


@kernel
def hand_in(counters: Counters, games: int, amount: int) -> None:
    """Say that some games are finished, and add to the task's total."""
    atomics.add(counters[_PROGRESS], _TOTAL, amount)
    atomics.add(counters[_PROGRESS], _UNFINISHED_GAMES, -games)


@kernel
def total(counters: Counters) -> int:
    return atomics.read(counters[_PROGRESS], _TOTAL)
