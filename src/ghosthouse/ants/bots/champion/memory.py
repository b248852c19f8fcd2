"""What the champion remembers from turn to turn, and what it infers of the unseen land."""

from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ghosthouse.ants.bots.champion import land
from ghosthouse.ants.bots.champion.habits import first_odds
from ghosthouse.ants.bots.champion.symmetry import ORIENTATIONS, Evidence, moved, symmetries
from ghosthouse.ants.bots.champion.turn import observe
from ghosthouse.ants.bots.champion.workspace import WALKS, Workspace
from ghosthouse.ants.maps.symmetry import Transform
from ghosthouse.ants.maps.torus import STEPS, Mask
from ghosthouse.ants.rules.squares import as_grid, fill_disc, fill_torus, square_at
from ghosthouse.ants.view import ME, View, setup_of, sighting_of
from ghosthouse.jit import RecordArray, new_records, view
from ghosthouse.jit.rng import WORD_MASK, random_word, seed_dice

_REMEMBERED = ("last_seen", "is_water", "has_food", "hill", "hill_ever_seen", "never_had_hill")
_PEACEFUL_TURNS = 100
"""Few hills are razed so early. A razed hill looks like any other land."""
_INFERENCE_TURNS = 2 * len(ORIENTATIONS)
_HELD_TURNS, _EVEN_SHARE = 20, 0.55
"""Land is ours if it was seen in so many turns. Equals each see a little over half."""


class Snapshot(NamedTuple):
    """A copy of all that a `Memory` keeps between turns."""

    grids: dict[str, NDArray[Any]]
    enemies: RecordArray
    habits: RecordArray
    symmetries: dict[Transform, list[Transform]]


class Memory:
    """One game as one player has seen it, stored in the kernels' `Workspace`."""

    def __init__(self, first: View, tuning: dict[str, float]) -> None:
        self.shape = first.rows, first.cols
        self.records = new_records(Workspace)
        self.work = view(Workspace, self.records)
        self._symmetries: dict[Transform, list[Transform]] = {}
        for name, value in tuning.items():
            self.records["tuning"][name] = value
        self.records["habits"]["of"]["odds"] = first_odds()
        for walk in WALKS:
            self.records[walk]["steps"] = land.FAR
        self._lay_out_land(first)

    def grid(self, field: str) -> NDArray[Any]:
        """One of the land's fields, indexed by row and column."""
        return as_grid(self.records["land"][field][0], self.shape)

    def look(self, seen: View) -> None:
        """Take in a view. Food and hills are remembered until they are seen to be gone."""
        news, visible, work = sighting_of(seen), seen.visible, self.work
        work.land.turn = self.grid("last_seen")[visible] = seen.turn
        self.grid("is_water")[visible] = seen.water[visible]
        self.grid("has_food")[visible] = False
        self.grid("has_food")[tuple(news.food.T)] = True
        rows, cols, owners = news.hills.T
        self.grid("hill")[visible] = land.NO_HILL
        for field in "hill", "hill_ever_seen":
            self.grid(field)[rows, cols] = np.where(owners == ME, land.OWN_HILL, land.ENEMY_HILL)
        if seen.turn <= _PEACEFUL_TURNS:
            self.grid("never_had_hill")[visible] = (
                self.grid("hill_ever_seen")[visible] == land.NO_HILL
            )
        if work.tuning.uses_symmetry and not (is_seen := self.ever_seen()).all():
            self._infer(seen, is_seen)
        work.lead = self._lead()
        seed_dice(work.dice, random_word(setup_of(seen).player_seed & WORD_MASK, seen.turn))
        observe(
            self.records, *(np.array(ants, np.int64, order="C") for ants in (news.ants, news.dead))
        )

    def ever_seen(self) -> Mask:
        return np.asarray(self.grid("last_seen") != land.NEVER)

    def snapshot(self) -> Snapshot:
        grids = {field: self.grid(field).copy() for field in _REMEMBERED}
        enemies = self.records["enemies"][0, : self.work.enemy_count].copy()
        return Snapshot(grids, enemies, self.records["habits"].copy(), self._symmetries.copy())

    def restore(self, snapshot: Snapshot) -> None:
        for field, grid in snapshot.grids.items():
            self.grid(field)[:] = grid
        self.work.enemy_count = len(snapshot.enemies)
        self.records["enemies"][0, : len(snapshot.enemies)] = snapshot.enemies
        self.records["habits"] = snapshot.habits
        self._symmetries = snapshot.symmetries.copy()

    def _lay_out_land(self, first: View) -> None:
        record = self.records["land"]
        fill_torus(record["torus"], self.shape)
        fill_disc(record["attack"], first.attack_radius2, self.shape)
        squares = square_at(*np.indices(self.shape))
        beyond = [np.roll(squares, (-down, -right), (0, 1)) for down, right in STEPS.values()]
        record["neighbours"].reshape(-1, land.OPTIONS)[squares] = np.dstack([*beyond, squares])
        self.grid("last_seen")[:] = land.NEVER

    def _infer(self, seen: View, is_seen: Mask) -> None:
        """Try one orientation a turn, so that no turn is slow. Then use what has been found."""
        step, hills = seen.turn % _INFERENCE_TURNS, self.grid("hill_ever_seen")
        if step < len(ORIENTATIONS):
            own, foreign = hills == land.OWN_HILL, hills == land.ENEMY_HILL
            known = Evidence(is_seen, seen.water, own, foreign, self.grid("never_had_hill") != 0)
            self._symmetries[ORIENTATIONS[step]] = symmetries(ORIENTATIONS[step], known)
        elif step == len(ORIENTATIONS):
            self._fill_in(~is_seen, seen.water.copy(), hills != land.NO_HILL)

    def _fill_in(self, is_unseen: Mask, water: Mask, hills: Mask) -> None:
        """Copy the water and the hills that have been seen into the land that has not."""
        for transform in 2 * [*chain(*self._symmetries.values())]:  # Twice, for images of images.
            water |= moved(water, transform) & is_unseen
            hills |= moved(hills, transform) & is_unseen
        self.grid("is_water")[:] = water
        self.grid("hill")[is_unseen] = np.where(hills, land.ENEMY_HILL, land.NO_HILL)[is_unseen]

    def _lead(self) -> float:
        """From 0, if we hold no more than an even share of the land, to nearly 1 for all of it."""
        is_land = self.grid("is_water") == 0
        is_held = self.grid("last_seen") > self.work.land.turn - _HELD_TURNS
        share = float(is_held[is_land].mean())
        return max(0.0, 2 * (share - _EVEN_SHARE))
