"""The boards of a game: its maze and, if that is the arcade's, the split screen of level 256."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from ghosthouse.arcade.levels import ARCADE_DOTS
from ghosthouse.core.kernel import kernel
from ghosthouse.core.pointers import link
from ghosthouse.core.records import Array, RecordArray, view
from ghosthouse.maze.atlas import Atlas
from ghosthouse.maze.layout import Layout, lay_out
from ghosthouse.maze.maze import Maze, Plan, built_in, plan_of

SPLIT_SCREEN_LEVEL = 256
GARBAGE_FROM_COL = 13


@kernel
def board_index(level: int, board_count: int) -> int:
    """Which of a game's boards a level is played on."""
    return board_count - 1 if level == SPLIT_SCREEN_LEVEL else 0


@kernel
def layout_for(layouts: Array[Layout], level: int) -> Layout:
    return layouts[board_index(level, len(layouts))]


@dataclass(frozen=True)
class Boards:
    """A maze, made ready for the rules. Games share it and never change it."""

    mazes: tuple[Maze, ...]
    plans: tuple[Plan, ...]
    layouts: RecordArray
    views: tuple[Layout, ...]
    """The same layouts, for Python."""

    @cached_property
    def atlas(self) -> Atlas:
        """The same mazes as graphs, for bots."""
        atlas = Atlas(self.mazes, has_long_tunnels=True)
        for graph in atlas.views:
            link(graph.layouts, self.layouts)
        return atlas

    def layout_for(self, level: int) -> Layout:
        return self.views[board_index(level, len(self.views))]


@lru_cache(maxsize=8)
def boards_of(maze: Maze) -> Boards:
    """Lay out a maze. The arcade's quirks work only in the arcade's maze, so they stay there."""
    plan = plan_of(maze)
    is_classic = plan == plan_of(Maze.classic())
    mazes = (maze, built_in("split-screen")) if is_classic else (maze,)
    plans = tuple(map(plan_of, mazes))
    layouts = lay_out(plans)
    views = tuple(view(Layout, layouts, index) for index in range(len(plans)))
    layouts["has_arcade_quirks"] = is_classic
    if is_classic:
        _garble(views[-1], plans[-1])
    elif not plan.dot_tiles:
        # Nothing to clear: the aim is to survive.
        layouts["dot_quota"] = ARCADE_DOTS
    return Boards(mazes, plans, layouts, views)


def _garble(layout: Layout, plan: Plan) -> None:
    """The split screen wants as many dots as ever, and has too few."""
    layout.dot_quota = ARCADE_DOTS
    for number, tile in enumerate(plan.dot_tiles):
        if tile.col >= GARBAGE_FROM_COL:
            layout.returning_dots[layout.returning_count] = number
            layout.returning_count += 1
