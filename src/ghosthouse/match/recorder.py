"""Recording a game as it is played."""

from collections.abc import Iterable

import numpy as np

from ghosthouse.arcade.calls import MOVE_COLUMNS
from ghosthouse.arcade.position import position_of
from ghosthouse.core.events import Events
from ghosthouse.core.geometry import NO_MOVE
from ghosthouse.game.arcade import Arcade, Move, move_code
from ghosthouse.match.moves import MAX_FRAMES
from ghosthouse.match.replay import (
    CHECK_FRAMES,
    Replay,
    extended_checksum,
    opening_checksum,
    result_of,
)

_NO_ORDERS = [NO_MOVE] * (MOVE_COLUMNS - 1)
_STRETCH_BYTES = CHECK_FRAMES * MOVE_COLUMNS


class Recorder:
    """Steps a game and keeps its moves. The game need not be at its beginning."""

    def __init__(self, game: Arcade) -> None:
        self.game = game
        is_fresh = game == Arcade._resume(game._settings, game.maze, None)
        self._start = None if is_fresh else position_of(game._state)
        self._moves = bytearray()
        self._checksums = [opening_checksum(game._settings, game.maze, self._start)]

    @property
    def frames(self) -> int:
        """How many frames have been recorded."""
        return len(self._moves) // MOVE_COLUMNS

    @property
    def is_finished(self) -> bool:
        """Whether the game is over, or as long as a replay can be."""
        return self.game.over or self.frames >= MAX_FRAMES

    def step(self, direction: Move = None, ghosts: Iterable[Move] | None = None) -> Events:
        """As `Arcade.step`."""
        if self.is_finished:
            return ()
        stick = move_code(direction)
        orders = _NO_ORDERS if ghosts is None else self.game._give_orders(ghosts)
        events = self.game.step(direction)
        self._moves.extend((stick, *orders))
        if len(self._moves) % _STRETCH_BYTES == 0:
            self._checksums.append(self._checksum())
        return events

    def replay(self) -> Replay:
        """The game so far."""
        game = self.game
        moves = np.frombuffer(self._moves.copy(), np.uint8).reshape(-1, MOVE_COLUMNS)
        checksums = [*self._checksums[1:], self._checksum()]
        result = result_of(game, self.frames)
        return Replay(game._settings, game.maze, self._start, moves, checksums, result)

    def _checksum(self) -> int:
        unchecked = self._moves[(len(self._checksums) - 1) * _STRETCH_BYTES :]
        return extended_checksum(self._checksums[-1], unchecked, self.game)
