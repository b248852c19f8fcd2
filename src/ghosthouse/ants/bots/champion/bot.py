"""The champion as a bot."""

from functools import cache

import numpy as np

from ghosthouse.ants.bots.champion.memory import Memory
from ghosthouse.ants.bots.champion.tuning import tuning_with
from ghosthouse.ants.bots.champion.turn import decide, observe
from ghosthouse.ants.bots.champion.workspace import Workspace
from ghosthouse.ants.bots.remembering import RememberingBot, orders_from
from ghosthouse.ants.maps.torus import coords
from ghosthouse.ants.rules.squares import col_of, row_of
from ghosthouse.ants.view import Order, View
from ghosthouse.jit import new_records


class Champion(RememberingBot[Memory]):
    """A bot for one game. Keywords switch its parts off, as in `Champion(learning=False)`."""

    def __init__(self, **parts: bool) -> None:
        self._tuning = tuning_with(parts)
        warm_up()

    def __call__(self, view: View) -> list[Order]:
        memory = self._look(view)
        decide(memory.records)
        ants = memory.records["ants"][0, : memory.work.ant_count]
        squares = np.column_stack((row_of(ants["square"]), col_of(ants["square"])))
        return orders_from(squares, ants["way"])

    def _new_memory(self, first: View) -> Memory:
        return Memory(first, self._tuning)


@cache
def warm_up() -> None:
    """Compile the kernels, or fetch them from the cache, before any clock runs."""
    workspaces, no_ants = new_records(Workspace), coords([], 3)
    observe(workspaces, no_ants, no_ants)
    decide(workspaces)
