"""The saved scores: the ten best games, and the player's record against each ghost team."""

import datetime
from typing import Annotated

import msgspec

from ghosthouse.base.documents import Format
from ghosthouse.base.files import MEGABYTE
from ghosthouse.bots.catalogue import ARCADE_TEAM
from ghosthouse.rules.settings import Settings

TABLE_ROWS = 10
MAX_STARS = 5
INITIALS = 3
NO_INITIALS = "-" * INITIALS


class Score(msgspec.Struct, forbid_unknown_fields=True):
    """One game in the table."""

    initials: Annotated[str, msgspec.Meta(max_length=INITIALS)]
    score: Annotated[int, msgspec.Meta(ge=0, lt=2**31)]
    level: Annotated[int, msgspec.Meta(ge=1, lt=2**31)]
    date: datetime.date
    settings: Settings
    replay: str
    """The name of the game's file in the replays folder, which also tells games apart."""
    ghosts: str = ARCADE_TEAM
    maze: str | None = None
    """The name of its maze, unless that was the usual one."""

    @property
    def is_usual(self) -> bool:
        """Whether it was the plain arcade game."""
        is_classic = self.ghosts == ARCADE_TEAM and self.maze is None
        return is_classic and self.settings.unusual().keys() <= {"seed"}


class ScoreTable(msgspec.Struct, forbid_unknown_fields=True):
    """The best games, best first."""

    scores: list[Score] = []

    def __post_init__(self) -> None:
        self.scores.sort(key=lambda entry: -entry.score)

    @property
    def best(self) -> int:
        """The high score."""
        return self.scores[0].score if self.scores else 0

    def enter(self, entry: Score) -> bool:
        """Add or update a game, below any that it ties with. Say whether it made the table."""
        names = [other.replay for other in self.scores]
        if entry.replay in names:
            self.scores[names.index(entry.replay)] = entry
        elif entry.score > 0:
            self.scores.append(entry)
        self.scores = sorted(self.scores, key=lambda other: -other.score)[:TABLE_ROWS]
        return entry in self.scores


SCORES_FORMAT = Format("scores", 1, ScoreTable, MEGABYTE)


class Team(msgspec.Struct, forbid_unknown_fields=True):
    """The player's rating of a ghost team, and their best score against it under each rule set."""

    stars: Annotated[int, msgspec.Meta(ge=0, le=MAX_STARS)] = 0
    best: dict[str, Annotated[int, msgspec.Meta(ge=0, lt=2**31)]] = {}

    def enter(self, rules: str, score: int) -> None:
        self.best[rules] = max(score, self.best.get(rules, 0))


class TeamBook(msgspec.Struct, forbid_unknown_fields=True):
    """The player's record against each team, by the team's name."""

    teams: dict[str, Team] = {}

    def __getitem__(self, name: str) -> Team:
        return self.teams.setdefault(name, Team())


TEAMS_FORMAT = Format("teams", 1, TeamBook, MEGABYTE)
