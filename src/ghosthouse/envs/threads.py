"""Sharing out a batch's games among threads. Kernels release the GIL, so they run side by side."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import pairwise
from typing import Any

_HEAD_START_GAMES = 96
"""The caller's thread steps about so many games while the others are waking up."""


class Threads:
    """Runs `work(task, first, end, *arguments)` on a share of the games in each thread."""

    def __init__(self, work: Callable[..., int], games: int, arguments: Sequence[tuple[Any, ...]]):
        """There is a thread for each set of arguments. The caller's own is one of them."""
        count, head_start = len(arguments), min(_HEAD_START_GAMES, games // 8)
        ends = [head_start + (games - head_start) * (share + 1) // count for share in range(count)]
        shares = zip(pairwise([0, *ends]), arguments, strict=True)
        self._own, *self._others = ((*share, *own) for share, own in shares)
        self._work = work
        self._pools: dict[int, ThreadPoolExecutor] = {}
        """By process, because no thread survives a fork."""

    def run(self, task: int) -> int:
        """Do a task for every game, and return the sum of the results."""
        if not self._others:
            return self._work(task, *self._own)
        if (pool := self._pools.get(os.getpid())) is None:
            pool = self._pools[os.getpid()] = ThreadPoolExecutor(len(self._others), "ghosthouse")
        others = [pool.submit(self._work, task, *share) for share in self._others]
        try:
            return self._work(task, *self._own) + sum(other.result() for other in others)
        except BaseException:
            wait(others)  # No thread may still be at work when the next task begins.
            raise

    def close(self) -> None:
        """End the threads. They start again if they are needed."""
        if pool := self._pools.pop(os.getpid(), None):
            pool.shutdown()
