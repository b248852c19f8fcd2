"""What Memetix or the champion thinks of one player's position, at any turn of a replay."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, TypeVar

from ghosthouse.ants.bots.catalogue import CHAMPION, MEMETIX, options_in
from ghosthouse.ants.bots.champion import analysis as champion
from ghosthouse.ants.bots.memetix import analysis as memetix
from ghosthouse.ants.bots.remembering import Kept
from ghosthouse.ants.replays.timeline import Timeline
from ghosthouse.ants.view import View
from ghosthouse.base.errors import GhosthouseError

_MOST_SNAPSHOTS = 200
_LEAST_TURNS_APART = 10

Analysis = memetix.Gravity | champion.Plans
Shown = TypeVar("Shown", covariant=True)


class ReplayAnalyser(Generic[Kept, Shown]):
    """Rebuilds a bot's memory from what a player saw, and keeps snapshots to go back to."""

    def __init__(
        self, timeline: Timeline, player: int, memory: Kept, analyse: Callable[[Kept], Shown]
    ) -> None:
        self._timeline, self._player = timeline, player
        self._memory, self._analyse = memory, analyse
        self._turns_apart = max(_LEAST_TURNS_APART, timeline.last_turn // _MOST_SNAPSHOTS)
        self._snapshots = [memory.snapshot()]
        self._next_turn = 0

    def analysis(self, turn: int) -> Shown:
        """The analysis behind the moves that follow a turn."""
        nearest = min(turn // self._turns_apart, len(self._snapshots) - 1)
        if not nearest * self._turns_apart <= self._next_turn <= turn:
            self._memory.restore(self._snapshots[nearest])
            self._next_turn = nearest * self._turns_apart
        while self._next_turn <= turn:
            self._memory.look(self._timeline.view(self._next_turn, self._player))
            self._next_turn += 1
            if self._next_turn == len(self._snapshots) * self._turns_apart:
                self._snapshots.append(self._memory.snapshot())
        return self._analyse(self._memory)


def analyser_for(timeline: Timeline, player: int) -> ReplayAnalyser[Any, Analysis]:
    """The champion analyses its own games, and Memetix those of every other bot."""
    name, first = timeline.replay.names[player].lower(), timeline.view(0, player)
    if CHAMPION in name:
        plans = _memory_for(name, first, champion.new_memory)
        return ReplayAnalyser(timeline, player, plans, champion.analyse)
    gravity = _memory_for(name, first, memetix.new_memory)
    return ReplayAnalyser(timeline, player, gravity, memetix.analyse)


def _memory_for(name: str, first: View, make: Callable[[View, dict[str, Any]], Kept]) -> Kept:
    """A new memory, with the options that the bot's name gives."""
    if name.startswith((f"{CHAMPION}:", f"{MEMETIX}:")):
        with suppress(GhosthouseError):  # A name in a file can be anything.
            return make(first, options_in(name))
    return make(first, {})
