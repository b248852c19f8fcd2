"""x"""

from typing import Any, NamedTuple

from ghosthouse.base.errors import GhosthouseError, quoted
from ghosthouse.jit import RecordArray
from ghosthouse.maze.maze import RANDOM, Maze, MazeChoice, MazeSeries, MazeSource
from ghosthouse.rules.settings import Settings


class Setup(NamedTuple):
    settings: Settings
    source: MazeSource
    boards: Any
    """An object with the `mazes` and `infos` that are in play."""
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
