"""The Memetix bot, and the steps of its turn."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ghosthouse.ants.bots.memetix.combat import mark_dangers
from ghosthouse.ants.bots.memetix.gravity import add_gravity
from ghosthouse.ants.bots.memetix.memory import Memory
from ghosthouse.ants.bots.memetix.moves import UNDECIDED, decide_move, sum_options
from ghosthouse.ants.bots.memetix.workspace import SAFE, Workspace, weights_from
from ghosthouse.ants.bots.remembering import RememberingBot, orders_from
from ghosthouse.ants.rules.squares import square_at
from ghosthouse.ants.view import Order, View
from ghosthouse.jit import Array, heavy_entry_kernel, kernel, new_records, widened


class Memetix(RememberingBot[Memory]):
    """A bot for one game. Keywords change its weights, as in `Memetix(mud=False, food=10)`."""

    def __init__(self, **weights: Any) -> None:
        self._weights = weights_from(weights)
        warm_up()

    def __call__(self, view: View) -> list[Order]:
        memory = self._look(view)
        order = np.argsort(evaluate(memory, is_everywhere=False), kind="stable")
        _decide(memory.records, order.astype(np.int64, copy=False))  # A browser's has 32 bits.
        ways = memory.grid("way_from")
        return orders_from(np.argwhere(ways != UNDECIDED), ways[ways != UNDECIDED])

    def _new_memory(self, first: View) -> Memory:
        return Memory(first, self._weights)


def evaluate(memory: Memory, *, is_everywhere: bool) -> NDArray[np.float64]:
    """Work out gravity and combat marks, and return the sum of each ant's move scores."""
    sums = np.zeros(memory.records["ant_count"][0])
    _evaluate(memory.records, is_everywhere, sums)
    return sums


@cache
def warm_up() -> None:
    """Compile the kernels, or fetch them from the cache, before any clock runs."""
    workspaces = new_records(Workspace)
    _evaluate(workspaces, False, np.zeros(0))
    _decide(workspaces, np.zeros(0, np.int64))


@heavy_entry_kernel
def _evaluate(workspaces: Array[Workspace], is_everywhere: bool, sums: NDArray[np.float64]) -> None:
    work = workspaces[0]
    _clear(work)
    add_gravity(work, is_everywhere)
    mark_dangers(work)
    sum_options(work, sums)


@heavy_entry_kernel
def _decide(workspaces: Array[Workspace], order: NDArray[np.int64]) -> None:
    work = workspaces[0]
    for place in range(len(order)):
        ant = widened(work.ants[order[place]])
        if work.way_from[ant] == UNDECIDED:
            decide_move(work, ant)


@kernel
def _clear(work: Workspace) -> None:
    work.stamp = 0
    for row in range(work.torus.rows):
        for col in range(work.torus.cols):
            square = square_at(row, col)
            work.gravity[square], work.marks[square], work.way_from[square] = 0, SAFE, UNDECIDED
            work.stamps[square] = work.friends[square] = 0
            work.is_threatened[square] = work.is_claimed[square] = False
