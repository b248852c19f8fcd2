"""What things are worth under any rules, and the extra life."""

from typing import Protocol

from ghosthouse.core.events import EXTRA_LIFE
from ghosthouse.core.kernel import kernel

DOT_POINTS = 10
ENERGIZER_POINTS = 50
GHOST_POINTS = (200, 400, 800, 1600)


class Scored(Protocol):
    """A game's state."""

    score: int
    extra_life_score: int
    lives: int
    events: int


@kernel
def award_extra_life(state: Scored) -> None:
    """A game has one."""
    if 0 < state.extra_life_score <= state.score:
        state.extra_life_score = 0
        state.lives += 1
        state.events |= EXTRA_LIFE
