"""A maze laid out as a record of tables, for kernels to look things up in."""

import ctypes
from collections.abc import Sequence
from typing import Annotated

from ghosthouse.core.geometry import TILE_PIXELS, Direction, Tile
from ghosthouse.core.ghosts import MAX_GHOSTS
from ghosthouse.core.kernel import kernel, unsigned
from ghosthouse.core.records import Array, Flag, Int, Record, RecordArray, new_records, view
from ghosthouse.maze.dots import NO_DOT
from ghosthouse.maze.grid import ENERGIZER, MAX_SIDE_TILES, OFF_SCREEN_TILES, Grid
from ghosthouse.maze.maze import Plan

MAX_RETURNING_DOTS = 16
FAR_STEPS = 2**15 - 1
OFF_SCREEN_PIXELS = OFF_SCREEN_TILES * TILE_PIXELS

# Ghosts look two tiles beyond the off-screen ones.
_MARGIN_TILES = OFF_SCREEN_TILES + 2
_SIDE_TILES = MAX_SIDE_TILES + 2 * _MARGIN_TILES
CELLS = _SIDE_TILES**2


class Cell(Record):
    """What the rules know of one tile."""

    exits: Annotated[int, ctypes.c_int8]
    """A mask of directions."""
    is_slow: Flag
    is_no_up: Flag
    is_tunnel_end: Flag
    """Off screen or on the edge, in a straight run: a ghost leaving it has nothing to decide."""
    has_energizer: Flag
    dot: Annotated[int, ctypes.c_int16]
    """The number of its dot or energizer, in reading order, or NO_DOT."""


class Point(Record):
    x: Int
    y: Int


class Post(Record):
    """One ghost's places."""

    start: Point
    revival: Point
    corner_col: Int
    corner_row: Int
    home_steps: Annotated[Array[int], ctypes.c_int16 * CELLS]
    """For each cell, how far the ghost's eyes are from home."""


class Layout(Record):
    """A whole maze."""

    width_pixels: Int
    height_pixels: Int
    dot_count: Int
    dot_quota: Int
    """How many dots clear the level. Rules that count dots scale with it."""
    returning_count: Int
    returning_dots: Annotated[Array[int], ctypes.c_int16 * MAX_RETURNING_DOTS]
    """The numbers of the dots that are put back after every death."""
    ghost_count: Int
    has_arcade_quirks: Flag
    has_house: Flag
    mouth: Point
    bob_pixels: Int
    pacman_start: Point
    fruit: Point
    cells: Annotated[Array[Cell], Cell.ctype * CELLS]
    posts: Annotated[Array[Post], Post.ctype * MAX_GHOSTS]


@kernel
def cell_index(col: int, row: int) -> int:
    return unsigned((row + _MARGIN_TILES) * _SIDE_TILES + col + _MARGIN_TILES)


@kernel
def cell_at(layout: Layout, col: int, row: int) -> Cell:
    return layout.cells[cell_index(col, row)]


@kernel
def is_on_screen(layout: Layout, x: int, y: int) -> bool:
    return (x | y | (layout.width_pixels - 1 - x) | (layout.height_pixels - 1 - y)) >= 0


@kernel
def wrapped(pixel: int, span_pixels: int) -> int:
    """Bring a coordinate that has run off the far end of a tunnel round to the other side."""
    ring_pixels = span_pixels + 2 * OFF_SCREEN_PIXELS
    if 0 <= pixel + OFF_SCREEN_PIXELS < ring_pixels:
        return pixel
    return (pixel + OFF_SCREEN_PIXELS) % ring_pixels - OFF_SCREEN_PIXELS


def lay_out(plans: Sequence[Plan]) -> RecordArray:
    """Make an array with a layout for each plan."""
    layouts = new_records(Layout, len(plans))
    layouts["cells"]["dot"] = NO_DOT
    layouts["posts"]["home_steps"] = FAR_STEPS
    for index, plan in enumerate(plans):
        layout = view(Layout, layouts, index)
        _set_landmarks(layout, plan)
        _set_cells(layout, plan)
        _set_posts(layout, plan)
    return layouts


def _set_landmarks(layout: Layout, plan: Plan) -> None:
    layout.width_pixels = plan.grid.width * TILE_PIXELS
    layout.height_pixels = plan.grid.height * TILE_PIXELS
    layout.dot_count = layout.dot_quota = len(plan.dot_tiles)
    layout.ghost_count = len(plan.ghost_starts)
    layout.pacman_start.x, layout.pacman_start.y = plan.pacman_start
    layout.fruit.x, layout.fruit.y = plan.fruit_pixel
    if plan.house:
        layout.has_house = True
        layout.mouth.x, layout.mouth.y = plan.house.mouth
        layout.bob_pixels = plan.house.bob_pixels


def _set_cells(layout: Layout, plan: Plan) -> None:
    for tile, exits in plan.grid.exits.items():
        cell = cell_at(layout, *tile)
        cell.exits = sum(1 << direction for direction in exits)
        cell.is_slow = tile in plan.slow_tiles
        cell.is_no_up = tile in plan.no_up_tiles
        cell.is_tunnel_end = _is_tunnel_end(plan.grid, tile)
        cell.has_energizer = plan.grid[tile] == ENERGIZER
    for number, tile in enumerate(plan.dot_tiles):
        cell_at(layout, *tile).dot = number


def _set_posts(layout: Layout, plan: Plan) -> None:
    house = plan.house
    for index, start in enumerate(plan.ghost_starts):
        post = layout.posts[index]
        post.start.x, post.start.y = start
        post.corner_col, post.corner_row = plan.corners[index]
        if house:
            seat = house.seats[index]
            post.revival.x, post.revival.y = seat.x, seat.y + house.bob_pixels
        else:
            post.revival.x, post.revival.y = start
        home = house.porch if house else [start.tile]
        steps = plan.grid.distances_from(home)
        for tile in steps:
            # Filled from next door, so that the cell just past a tunnel's wrap has a value too.
            for way, neighbour in plan.grid.exits[tile].items():
                post.home_steps[cell_index(*tile.ahead(way))] = steps[neighbour]


def _is_tunnel_end(grid: Grid, tile: Tile) -> bool:
    exits = grid.exits[tile]
    run = [tile, *exits.values()]
    straights = ({Direction.LEFT, Direction.RIGHT}, {Direction.UP, Direction.DOWN})
    return (
        any(part not in grid for part in run)
        and exits.keys() in straights
        and all(grid.exits[part].keys() == exits.keys() for part in run)
    )
