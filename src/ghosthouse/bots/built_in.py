"""Compiling a built-in bot, and asking it for moves from Python."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from importlib import import_module

from ghosthouse.base.geometry import NO_MOVE
from ghosthouse.bots import sight
from ghosthouse.bots.catalogue import ARCADE_TEAM, CATALOGUE, Side
from ghosthouse.bots.common.workspace import PacManKernel, TeamKernel, Workspace, reset_memory
from ghosthouse.bots.markings import MARKINGS
from ghosthouse.bots.players import Bot, Player, own_seed
from ghosthouse.game.game import Game
from ghosthouse.game.marks import Marks
from ghosthouse.jit import RecordArray, entry_variant, new_records, view
from ghosthouse.rules.common import FIRST_ORDER, MAX_GHOSTS, STICK
from ghosthouse.rules.settings import Rules

Think = Callable[[RecordArray, RecordArray], None]
"""Takes an array that holds one mind, and the game's graphs. It leaves its answer in the mind."""


class BuiltIn:
    """Each is compiled by itself, so that a match waits only for the bots that are in it."""

    def __init__(self, side: Side, name: str) -> None:
        self.side, self.name = side, name

    def think(self, game: Game) -> Think:
        """The bot's entry kernel."""
        listing = CATALOGUE[self.side][self.name]
        path = (game.rules == Rules.ARCADE and listing.arcade_kernel) or listing.kernel
        return _idle if self._is_idle(game) else _compiled(self.side, path)

    def new_workspace(self, game: Game) -> RecordArray:
        workspaces = new_records(Workspace)
        reset_memory(view(Workspace, workspaces).memory, own_seed(game, self.side))
        return workspaces

    def join(self, game: Game, marks: Marks | None = None) -> Player:
        if self._is_idle(game):
            return lambda game: [NO_MOVE] * MAX_GHOSTS
        workspaces, think, look = (
            self.new_workspace(game),
            self.think(game),
            _look(game._calls.rule_set),
        )
        is_team, moves = self.side == Side.GHOSTS, view(Workspace, workspaces).moves
        sketch = MARKINGS.get((self.side, self.name))
        columns = slice(FIRST_ORDER, None) if is_team else slice(STICK, FIRST_ORDER)

        def player(game: Game) -> list[int]:
            graphs = game._atlas.measured
            look(game._records, graphs, workspaces, is_team)
            think(workspaces, graphs)
            if marks and sketch:
                marks._sketcher = partial(sketch, view(Workspace, workspaces), game.copy(), marks)
            return moves[columns]  # type: ignore[index, return-value]

        return player

    def _is_idle(self, game: Game) -> bool:
        """The arcade's ghosts need no orders under their own rules."""
        return self.name == ARCADE_TEAM and game.rules == Rules.ARCADE


def warm_up_bots(game: Game, bots: Iterable[Bot]) -> None:
    """Compile or load what some bots will need, on a game that is thrown away afterwards."""
    game.step()
    for bot in bots:
        if isinstance(bot, BuiltIn):
            bot.join(game)(game)
        else:
            warm_up_queries(game)


def warm_up_queries(game: Game) -> None:
    """The same for all that a user's bot may ask of a game."""
    pacman = game.pacman
    game.step()
    game.direction_to(game.nearest_dot())
    game.path(pacman, pacman)
    game.neighbours(pacman)


@cache
def _look(rule_set: str) -> Callable[[RecordArray, RecordArray, RecordArray, bool], None]:
    return entry_variant(sight.look, rule_set)


@cache
def _compiled(side: Side, path: str) -> Think:
    module, _, function = path.rpartition(".")
    choose = getattr(import_module(f"{__package__}.{module}"), function)
    think = _as_pacman(choose) if side == Side.PACMAN else _as_team(choose)
    return entry_variant(think, f"{side}_{path}".replace(".", "_"))


def _as_pacman(choose: PacManKernel) -> Think:
    def think(workspaces: RecordArray, graphs: RecordArray) -> None:
        bot = workspaces[0]
        bot.moves[STICK] = choose(bot, graphs[bot.board])

    return think


def _as_team(choose: TeamKernel) -> Think:
    def think(workspaces: RecordArray, graphs: RecordArray) -> None:
        bot = workspaces[0]
        for index in range(MAX_GHOSTS):
            if bot.state.ghosts[index].choices:
                bot.moves[FIRST_ORDER + index] = choose(bot, graphs[bot.board], index)

    return think


def _do_nothing(workspaces: RecordArray, graphs: RecordArray) -> None:
    pass


_idle = entry_variant(_do_nothing, "idle")
