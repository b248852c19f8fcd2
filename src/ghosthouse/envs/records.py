"""What the kernels of the environments keep beside each game's state."""

from ctypes import c_int8, c_int64, c_uint8, c_uint32
from typing import Annotated

from ghosthouse.base.geometry import NO_MOVE
from ghosthouse.bots.common.workspace import BotMemory
from ghosthouse.jit import Array, Flag, Int, Link, Long, Record
from ghosthouse.jit.rng import Dice
from ghosthouse.rules.common import MOVE_COLUMNS
from ghosthouse.rules.common.events import Event

FEATURES, GRID, GRAYSCALE, RGB = range(4)
UNTIL_DECISION = 0
MOVES = NO_MOVE + 1
NOBODY, PACMAN_BOT, GHOSTS_BOT = range(3)


class Config(Record):
    """The options, as all the games of a batch share them."""

    obs_type: Int
    frameskip: Int
    sticky_below: Long
    """A random word under this repeats the previous action."""
    ends_with_life: Flag
    max_frames: Int
    max_steps: Long
    opponent: Int
    think_address: Long
    pacman_learns: Flag
    ghosts_learn: Flag
    has_changing_maze: Flag
    has_own_mazes: Flag
    width: Int
    height: Int


class MazeLinks(Record):
    """The mazes of an episode: for the rules, for the opponent, and for observations."""

    mazes: Link
    graphs: Link
    all_tables: Link


class Episode(Record):
    stream: Annotated[int, c_uint32]
    number: Long
    """How many have been started since the stream was seeded."""
    steps: Long
    is_done: Flag
    sticky_dice: Dice
    held: Annotated[Array[int], c_uint8 * MOVE_COLUMNS]
    memory: BotMemory


class Report(Record):
    """What goes in `info`."""

    score: Long
    lives: Long
    level: Long
    frame: Long
    events: Annotated[Array[int], c_int64 * len(Event)]
    masks: Annotated[Array[int], c_int8 * (MOVE_COLUMNS * MOVES)]
