"""What may vary from one game of Ants to another, and its limits."""

import hashlib
from enum import StrEnum
from typing import NamedTuple

import msgspec

from ghosthouse.base.errors import MAX_SEED, whole_number, yes_or_no

MAX_SIDE = 256
MIN_PLAYERS, MAX_PLAYERS = 2, 10
MAX_HILLS = 256
MAX_TURNS = 100_000
MAX_VIEW_RADIUS2 = 400
MAX_REACH_RADIUS2 = 25
MAX_MILLISECONDS = 3_600_000

TURNS, LOAD_MS, TURN_MS = 1000, 3000, 1000
VIEW_RADIUS2, ATTACK_RADIUS2, GATHER_RADIUS2 = 77, 5, 1


class Food(StrEnum):
    """Where new food appears."""

    SYMMETRIC = "symmetric"
    RANDOM = "random"
    NONE = "none"


class Status(StrEnum):
    """How a player has fared. The last three are ways to be dropped."""

    SURVIVED = "survived"
    ELIMINATED = "eliminated"
    TIMEOUT = "timeout"
    CRASHED = "crashed"
    INVALID = "invalid"


DROPPED = (Status.TIMEOUT, Status.CRASHED, Status.INVALID)


class Settings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The rules of one game. The defaults are the contest's."""

    seed: int = 0
    turns: int = TURNS
    food: Food = Food.SYMMETRIC
    view_radius2: int = VIEW_RADIUS2
    attack_radius2: int = ATTACK_RADIUS2
    gather_radius2: int = GATHER_RADIUS2
    load_ms: int = LOAD_MS
    turn_ms: int = TURN_MS
    strict: bool = False
    early_endings: bool = True

    def __post_init__(self) -> None:
        for name, (least, most) in _RANGES.items():
            number = whole_number(name, getattr(self, name), least, most)
            msgspec.structs.force_setattr(self, name, number)
        for name in ("strict", "early_endings"):
            msgspec.structs.force_setattr(self, name, yes_or_no(name, getattr(self, name)))

    @property
    def player_seed(self) -> int:
        """The seed that bots are told. It is hashed, so that they can't predict the food."""
        digest = hashlib.sha256(f"player seed {self.seed}".encode()).digest()
        return int.from_bytes(digest[:4], "big") >> 1  # Some contest bots read only 32 bits.


_RANGES = {
    "seed": (0, MAX_SEED),
    "turns": (1, MAX_TURNS),
    "view_radius2": (1, MAX_VIEW_RADIUS2),
    "attack_radius2": (0, MAX_REACH_RADIUS2),
    "gather_radius2": (0, MAX_REACH_RADIUS2),
    "load_ms": (1, MAX_MILLISECONDS),
    "turn_ms": (1, MAX_MILLISECONDS),
}


class Setup(NamedTuple):
    """What a bot is told before the first turn, in the order of the protocol."""

    load_ms: int
    turn_ms: int
    rows: int
    cols: int
    turns: int
    view_radius2: int
    attack_radius2: int
    gather_radius2: int
    player_seed: int

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, self.cols

    def checked(self) -> "Setup":
        """Return this setup if its sizes and radii are within our limits. Any times are allowed."""
        sides = {"rows": (1, MAX_SIDE), "cols": (1, MAX_SIDE)}
        radii = {name: span for name, span in _RANGES.items() if name.endswith("radius2")}
        for name, (least, most) in (sides | radii).items():
            whole_number(name, getattr(self, name), least, most)
        return self
