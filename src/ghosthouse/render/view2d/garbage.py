"""The split screen of level 256. The arcade's garbage comes from its ROM; ours is seeded."""

import random
from functools import cache

import numpy as np

from ghosthouse.base.geometry import TILE_PIXELS, Tile
from ghosthouse.maze.maze import Maze, MazeInfo, info_of
from ghosthouse.maze.text.grid import DOOR, HOUSE
from ghosthouse.render.art import palette, sprites
from ghosthouse.render.art.palette import Pixels
from ghosthouse.render.art.sheets import lettering, tinted
from ghosthouse.render.view2d.canvas import Canvas
from ghosthouse.render.view2d.walls import wall_pixels
from ghosthouse.rules.arcade.levels import Fruit
from ghosthouse.rules.arcade.maze import GARBAGE_FROM_COL

_COLOURS = (*palette.GHOST_COLOURS, palette.YELLOW, palette.BLUE, palette.WHITE, palette.GREEN)
_CHARACTERS = "0123456789ABCDEFGHJKLMNPRSUVWXYZ/-!%"


@cache
def garbled_walls(info: MazeInfo) -> Pixels:
    """Draw the classic maze on the left, and on the right garbage for walls and black for floor."""
    canvas = Canvas(wall_pixels(info_of(Maze.classic())).copy())
    rng = random.Random(256)
    for row in range(info.grid.height):
        for col in range(GARBAGE_FROM_COL, info.grid.width):
            left, top = col * TILE_PIXELS, row * TILE_PIXELS
            if info.grid[Tile(col, row)] not in DOOR + HOUSE:
                canvas.fill(left, top, TILE_PIXELS, TILE_PIXELS)
                if Tile(col, row) not in info.floor:
                    canvas.stamp(_garbage_tile(rng), left, top)
    return canvas.pixels


@cache
def garbled_fruit_row(cols: int, rows: int) -> Pixels:
    """Draw the garbage that replaces the row of fruit, where the arcade's bug begins."""
    rng = random.Random(0)
    return np.block([[_garbage_tile(rng) for _ in range(cols)] for _ in range(rows)])


def _garbage_tile(rng: random.Random) -> Pixels:
    """Draw a random piece of a fruit, or a letter in random colours."""
    colour, kind = rng.choice(_COLOURS), rng.random()
    if kind < 0.25:
        top, left = rng.choice((0, 4)), rng.choice((0, 4))
        return sprites.fruit(rng.choice(list(Fruit)))[top:, left:][:TILE_PIXELS, :TILE_PIXELS]
    letter = lettering(rng.choice(_CHARACTERS), colour)
    return tinted(letter, rng.choice(_COLOURS), palette.BLACK) if kind < 0.45 else letter
