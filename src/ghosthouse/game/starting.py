"""Starting a game under whichever rules its settings name."""

from ghosthouse.game.arcade import Arcade
from ghosthouse.game.game import Game
from ghosthouse.game.versus import Versus
from ghosthouse.maze.maze import MazeChoice, MazeSeries
from ghosthouse.rules.common.positions import Position
from ghosthouse.rules.settings import Rules, Settings


def kind_of(rules: Rules) -> type[Game]:
    """The class that plays some rules."""
    return Arcade if rules == Rules.ARCADE else Versus


def new_game(
    settings: Settings, maze: MazeChoice | MazeSeries = None, position: Position | None = None
) -> Game:
    """A game at its start, or at a stored position."""
    game = object.__new__(kind_of(settings.rules))
    game._start(settings, maze)
    if position is not None:
        game._restore(position)
    return game
