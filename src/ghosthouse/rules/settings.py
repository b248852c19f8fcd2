"""The choices that are made before a game. Importing this compiles nothing."""

from enum import StrEnum

import msgspec

from ghosthouse.base.errors import MAX_SEED, GhosthouseError, one_of, whole_number, yes_or_no

MAX_START_LEVEL = 256
MAX_START_LEVEL_2011 = 16
MAX_LIVES = 99
MAX_EXTRA_LIFE_SCORE = 10_000_000


class Rules(StrEnum):
    """The rule sets."""

    ARCADE = "arcade"
    VERSUS = "versus"
    VERSUS_2012 = "versus-2012"

    @property
    def max_start_level(self) -> int:
        return MAX_START_LEVEL_2011 if self == Rules.VERSUS else MAX_START_LEVEL


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A game's settings, checked. `Arcade` and `Versus` describe them."""

    rules: Rules = Rules.ARCADE
    level: int = 1
    seed: int = 0
    lives: int = 3
    extra_life: int | None = 10_000
    hard: bool = False
    overflow_bug: bool = True
    endless: bool = False

    def __post_init__(self) -> None:
        rules, extra_life = Rules(one_of("rules", self.rules, list(Rules))), self.extra_life
        if extra_life is not None:
            extra_life = whole_number("extra_life", extra_life, 0, MAX_EXTRA_LIFE_SCORE) or None
        checked = {
            "rules": rules,
            "level": whole_number("level", self.level, 1, rules.max_start_level),
            "seed": whole_number("seed", self.seed, 0, MAX_SEED),
            "lives": whole_number("lives", self.lives, 1, MAX_LIVES),
            "extra_life": extra_life,
            "hard": yes_or_no("hard", self.hard),
            "overflow_bug": yes_or_no("overflow_bug", self.overflow_bug),
            "endless": yes_or_no("endless", self.endless),
        }
        # NumPy's integers are welcome, and are stored as Python's.
        for name, value in checked.items():
            msgspec.structs.force_setattr(self, name, value)
        if rules != Rules.ARCADE and (self.hard or self.endless or not self.overflow_bug):
            raise GhosthouseError(
                f"The {rules} rules have no hard setting, overflow bug or Endless. Leave those out."
            )

    def under(self, rules: Rules) -> "Settings":
        """As many of these settings as other rules have."""
        if rules == Rules.ARCADE:
            return msgspec.structs.replace(self, rules=rules)
        level = min(self.level, rules.max_start_level)
        return Settings(
            rules=rules, level=level, seed=self.seed, lives=self.lives, extra_life=self.extra_life
        )

    def unusual(self) -> dict[str, object]:
        """The settings that differ from their defaults."""
        usual = msgspec.structs.asdict(Settings())
        return {k: value for k, value in msgspec.structs.asdict(self).items() if value != usual[k]}
