"""Random access to the turns of a replay, through NumPy arrays."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ghosthouse.ants.maps.map import water_in
from ghosthouse.ants.maps.torus import DIRECTIONS, STEPS, Coords, Mask, coords, covered, disc
from ghosthouse.ants.replays.replay import STAYED, Replay, value_at
from ghosthouse.ants.settings import MAX_TURNS, Setup
from ghosthouse.ants.view import ME, Sighting, View

STAY = len(DIRECTIONS)
WAY_STEPS = np.array([*STEPS.values(), (0, 0)], np.int8)

_WAYS = bytes.maketrans((DIRECTIONS + STAYED).encode(), bytes(range(STAY + 1)))
_NEVER = MAX_TURNS + 1


class BoardState(NamedTuple):
    """The board after a turn."""

    ants: Coords
    ways: NDArray[np.uint8]
    """What each of those ants does next."""
    dead: Coords
    food: Coords
    hills: Coords
    razed: Coords


class Timeline:
    def __init__(self, replay: Replay) -> None:
        data, self.replay, self.last_turn = replay.replaydata, replay, replay.last_turn
        self.water = water_in(data.map.data)
        self.shape = (data.map.rows, data.map.cols)
        lives = coords(((ant.born, ant.end, ant.owner, len(ant.moves)) for ant in data.ants), 4)
        self._born, self._end, self._owners, move_counts = lives.T
        self._lengths = move_counts + 1
        self._firsts = np.cumsum(self._lengths) - self._lengths
        moves = "".join(ant.moves + STAYED for ant in data.ants)
        self._ways = np.frombuffer(moves.encode().translate(_WAYS), np.uint8)
        self._places = self._walk(coords(((ant.row, ant.col) for ant in data.ants), 2))
        self._food = coords(((food.row, food.col, food.born, food.end) for food in data.food), 4)
        self._hills = coords(((hill.row, hill.col, hill.owner, hill.end) for hill in data.hills), 4)
        self._first_seen: dict[int, NDArray[np.int64]] = {}

    def at(self, turn: int) -> BoardState:
        is_alive = (self._born <= turn) & (turn < self._end)
        _, _, born, end = self._food.T
        is_standing = turn < self._hills[:, -1]
        return BoardState(
            ants=self._ants(is_alive, turn),
            ways=self._ways[self._indexes(is_alive, turn)],
            dead=self._ants(self._end == turn, turn),
            food=self._food[(born <= turn) & (turn < end), :2],
            hills=self._hills[is_standing, :-1],
            razed=self._hills[~is_standing, :-1],
        )

    @cached_property
    def ant_counts(self) -> NDArray[np.int64]:
        """The number of live ants, by player and turn."""
        changes = np.zeros((self.replay.replaydata.players, self.last_turn + 2), np.int64)
        np.add.at(changes, (self._owners, self._born), 1)
        np.add.at(changes, (self._owners, np.minimum(self._end, self.last_turn + 1)), -1)
        return np.cumsum(changes[:, :-1], axis=1)

    @cached_property
    def scores(self) -> NDArray[np.int64]:
        """The scores by player and turn. The last turn's include any bonus."""
        data, turns = self.replay.replaydata, range(self.last_turn + 1)
        scores = np.array([[value_at(each, turn) for turn in turns] for each in data.scores])
        scores[:, -1] = self.replay.score or scores[:, -1] + (data.bonus or 0)
        return scores

    def sight(self, state: BoardState, player: int) -> Mask:
        own = state.ants[state.ants[:, -1] == player]
        return covered(own, self.replay.replaydata.viewradius2, self.shape)

    def first_seen(self, player: int) -> NDArray[np.int64]:
        """For each square, the turn after which the player first saw it."""
        if player not in self._first_seen:
            first_trodden = np.full(self.shape, _NEVER)
            for ant in np.flatnonzero(self._owners == player):
                turns_alive = min(self._end[ant] - self._born[ant], self._lengths[ant])
                rows, cols = self._places[self._firsts[ant] :][:turns_alive].T
                np.minimum.at(first_trodden, (rows, cols), self._born[ant] + np.arange(len(rows)))
            first_seen = first_trodden.copy()
            for offset in disc(self.replay.replaydata.viewradius2, self.shape):
                np.minimum(first_seen, np.roll(first_trodden, offset, (0, 1)), out=first_seen)
            self._first_seen[player] = first_seen
        return self._first_seen[player]

    def view(self, turn: int, player: int) -> View:
        """What a player saw after a turn, except that its enemies are numbered by their seats."""
        state, data = self.at(turn), self.replay.replaydata
        sight, first_seen = self.sight(state, player), self.first_seen(player)

        def shown(things: Coords, is_told: Mask | bool = False) -> Coords:
            things = things[sight[things[:, 0], things[:, 1]] | is_told]
            things[:, 2:] = (things[:, 2:] - player + ME) % data.players
            return things[np.lexsort(things.T[::-1])]

        hills, ants, food = map(shown, (state.hills, state.ants, state.food))
        dead = shown(state.dead, state.dead[:, -1] == player)
        sighting = Sighting(np.argwhere(self.water & (first_seen == turn)), hills, ants, food, dead)
        radii = (data.viewradius2, data.attackradius2, data.spawnradius2)
        times = (data.loadtime, data.turntime)
        setup = Setup(*times, *self.shape, data.turns, *radii, data.player_seed)
        return View(setup, turn + 1, sighting, self.water & (first_seen <= turn))

    def _walk(self, birthplaces: Coords) -> NDArray[np.uint8]:
        """Where each ant is before each of its moves."""
        places = np.zeros((len(self._ways), 2), np.uint8)
        for first, length, start in zip(self._firsts, self._lengths, birthplaces, strict=True):
            steps = WAY_STEPS[self._ways[first : first + length]]
            places[first : first + length] = (start + steps.cumsum(0) - steps) % self.shape
        return places

    def _indexes(self, chosen: Mask, turn: int) -> NDArray[np.int64]:
        return np.asarray(self._firsts[chosen] + turn - self._born[chosen])

    def _ants(self, chosen: Mask, turn: int) -> Coords:
        return np.column_stack((self._places[self._indexes(chosen, turn)], self._owners[chosen]))
