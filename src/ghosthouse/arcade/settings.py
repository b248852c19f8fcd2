"""The choices that are made before a game. Importing this compiles nothing."""

import msgspec

from ghosthouse.core.errors import whole_number, yes_or_no

MAX_START_LEVEL = 256
MAX_LIVES = 99
MAX_SEED = 2**63 - 1
MAX_EXTRA_LIFE_SCORE = 10_000_000


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An arcade game's settings, checked. `Arcade` describes them."""

    level: int = 1
    seed: int = 0
    lives: int = 3
    extra_life: int | None = 10_000
    hard: bool = False
    overflow_bug: bool = True

    def __post_init__(self) -> None:
        extra_life = self.extra_life
        if extra_life is not None:
            extra_life = whole_number("extra_life", extra_life, 0, MAX_EXTRA_LIFE_SCORE) or None
        checked = {
            "level": whole_number("level", self.level, 1, MAX_START_LEVEL),
            "seed": whole_number("seed", self.seed, 0, MAX_SEED),
            "lives": whole_number("lives", self.lives, 1, MAX_LIVES),
            "extra_life": extra_life,
            "hard": yes_or_no("hard", self.hard),
            "overflow_bug": yes_or_no("overflow_bug", self.overflow_bug),
        }
        # NumPy's integers are welcome, and are stored as Python's.
        for name, value in checked.items():
            msgspec.structs.force_setattr(self, name, value)
