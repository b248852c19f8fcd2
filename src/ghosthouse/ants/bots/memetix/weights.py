"""The numbers that Memetix plays by."""

import math
from dataclasses import dataclass, fields

from ghosthouse.base.errors import GhosthouseError, quoted, whole_number, yes_or_no

_MOST = 100_000


@dataclass(frozen=True, kw_only=True)
class Weights:
    """An attractor adds its weight / (steps + falloff_steps)^2 to the squares that it reaches."""

    # Second-hand, from one reader's notes on the author's table.
    enemy_hill: float = 16
    food: float = 8
    unexplored: float = 3
    own_hill: float = 3
    enemy_ant: float = 1

    # From the author's account.
    expiry_turns: int = 3
    alarm_steps: int = 4
    own_hill_ants: int = 4
    enemy_ant_ants: int = 4
    growth_turns: int = 10
    idle_ants: int = 32
    late_idle_ants: int = 16
    late_percent: int = 10

    # Ours, tuned by matches.
    expired: float = 0.05
    falloff_steps: int = 1
    enemy_hill_ants: int = 1000
    food_ants: int = 1

    mud: bool = True
    trades: bool = True
    pushing: bool = True

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if field.type is bool:
                yes_or_no(field.name, value)
            elif field.type is int:
                whole_number(field.name, value, 1, _MOST)
            elif not (
                type(value) is not bool
                and isinstance(value, int | float)
                and math.isfinite(value)
                and 0 <= value <= _MOST
            ):
                raise GhosthouseError(
                    f"{field.name} must be a number from 0 to {_MOST:,}, not {quoted(value)}."
                )
