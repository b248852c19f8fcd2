"""What a game and its copies share."""

from typing import Any, Final, Literal, NamedTuple

from ghosthouse.core.errors import GhosthouseError, quoted
from ghosthouse.core.records import RecordArray
from ghosthouse.game.settings import Settings
from ghosthouse.maze.maze import Maze
from ghosthouse.maze.series import MazeSeries

RANDOM: Final = "random"

MazeChoice = Maze | Literal["random"] | None
"""A maze for every level, a new one on each, or None for the usual ones of the rules."""
MazeSource = Maze | MazeSeries | None


class Setup(NamedTuple):
    settings: Settings
    source: MazeSource
    boards: Any
    """An object with the `mazes` and `plans` that are in play."""
    layouts: RecordArray
    """The same, as the records that the rules run on."""


def source_of(maze: MazeChoice | MazeSeries, settings: Settings) -> MazeSource:
    """Check a choice of maze."""
    if isinstance(maze, str) and maze == RANDOM:
        return MazeSeries(settings.seed)
    if isinstance(maze, Maze | MazeSeries | None):
        return maze
    raise GhosthouseError(
        f'maze must be a Maze or "{RANDOM}", not {quoted(maze)}. Use Maze.load or Maze.from_text.'
    )
