"""What the kernels of the environments keep beside each game's state."""

from ctypes import c_int8, c_int64, c_uint8, c_uint32
from typing import Annotated

from ghosthouse.bots.mind import Habits
from ghosthouse.core.events import Event
from ghosthouse.core.geometry import NO_MOVE
from ghosthouse.core.orders import MOVE_COLUMNS
from ghosthouse.core.pointers import Link
from ghosthouse.core.records import Array, Flag, Int, Record
from ghosthouse.core.rng import Dice

FEATURES, GRID, GRAYSCALE, RGB = range(4)
UNTIL_DECISION = 0
MOVES = NO_MOVE + 1
NOBODY, PACMAN_BOT, GHOSTS_BOT = range(3)

Wide = Annotated[int, c_int64]


class Config(Record):
    """The options, as all the games of a batch share them."""

    obs_type: Int
    frameskip: Int
    sticky_below: Wide
    """A random word under this repeats the previous action."""
    ends_with_life: Flag
    max_frames: Int
    max_steps: Wide
    opponent: Int
    think_address: Wide
    pacman_learns: Flag
    ghosts_learn: Flag
    has_changing_maze: Flag
    has_own_stages: Flag
    width: Int
    height: Int


class Stage(Record):
    """The mazes of an episode: for the rules, for the opponent, and for observations."""

    boards: Link
    graphs: Link
    sceneries: Link


class Episode(Record):
    stream: Annotated[int, c_uint32]
    number: Wide
    """How many have been started since the stream was seeded."""
    steps: Wide
    is_done: Flag
    sticky_dice: Dice
    held: Annotated[Array[int], c_uint8 * MOVE_COLUMNS]
    habits: Habits


class Report(Record):
    """What goes in `info`."""

    score: Wide
    lives: Wide
    level: Wide
    frame: Wide
    events: Annotated[Array[int], c_int64 * len(Event)]
    masks: Annotated[Array[int], c_int8 * (MOVE_COLUMNS * MOVES)]
