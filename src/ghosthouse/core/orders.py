"""Both sides' moves, and how a ghost takes an order under any rules."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ghosthouse.core.ghosts import MAX_GHOSTS
from ghosthouse.core.kernel import kernel
from ghosthouse.core.steps import includes

STICK, FIRST_ORDER = 0, 1
MOVE_COLUMNS = FIRST_ORDER + MAX_GHOSTS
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
