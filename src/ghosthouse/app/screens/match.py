"""The screen that sets up a game with bots in it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ghosthouse.app.context import Context
from ghosthouse.app.lineup import Lineup
from ghosthouse.app.preferences import cycled
from ghosthouse.app.screens.keys import steering_keys
from ghosthouse.app.screens.menu import Item, MenuScreen
from ghosthouse.app.screens.screen import Answer
from ghosthouse.app.screens.teams import TeamsScreen
from ghosthouse.app.screens.waiting import play
from ghosthouse.bots.built_in import BuiltIn
from ghosthouse.bots.catalogue import ARCADE_TEAM, CATALOGUE, Side
from ghosthouse.maze.maze import RANDOM
from ghosthouse.render.view2d.canvas import Canvas
from ghosthouse.rules.catalogue import RULE_SETS
from ghosthouse.rules.common import GHOST_NAMES

_YOU, _NOBODY, _USUAL = "you", "nobody", "usual"


class MatchScreen(MenuScreen):
    """Chooses who plays each side. A person can be Pac-Man or a ghost, and two can be one each."""

    help_line = "←→ change   esc back"

    def __init__(self, context: Context) -> None:
        self.context = context
        self._chosen = {
            "pac-man": _YOU,
            "ghosts": ARCADE_TEAM,
            "steer": _NOBODY,
            "rules": context.settings.rules,
            "maze": _USUAL,
        }
        super().__init__(context, "bots and teams", self._items())

    def draw(self) -> Canvas:
        self.menu.items = [*self._items(), self.menu.items[-1]]  # The hints follow the choices.
        return super().draw()

    def _items(self) -> list[Item]:
        pacmen, teams = CATALOGUE[Side.PACMAN], CATALOGUE[Side.GHOSTS]
        pacman, ghosts = self._chosen["pac-man"], GHOST_NAMES[: self.context.ghost_count]
        about_pacman = "or let a bot play him" if pacman == _YOU else pacmen[pacman].summary
        about_teams = "enter lists the teams. for your own: play --ghosts"
        return [
            Item("start", self._start, hint=self._start_hint()),
            self._row("pac-man", [_YOU, *pacmen], about_pacman),
            replace(self._row("ghosts", list(teams), about_teams), choose=self._pick_team),
            self._row("steer", [_NOBODY, *ghosts], "a ghost for you or a friend"),
            self._row("rules", list(RULE_SETS), RULE_SETS[self._chosen["rules"]].summary),
            self._row("maze", [_USUAL, RANDOM], "random is new on every level"),
        ]

    def _row(self, label: str, choices: Sequence[str], hint: str) -> Item:
        def adjust(step: int) -> None:
            self._chosen[label] = cycled(choices, self._chosen[label], step)

        return Item(label, value=partial(self._chosen.__getitem__, label), adjust=adjust, hint=hint)

    def _start_hint(self) -> str:
        is_pacman, ghost = self._chosen["pac-man"] == _YOU, self._chosen["steer"]
        if ghost == _NOBODY:
            return "you are pac-man" if is_pacman else "sit back and watch"
        if not is_pacman:
            return f"you are {ghost}"
        first, second = steering_keys(self.context.preferences)
        return f"pac-man: {first}\n{ghost}: {second} or a pad"

    def _pick_team(self) -> Answer:
        choose = partial(self._chosen.__setitem__, "ghosts")
        return TeamsScreen(self.context, self._chosen["rules"], self._chosen["ghosts"], choose)

    def _start(self) -> Answer:
        pacman, team, ghost, rules, maze = self._chosen.values()
        lineup = Lineup(
            None if pacman == _YOU else BuiltIn(Side.PACMAN, pacman),
            BuiltIn(Side.GHOSTS, team),
            None if ghost == _NOBODY else GHOST_NAMES.index(ghost),
        )
        settings = self.context.settings.under(rules)
        return play(self.context, lineup, settings, RANDOM if maze == RANDOM else None)
