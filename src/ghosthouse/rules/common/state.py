"""Both sides' moves, and how a ghost takes an order under any rules."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ghosthouse.jit import kernel
from ghosthouse.maze.steps import includes
from ghosthouse.rules.common.events import EXTRA_LIFE

Moves = NDArray[np.uint8]
"""A row for each frame: Pac-Man's stick, then an order or NO_MOVE for each ghost."""


class Steerable(Protocol):
    """A ghost's record."""

    choices: int
    plan: int


@kernel
def give_order(ghost: Steerable, way: int) -> bool:
    """Settle a ghost's open choice. An illegal order is ignored; the result says which it was."""
    if not includes(ghost.choices, way):
        return False
    ghost.plan = way
    ghost.choices = 0
    return True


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
