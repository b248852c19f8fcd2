"""What is kept of a game. These are stored, so a change to them is a change of format."""

from typing import NamedTuple

import msgspec

CRASHED, TIMEOUT, MEMORY, INVALID = "crashed", "timeout", "memory", "invalid"


class Showing(msgspec.Struct, omit_defaults=True):
    """How one bot did in one game."""

    score: float
    """For a ghost team, the score that it let Pac-Man make."""
    think_ms: float
    late_moves: int = 0
    fault: str | None = None
    cause: str | None = None


class Death(msgspec.Struct, array_like=True, frozen=True):
    maze: int
    """Which of the game's mazes."""
    col: int
    row: int


class Outcome(msgspec.Struct, omit_defaults=True):
    showings: list[Showing]
    """In the order of the fixture's bots."""
    ticks: int
    ending: str
    level: int = 0
    deaths: list[Death] = []


class Played(NamedTuple):
    outcome: Outcome
    replay: bytes
    """The file, compressed."""
    logs: list[str]
