"""Scoring."""

from ghosthouse.arcade.state import State
from ghosthouse.core.kernel import kernel
from ghosthouse.core.points import award_extra_life


@kernel
def award(state: State, event: int, points: int) -> None:
    """Score an event."""
    state.events |= event
    state.score += points
    award_extra_life(state)
