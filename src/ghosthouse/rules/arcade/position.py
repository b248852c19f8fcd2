"""Checking a position from a file before the rules run on it."""

from ghosthouse.base.geometry import Pixel, Tile
from ghosthouse.maze.maze import MazeInfo
from ghosthouse.rules.arcade.state import ABSENT, EYES, HUNTING, Ghost, State


def is_everyone_placed(state: State, info: MazeInfo) -> bool:
    """Whether each actor is somewhere that it could be."""
    return Pixel(state.pacman.x, state.pacman.y).tile in info.floor and all(
        _is_placed(state.ghosts[index], info, index) for index in range(len(state.ghosts))
    )


def _is_placed(ghost: Ghost, info: MazeInfo, index: int) -> bool:
    if index >= len(info.ghost_starts) or ghost.activity == ABSENT:
        return index >= len(info.ghost_starts) and ghost.activity == ABSENT
    tile = Pixel(ghost.x, ghost.y).tile
    if ghost.activity in (HUNTING, EYES):
        next_tile = info.grid.wrapped(Tile(ghost.next_col, ghost.next_row))
        exits = sum(1 << way for way in info.grid.exits.get(next_tile, ()))
        return tile in info.floor and next_tile in info.floor and not ghost.choices & ~exits
    return info.house is not None and tile in info.grid and not ghost.choices
