"""What Memetix remembers of each square, and of its colony."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ghosthouse.ants.bots.memetix import workspace
from ghosthouse.ants.bots.memetix.workspace import Weights
from ghosthouse.ants.rules.squares import as_grid, fill_disc, fill_torus, square_at
from ghosthouse.ants.view import ME, View, setup_of, sighting_of
from ghosthouse.jit import new_records, view
from ghosthouse.jit.rng import WORD_MASK, random_word

_REMEMBERED = ("content", "hill", "last_seen", "stood")


class Snapshot(NamedTuple):
    """A copy of all that a `Memory` keeps between turns."""

    grids: dict[str, NDArray[Any]]
    colony_sizes: list[int]


class Memory:
    """One game as one player has seen it, stored in the kernels' `Workspace`."""

    def __init__(self, first: View, weights: Weights) -> None:
        self._weights, self._shape = weights, (first.rows, first.cols)
        self._colony_sizes: list[int] = []
        self.records = new_records(workspace.Workspace)
        fill_torus(self.records["torus"], self._shape)
        fill_disc(self.records["attack"], first.attack_radius2, self._shape)
        for name in workspace.Pulls.__annotations__:
            self.records["pulls"][name] = getattr(weights, name)
        self._work = view(workspace.Workspace, self.records)

    def grid(self, field: str) -> NDArray[Any]:
        """One of the workspace's fields, indexed by row and column."""
        return as_grid(self.records[field][0], self._shape)

    def look(self, seen: View) -> None:
        """Take in a view. Food and hills are remembered while out of sight, but ants are not."""
        content, hill, news = self.grid("content"), self.grid("hill"), sighting_of(seen)
        self.grid("last_seen")[seen.visible] = seen.turn
        was_own = content == workspace.OWN_ANT
        content[seen.visible | was_own | (content == workspace.ENEMY_ANT)] = workspace.LAND
        content[seen.water] = workspace.WATER
        content[tuple(news.food.T)] = workspace.FOOD
        rows, cols, owners = news.ants.T
        content[rows, cols] = np.where(owners == ME, workspace.OWN_ANT, workspace.ENEMY_ANT)
        hill[seen.visible] = workspace.NO_HILL
        rows, cols, owners = news.hills.T
        hill[rows, cols] = np.where(owners == ME, workspace.OWN_HILL, workspace.ENEMY_HILL)

        is_own = content == workspace.OWN_ANT
        # The time belongs to the square: it goes on when one of our ants replaces another.
        self.grid("stood")[:] = np.where(is_own & was_own, self.grid("stood") + 1, 0)
        ants = square_at(*np.nonzero(is_own))
        self.records["ants"][0, : len(ants)], self._work.ant_count = ants, len(ants)
        self._colony_sizes = [*self._colony_sizes[-self._weights.growth_turns :], len(ants)]
        self._work.turn = seen.turn
        self._work.tie_seed = random_word(setup_of(seen).player_seed & WORD_MASK, seen.turn)
        self._work.accepts_trades = self._weights.trades and self._should_break_lines(seen)

    def snapshot(self) -> Snapshot:
        grids = {field: self.grid(field).copy() for field in _REMEMBERED}
        return Snapshot(grids, self._colony_sizes)

    def restore(self, snapshot: Snapshot) -> None:
        grids, self._colony_sizes = snapshot
        for field, grid in grids.items():
            self.grid(field)[:] = grid

    def _should_break_lines(self, seen: View) -> bool:
        """Whether to accept even trades: yes if the colony grows while many ants stand idle."""
        weights, sizes = self._weights, self._colony_sizes
        is_late = 100 * (seen.turns - seen.turn) < weights.late_percent * seen.turns
        enough = weights.late_idle_ants if is_late else weights.idle_ants
        return sizes[-1] > sizes[0] and int(np.count_nonzero(self.grid("stood"))) >= enough
