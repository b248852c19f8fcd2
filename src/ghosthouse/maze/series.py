"""A new maze for every level."""

from collections.abc import Mapping

from ghosthouse.core.errors import MAX_SEED, GhosthouseError
from ghosthouse.maze.maze import Maze, plan_of
from ghosthouse.maze.pieces import HEIGHT, WIDTH

_LEVEL_STRIDE = 1_000_003
_KEPT_MAZES = 128
"""More than an hour's play, so that seeking in a replay reads none again."""


class MazeSeries:
    """Level 1 has the maze of the seed itself. A replay's mazes overrule the generator's."""

    def __init__(self, seed: int, recorded: Mapping[int, str] | None = None) -> None:
        self._seed = seed
        self._texts = dict(recorded or {})
        self._mazes: dict[int, Maze] = {}

    def __getitem__(self, level: int) -> Maze:
        if level not in self._mazes:
            self._mazes = {level: self._make(level)} | dict(list(self._mazes.items())[:_KEPT_MAZES])
        return self._mazes[level]

    def text(self, level: int) -> str:
        """A level's maze file."""
        return self._texts.get(level) or str(self[level])

    def _make(self, level: int) -> Maze:
        if level not in self._texts:
            maze = Maze.generate((self._seed + (level - 1) * _LEVEL_STRIDE) & MAX_SEED)
            self._texts[level] = str(maze)
            return maze
        maze = Maze.from_text(self._texts[level])
        if (maze.width, maze.height) != (WIDTH, HEIGHT) or not plan_of(maze).house:
            raise GhosthouseError(f"the maze of level {level} is not a generated one")
        return maze
