"""The `.lay` mazes of Berkeley's Pac-Man projects."""

from ghosthouse.core.geometry import Tile
from ghosthouse.core.ghosts import MAX_GHOSTS
from ghosthouse.maze.grid import ENERGIZER, FLOOR, GHOST, PACMAN, WALL, Grid

LAY_WALL = "%"
_GHOSTS_AND_WALLS = str.maketrans("%1234", WALL + 4 * GHOST)


def is_lay(lines: list[str]) -> bool:
    """Whether some lines, from the grid's first on, are in that format."""
    return lines[0].lstrip().startswith(LAY_WALL) and not any(WALL in line for line in lines)


def lay_rows(lines: list[str]) -> list[str]:
    """In our characters. Berkeley's reader strips each line, and takes the width from the first."""
    rows = [line.strip().translate(_GHOSTS_AND_WALLS) for line in lines]
    return [row[: len(rows[0])].ljust(len(rows[0]), WALL) for row in rows]


def playable(grid: Grid) -> Grid:
    """Drop what Berkeley's game ignores and ours would refuse.

    That is an energizer out of reach, a ghost that is walled in, and any ghost after the fourth.
    """
    reachable = grid.distances_from(grid.find(PACMAN))
    ghosts = [tile for tile in grid.find(GHOST) if grid.exits[tile]][:MAX_GHOSTS]

    def mark(tile: Tile) -> str:
        is_idle = tile not in {GHOST: ghosts, ENERGIZER: reachable}.get(grid[tile], [tile])
        return FLOOR if is_idle else grid[tile]

    cols, rows = range(grid.width), range(grid.height)
    return Grid(tuple("".join(mark(Tile(col, row)) for col in cols) for row in rows))
