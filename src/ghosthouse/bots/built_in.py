"""Compiling a built-in bot, and asking it for moves from Python."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from importlib import import_module

from ghosthouse.base.geometry import NO_MOVE
from ghosthouse.bots.catalogue import CATALOGUE, Side
from ghosthouse.bots.common.workspace import PacManKernel, TeamKernel, Workspace, look, reset_memory
from ghosthouse.bots.markings import MARKINGS
from ghosthouse.bots.players import Bot, Player, own_seed
from ghosthouse.game.game import Game, engine_of
from ghosthouse.game.marks import Marks, drawing_of
from ghosthouse.jit import RecordArray, entry_kernel, entry_variant, new_records, view
from ghosthouse.rules.common import FIRST_ORDER, MAX_GHOSTS, STICK

Think = Callable[[RecordArray, RecordArray], None]
"""A compiled bot. It takes an array of one `Workspace` and the graphs, and fills in `moves`."""


class BuiltIn:
    """One of the bots in the catalogue. Each is compiled by itself, when a game first needs it."""

    def __init__(self, side: Side, name: str) -> None:
        self.side, self.name = side, name

    def is_idle(self, game: Game) -> bool:
        """Whether it is the team that a game's rules play by themselves, with no orders."""
        return self.side == Side.GHOSTS and self.name == engine_of(game).rules.own_team

    def think(self, game: Game) -> Think:
        """Get the bot's entry kernel for a game's rules."""
        listing = CATALOGUE[self.side][self.name]
        path = listing.kernels_by_rules.get(game.rules, listing.kernel)
        return _do_nothing if self.is_idle(game) else _compiled(self.side, path)

    def new_workspace(self, game: Game) -> RecordArray:
        workspaces = new_records(Workspace)
        reset_memory(view(Workspace, workspaces).memory, own_seed(game, self.side))
        return workspaces

    def join(self, game: Game, marks: Marks | None = None) -> Player:
        if self.is_idle(game):
            return lambda game: [NO_MOVE] * MAX_GHOSTS
        workspaces, think = self.new_workspace(game), self.think(game)
        show, workspace = engine_of(game).code.entry(look), view(Workspace, workspaces)
        is_team, moves = self.side == Side.GHOSTS, workspace.moves
        draw = MARKINGS.get((self.side, self.name))
        columns = slice(FIRST_ORDER, None) if is_team else slice(STICK, FIRST_ORDER)

        def player(game: Game) -> list[int]:
            engine = engine_of(game)
            graphs = engine.graphs
            show(engine.records, engine.maze_records, graphs, workspaces, is_team)
            think(workspaces, graphs)
            if marks and draw:
                drawing_of(marks).pending = partial(draw, workspace, game.copy(), marks)
            return moves[columns]  # type: ignore[index, return-value]

        return player


def warm_up_bots(game: Game, bots: Iterable[Bot]) -> None:
    """Compile or load what some bots will need, on a game that is thrown away afterwards."""
    game.step()
    for bot in bots:
        if isinstance(bot, BuiltIn):
            bot.join(game)(game)
        else:
            warm_up_queries(game)


def warm_up_queries(game: Game) -> None:
    """Compile or load the kernels behind all that a user's bot may ask of a game."""
    pacman = game.pacman
    game.step()
    game.direction_to(game.nearest_dot())
    game.path(pacman, pacman)
    game.neighbours(pacman)


@cache
def _compiled(side: Side, path: str) -> Think:
    module, _, function = path.rpartition(".")
    choose = getattr(import_module(f"{__package__}.{module}"), function)
    think = _as_pacman(choose) if side == Side.PACMAN else _as_team(choose)
    return entry_variant(think, f"{side}_{path}".replace(".", "_"))


def _as_pacman(choose: PacManKernel) -> Think:
    def think(workspaces: RecordArray, graphs: RecordArray) -> None:
        bot = workspaces[0]
        bot.moves[STICK] = choose(bot, graphs[bot.maze_index])

    return think


def _as_team(choose: TeamKernel) -> Think:
    def think(workspaces: RecordArray, graphs: RecordArray) -> None:
        bot = workspaces[0]
        for index in range(MAX_GHOSTS):
            if bot.state.ghosts[index].choices:
                bot.moves[FIRST_ORDER + index] = choose(bot, graphs[bot.maze_index], index)

    return think


@entry_kernel
def _do_nothing(workspaces: RecordArray, graphs: RecordArray) -> None:
    pass
