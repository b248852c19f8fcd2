"""Threads that share out a batch's games.

Waking a thread takes about as long as stepping a few hundred games, so between rounds helpers spin
in compiled code for a moment before they sleep. Each member has its own share, which stays in its
core's cache, and then takes from the others'. So a round never waits for a helper that is asleep.
"""

import threading
import weakref
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ghosthouse.jit import atomics, kernel, widened
from ghosthouse.jit.atomics import Counters

LEADER = 0
"""The member that is the caller's own thread."""

_IDLE_SPINS = 2**17  # A few tenths of a millisecond
_PORTIONS_PER_SHARE = 16
_MOST_GAMES_PER_PORTION = 256

# Counters that different threads write are two cache lines apart.
_APART = 16
_MEMBERS, _PORTION_GAMES, _GAMES, _TASK, _HAS_FAILED = range(5)
_UNFINISHED_GAMES, _TALLY = _APART, _APART + 1
_FIRST_SHARE = 2 * _APART
_NEXT_GAME, _FIRST_GAME, _END_GAME = range(3)


class Crew:
    """Runs `work(task, member, counters, *arguments)`, a kernel made with the kernels below."""

    def __init__(self, work: Callable[..., int], games: int, arguments: Sequence[tuple[Any, ...]]):
        """There is a member for each set of arguments."""
        self._work, self._counters = work, _new_counters(games, len(arguments))
        self._own, *self._others = (
            (member, self._counters, *own) for member, own in enumerate(arguments)
        )
        self._helpers: list[_Helper] = []
        weakref.finalize(self, _dismiss, self._helpers)

    def run(self, task: int) -> int:
        """Do a task for every game, and return the sum of what was handed in."""
        if not self._others:
            return self._work(task, *self._own)
        try:
            if not (self._helpers and all(helper.is_ready() for helper in self._helpers)):
                self._hire()
            for helper in self._helpers:
                helper.wake()
            total = self._work(task, *self._own)
            for helper in self._helpers:
                if helper.error:
                    raise helper.error
        except BaseException:
            self.close()  # No helper may still be at work when the next round opens.
            raise
        return total

    def close(self) -> None:
        """End the threads. They start again if they are needed."""
        _dismiss(self._helpers)

    def _hire(self) -> None:
        self.close()
        self._counters[_HAS_FAILED] = False
        for arguments in self._others:
            self._helpers.append(_Helper(self._work, self._counters, arguments))
            self._helpers[-1].start()


class _Helper(threading.Thread):
    def __init__(self, work: Callable[..., int], counters: Counters, arguments: tuple[Any, ...]):
        super().__init__(name="ghosthouse-helper", daemon=True)
        self._work, self._counters, self._arguments = work, counters, arguments
        self._alarm = threading.Lock()
        self.is_dismissed = False
        self.error: Exception | None = None

    def is_ready(self) -> bool:
        """No thread survives a fork."""
        return self.is_alive() and not self.is_dismissed

    def wake(self) -> None:
        if self._alarm.locked():
            self._alarm.release()

    def run(self) -> None:
        try:
            while self._alarm.acquire() and not self.is_dismissed:
                self._work(0, *self._arguments)
        except Exception as error:
            self.error = error
            self._counters[_HAS_FAILED] = True


def _dismiss(helpers: list[_Helper]) -> None:
    for helper in helpers:
        helper.is_dismissed = True
        helper.wake()
    for helper in helpers:
        # The garbage collector runs on any thread.
        if helper.is_alive() and helper is not threading.current_thread():
            helper.join()
    helpers.clear()


def _new_counters(games: int, members: int) -> Counters:
    counters = np.zeros(_share(members), np.int64)
    portion = min(games // (members * _PORTIONS_PER_SHARE) + 1, _MOST_GAMES_PER_PORTION)
    counters[_MEMBERS], counters[_GAMES], counters[_PORTION_GAMES] = members, games, portion
    for member in range(members):
        share = counters[_share(member) :]
        share[_FIRST_GAME] = games * member // members
        share[_NEXT_GAME] = share[_END_GAME] = games * (member + 1) // members
    return counters


@kernel
def _share(member: int) -> int:
    return _FIRST_SHARE + member * _APART


@kernel
def open_round(counters: Counters, task: int) -> None:
    """For the leader."""
    counters[_TASK], counters[_TALLY], counters[_UNFINISHED_GAMES] = task, 0, counters[_GAMES]
    for member in range(counters[_MEMBERS]):
        share = _share(member)
        atomics.put(counters, share + _NEXT_GAME, counters[share + _FIRST_GAME])


@kernel
def take_portion(counters: Counters, member: int) -> tuple[int, int, int]:
    """The task, and the first and the end of some games to do it for.

    There are no games once the leader's round is over, or a helper has waited long enough.
    """
    spins = 0
    while spins < _IDLE_SPINS and not (member == LEADER and _is_round_over(counters)):
        for turn in range(member, member + counters[_MEMBERS]):
            first, end = _take_from(counters, _share(turn % counters[_MEMBERS]))
            if first < end:
                return widened(counters[_TASK]), first, end
        spins += member != LEADER
    return 0, 0, 0


@kernel
def _take_from(counters: Counters, share: int) -> tuple[int, int]:
    end, games = widened(counters[share + _END_GAME]), widened(counters[_PORTION_GAMES])
    if atomics.read(counters, share + _NEXT_GAME) >= end:
        return end, end
    first = atomics.add(counters, share + _NEXT_GAME, games)
    return first, min(first + games, end)


@kernel
def _is_round_over(counters: Counters) -> bool:
    has_failed = atomics.read(counters, _HAS_FAILED) != 0
    return has_failed or atomics.read(counters, _UNFINISHED_GAMES) == 0


@kernel
def hand_in(counters: Counters, games: int, amount: int) -> None:
    """Say that a portion is done, and add to the round's tally."""
    atomics.add(counters, _TALLY, amount)
    atomics.add(counters, _UNFINISHED_GAMES, -games)


@kernel
def tally(counters: Counters) -> int:
    return atomics.read(counters, _TALLY)
