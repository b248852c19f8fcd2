"""Gathering what an overlay shows of one moment."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from ghosthouse.base.errors import GhosthouseError
from ghosthouse.base.geometry import Pixel, Tile
from ghosthouse.bots.built_in import BuiltIn
from ghosthouse.bots.catalogue import ARCADE_TEAM, CATALOGUE, Side
from ghosthouse.bots.markings import MARKINGS
from ghosthouse.bots.players import Bot, Player
from ghosthouse.game.actors import Ghost
from ghosthouse.game.arcade import Arcade
from ghosthouse.game.either import has_choices
from ghosthouse.game.foresight import Forecast, forecast
from ghosthouse.game.game import Game
from ghosthouse.game.marks import Marks
from ghosthouse.match.replay import Players
from ghosthouse.render.views import ALL_GHOSTS
from ghosthouse.rules.arcade.state import ABSENT
from ghosthouse.rules.common.decision import ORDERED

FORESIGHT_SECONDS = 3


class GhostOverlay(NamedTuple):
    """One ghost under study."""

    ghost: Ghost
    forecast: Forecast
    target: Tile | None
    follows_the_rules: bool
    """Whether its target is the arcade's own, so that its construction can be shown."""


class Note(NamedTuple):
    text: str
    colour: int


@dataclass
class OverlayContent:
    game: Game
    ghosts: list[GhostOverlay]
    marks: Sequence[Marks] = ()
    trail: Sequence[Pixel] = ()
    """A pattern to follow, from where Pac-Man should be now."""
    notes: list[Note] = field(default_factory=list)
    """These go above the ghosts in the panel."""
    keys: Sequence[str] = ()


class OverlayBuilder:
    """It asks copies of the bots, so that studying a game changes nothing in it."""

    def __init__(self, team: Bot | None = None, marks: Sequence[Marks] = ()) -> None:
        self._team, self._marks = team, list(marks)
        self._foreseen = Marks()
        self._next_aims: dict[str, Tile] = {}
        self._foreseer: Player | None = None
        self._shadows: list[tuple[BuiltIn, Marks]] = []
        self._players: dict[BuiltIn, Player] = {}
        self._last: tuple[Game, list[Forecast]] | None = None

    @classmethod
    def of_replay(cls, players: Players) -> "OverlayBuilder":
        """A replay names its bots, and those that are built in can be asked again."""
        named = zip(Side, (players.pacman, players.ghosts), strict=True)
        bots = {
            side: BuiltIn(side, name) for side, name in named if name and name in CATALOGUE[side]
        }
        builder = cls(bots.get(Side.GHOSTS))
        builder._shadows = [
            (bot, Marks()) for bot in bots.values() if (bot.side, bot.name) in MARKINGS
        ]
        builder._marks = [marks for _, marks in builder._shadows]
        return builder

    def build(self, game: Game, focus: str = ALL_GHOSTS, is_fresh: bool = False) -> OverlayContent:
        """`focus` names one ghost, or all. A moment is studied once, unless `is_fresh`."""
        if is_fresh or self._last is None or self._last[0] != game:
            self._ask_shadows(game)
            self._last = game.copy(), self._foresee(game)
        ghosts = [
            self._subject(ghost, forecast)
            for ghost, forecast in zip(game.ghosts, self._last[1], strict=True)
            if focus in (ALL_GHOSTS, ghost.name) and not _is_absent(game, ghost)
        ]
        return OverlayContent(game, ghosts, self._marks)

    def _subject(self, ghost: Ghost, forecast: Forecast) -> GhostOverlay:
        if ghost.dangerous and (aim := self._next_aims.get(ghost.name)):
            return GhostOverlay(ghost, forecast, aim, False)
        is_ordered = forecast.decision is not None and forecast.decision.reason == ORDERED
        return GhostOverlay(ghost, forecast, None if is_ordered else ghost.target, not is_ordered)

    def _foresee(self, game: Game) -> list[Forecast]:
        frames, self._next_aims = FORESIGHT_SECONDS * game._frames_per_second, {}
        if self._team and not (self._team.name == ARCADE_TEAM and isinstance(game, Arcade)):
            with suppress(GhosthouseError):  # A bot's mistake counts only in the real game.
                return forecast(game, frames, self._asker(self._team, game), self._foreseen._aims)
        return forecast(game, frames)

    def _asker(self, team: Bot, game: Game) -> Player:
        """A copy of the team, which also notes where each personality will aim next."""
        player = self._foreseer = self._foreseer or team.join(game, self._foreseen)
        aims = self._foreseen._aims
        for marks in self._marks:
            aims |= marks._aims

        def ask(fork: Game) -> list[int]:
            asked = [ghost.name for ghost in fork.ghosts if ghost.choices]
            orders = player(fork)
            self._next_aims = {name: aims[name] for name in asked if name in aims} | self._next_aims
            return orders

        return ask

    def _ask_shadows(self, game: Game) -> None:
        for bot, marks in self._shadows:
            if bot not in self._players:
                self._players[bot] = bot.join(game, marks)
            if bot.side == Side.PACMAN or has_choices(game._state):
                self._players[bot](game)


def _is_absent(game: Game, ghost: Ghost) -> bool:
    return isinstance(game, Arcade) and ghost._record.activity == ABSENT
