"""Memetix's view of one player's position at any turn of a replay, for the overlay."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ghosthouse.ants.bots.catalogue import MEMETIX, options_in
from ghosthouse.ants.bots.memetix.bot import evaluate
from ghosthouse.ants.bots.memetix.memory import Memory, Snapshot
from ghosthouse.ants.bots.memetix.workspace import DEATH, TRADE, Weights, weights_from
from ghosthouse.ants.maps.torus import Mask
from ghosthouse.ants.replays.timeline import STAY, Timeline
from ghosthouse.base.errors import GhosthouseError

_MOST_SNAPSHOTS = 200
_LEAST_TURNS_APART = 10


class Analysis(NamedTuple):
    """By square: the gravity, where an ant would die, and where it would kill and die."""

    gravity: NDArray[np.float64]
    deaths: Mask
    trades: Mask


class ReplayAnalyser:
    """Rebuilds Memetix's memory for any player of a replay, from what it saw and how it moved."""

    def __init__(self, timeline: Timeline, player: int) -> None:
        self._timeline, self._player = timeline, player
        self._memory = Memory(timeline.view(0, player), _weights(timeline.replay.names[player]))
        self._turns_apart = max(_LEAST_TURNS_APART, timeline.last_turn // _MOST_SNAPSHOTS)
        self._snapshots: list[Snapshot] = [self._memory.snapshot()]
        self._next_turn = 0

    def analysis(self, turn: int) -> Analysis:
        """The analysis behind the moves that follow a turn."""
        nearest = min(turn // self._turns_apart, len(self._snapshots) - 1)
        if not nearest * self._turns_apart <= self._next_turn <= turn:
            self._memory.restore(self._snapshots[nearest])
            self._next_turn = nearest * self._turns_apart
        while self._next_turn < turn:
            self._look()
            self._move_on()
        self._look()
        evaluate(self._memory, is_everywhere=True)
        marks = self._memory.grid("marks")
        analysis = Analysis(self._memory.grid("gravity").copy(), marks == DEATH, marks == TRADE)
        self._move_on()
        return analysis

    def _look(self) -> None:
        self._memory.look(self._timeline.view(self._next_turn, self._player))

    def _move_on(self) -> None:
        state = self._timeline.at(self._next_turn)
        self._memory.note_moves(state.ants[state.ways != STAY])
        self._next_turn += 1
        if self._next_turn == len(self._snapshots) * self._turns_apart:
            self._snapshots.append(self._memory.snapshot())


def _weights(name: str) -> Weights:
    """The weights given in a player's name, or the defaults if it is not Memetix."""
    try:
        return weights_from(options_in(name) if name.startswith(f"{MEMETIX}:") else {})
    except GhosthouseError:
        return Weights()
