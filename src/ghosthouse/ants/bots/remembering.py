"""What Memetix and the champion share: a memory that is built from a player's views alone."""

from abc import ABC, abstractmethod
from typing import Any, Generic, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from ghosthouse.ants.maps.torus import DIRECTIONS, Coords
from ghosthouse.ants.view import Order, View, setup_of
from ghosthouse.base.errors import GhosthouseError, quoted


class AnyMemory(Protocol):
    def look(self, seen: View) -> None: ...
    def snapshot(self) -> Any: ...
    def restore(self, snapshot: Any) -> None: ...


Kept = TypeVar("Kept", bound=AnyMemory)


class RememberingBot(ABC, Generic[Kept]):
    """A bot for one game at a time. A view that does not follow the last starts a new one."""

    _memory: Kept | None = None
    _last: View | None = None

    @abstractmethod
    def _new_memory(self, first: View) -> Kept: ...

    def _look(self, view: View) -> Kept:
        if not isinstance(view, View):
            name = type(self).__name__
            raise GhosthouseError(f"{name} plays from game.view(player), not {quoted(view)}.")
        last, self._last = self._last, view
        follows = last and setup_of(last) == setup_of(view) and last.turn < view.turn
        if not (self._memory and follows):
            self._memory = self._new_memory(view)
        self._memory.look(view)
        return self._memory


def orders_from(squares: Coords, ways: NDArray[np.integer]) -> list[Order]:
    """The orders for ants on these squares. A way that is no direction is no order."""
    return [
        Order(row, col, DIRECTIONS[way])
        for (row, col), way in zip(squares.tolist(), ways.tolist(), strict=True)
        if 0 <= way < len(DIRECTIONS)
    ]
