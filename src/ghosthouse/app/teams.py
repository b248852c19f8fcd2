"""What the teams file holds: the player's best score against each ghost team, and opinion of it."""

from typing import Annotated

import msgspec

from ghosthouse.base.documents import Format
from ghosthouse.base.files import MEGABYTE

MAX_STARS = 5


class Team(msgspec.Struct, forbid_unknown_fields=True):
    stars: Annotated[int, msgspec.Meta(ge=0, le=MAX_STARS)] = 0
    best: dict[str, Annotated[int, msgspec.Meta(ge=0, lt=2**31)]] = {}

    def enter(self, rules: str, score: int) -> None:
        self.best[rules] = max(score, self.best.get(rules, 0))


class TeamBook(msgspec.Struct, forbid_unknown_fields=True):
    teams: dict[str, Team] = {}

    def __getitem__(self, name: str) -> Team:
        return self.teams.setdefault(name, Team())


FORMAT = Format("teams", 1, TeamBook, MEGABYTE)
