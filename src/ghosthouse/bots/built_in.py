"""Compiling a built-in bot, and asking it for moves from Python."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from importlib import import_module

from ghosthouse.bots import sight
from ghosthouse.bots.catalogue import ARCADE_TEAM, CATALOGUE, Side
from ghosthouse.bots.mind import Mind, PacManKernel, TeamKernel, fresh_habits
from ghosthouse.bots.players import Bot, Player, own_seed
from ghosthouse.bots.sketches import SKETCHES
from ghosthouse.core.geometry import NO_MOVE
from ghosthouse.core.ghosts import MAX_GHOSTS
from ghosthouse.core.kernel import entry_variant
from ghosthouse.core.orders import FIRST_ORDER, STICK
from ghosthouse.core.records import RecordArray, new_records, view
from ghosthouse.game.game import Game
from ghosthouse.game.marks import Marks
from ghosthouse.game.settings import Rules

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

    def new_mind(self, game: Game) -> RecordArray:
        minds = new_records(Mind)
        fresh_habits(view(Mind, minds).habits, own_seed(game, self.side))
        return minds

    def join(self, game: Game, marks: Marks | None = None) -> Player:
        if self._is_idle(game):
            return lambda game: [NO_MOVE] * MAX_GHOSTS
        minds, think, look = self.new_mind(game), self.think(game), _look(game._calls.rule_set)
        is_team, moves = self.side == Side.GHOSTS, view(Mind, minds).moves
        sketch = SKETCHES.get((self.side, self.name))
        columns = slice(FIRST_ORDER, None) if is_team else slice(STICK, FIRST_ORDER)

        def player(game: Game) -> list[int]:
            graphs = game._atlas.measured
            look(game._records, graphs, minds, is_team)
            think(minds, graphs)
            if marks and sketch:
                marks._sketcher = partial(sketch, view(Mind, minds), game.copy(), marks)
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
    bot = getattr(import_module(f"{__package__}.{module}"), function)
    think = _as_pacman(bot) if side == Side.PACMAN else _as_team(bot)
    return entry_variant(think, f"{side}_{path}".replace(".", "_"))


def _as_pacman(choose: PacManKernel) -> Think:
    def think(minds: RecordArray, graphs: RecordArray) -> None:
        mind = minds[0]
        mind.moves[STICK] = choose(mind, graphs[mind.board])

    return think


def _as_team(choose: TeamKernel) -> Think:
    def think(minds: RecordArray, graphs: RecordArray) -> None:
        mind = minds[0]
        for index in range(MAX_GHOSTS):
            if mind.sight.ghosts[index].choices:
                mind.moves[FIRST_ORDER + index] = choose(mind, graphs[mind.board], index)

    return think


def _do_nothing(minds: RecordArray, graphs: RecordArray) -> None:
    pass


_idle = entry_variant(_do_nothing, "idle")
