"""Checking a position from a file before the rules run on it."""

from ghosthouse.arcade.state import ABSENT, EYES, HUNTING, Ghost, State
from ghosthouse.core.geometry import Pixel, Tile
from ghosthouse.maze.maze import Plan


def is_everyone_placed(state: State, plan: Plan) -> bool:
    """Whether each actor is somewhere that it could be."""
    return Pixel(state.pacman.x, state.pacman.y).tile in plan.floor and all(
        _is_placed(state.ghosts[index], plan, index) for index in range(len(state.ghosts))
    )


def _is_placed(ghost: Ghost, plan: Plan, index: int) -> bool:
    if index >= len(plan.ghost_starts) or ghost.activity == ABSENT:
        return index >= len(plan.ghost_starts) and ghost.activity == ABSENT
    tile = Pixel(ghost.x, ghost.y).tile
    if ghost.activity in (HUNTING, EYES):
        next_tile = plan.grid.wrapped(Tile(ghost.next_col, ghost.next_row))
        exits = sum(1 << way for way in plan.grid.exits.get(next_tile, ()))
        return tile in plan.floor and next_tile in plan.floor and not ghost.choices & ~exits
    return plan.house is not None and tile in plan.grid and not ghost.choices
