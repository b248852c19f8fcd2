"""Points, and the extra life."""

from ghosthouse.arcade.state import State
from ghosthouse.core.events import EXTRA_LIFE
from ghosthouse.core.kernel import kernel

DOT_POINTS = 10
ENERGIZER_POINTS = 50
GHOST_POINTS = (200, 400, 800, 1600)


@kernel
def award(state: State, event: int, points: int) -> None:
    """Score an event. A game has one extra life."""
    state.events |= event
    state.score += points
    if 0 < state.extra_life_score <= state.score:
        state.extra_life_score = 0
        state.lives += 1
        state.events |= EXTRA_LIFE
