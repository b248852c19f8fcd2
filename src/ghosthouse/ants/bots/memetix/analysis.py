"""What the overlay shows of Memetix's thinking."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ghosthouse.ants.bots.memetix.bot import evaluate
from ghosthouse.ants.bots.memetix.memory import Memory
from ghosthouse.ants.bots.memetix.workspace import DEATH, TRADE, weights_from
from ghosthouse.ants.maps.torus import Mask
from ghosthouse.ants.view import View


class Gravity(NamedTuple):
    """By square: the gravity, where an ant would die, and where it would kill and die."""

    gravity: NDArray[np.float64]
    deaths: Mask
    trades: Mask


def new_memory(first: View, options: dict[str, Any]) -> Memory:
    return Memory(first, weights_from(options))


def analyse(memory: Memory) -> Gravity:
    evaluate(memory, is_everywhere=True)
    marks = memory.grid("marks")
    return Gravity(memory.grid("gravity").copy(), marks == DEATH, marks == TRADE)
