"""New mazes in the arcade's style, from a seed."""

import random
from collections.abc import Iterator
from itertools import pairwise, product

from ghosthouse.maze.generate import constraints, pieces
from ghosthouse.maze.generate.constraints import Floor, bare_tiles, broken_constraints, tunnel_tiles
from ghosthouse.maze.generate.pieces import COLS, HEIGHT, HOUSE, ROWS, SPACING, WIDTH, Piece
from ghosthouse.maze.text import grid

TWO_TUNNELS_CHANCE = 0.45
LONG_TUNNEL_CHANCE = 0.6
SIDE_FUSING_CHANCE, END_FUSING_CHANCE = 0.15, 0.25
FEWEST_DOTS = 200

_SIDE_COL, _TOP_ROW, _BOTTOM_ROW = COLS[0], ROWS[0], ROWS[-1]
_HIGH_ROWS, _LOW_ROWS, _CENTRAL_ROWS = range(12), range(17, HEIGHT), range(7, 24)
_TALLEST_FUSED = 6
_HALF = WIDTH // 2


def generate_text(seed: int) -> str:
    """Generate a maze file's text. It uses only `random()`, which no Python release changes."""
    rng = random.Random(seed)
    hue = int(rng.random() * 360)
    while True:
        if tiling := pieces.tile_half(rng):
            half = _corridors(tiling)
            _fuse_ends(half, rng)
            _dig_tunnels(half, rng)
            floor = half | {(WIDTH - 1 - col, row) for col, row in half}
            rows = _rows(floor, rng)
            if "".join(rows).count(grid.DOT) >= FEWEST_DOTS and not broken_constraints(rows):
                slow = " ".join(f"{col},{row}" for col, row in sorted(tunnel_tiles(floor)))
                return "\n".join([f"name: random-{seed}", f"hue: {hue}", f"slow: {slow}", *rows])


def _corridors(tiling: list[Piece]) -> Floor:
    half = set(product(range(_SIDE_COL, _HALF), range(_TOP_ROW, _BOTTOM_ROW + 1)))
    for left, top, right, bottom in (HOUSE, *(bar for piece in tiling for bar in piece.bars)):
        half -= set(product(range(left + 1, right), range(top + 1, bottom)))
    return half


def _fuse_ends(half: Floor, rng: random.Random) -> None:
    """Join a short arm to the top border, and another to the bottom, away from the corners."""
    for row, inward in ((_TOP_ROW, 1), (_BOTTOM_ROW, -1)):
        branches = [col for col in range(_SIDE_COL + 1, _HALF) if (col, row + inward) in half]
        for col, next_col in pairwise([*branches, *(WIDTH - 1 - col for col in branches[-1:])]):
            if next_col - col == SPACING and rng.random() < END_FUSING_CHANCE:
                half -= {(col + 1, row), (col + 2, row)}
                break


def _dig_tunnels(half: Floor, rng: random.Random) -> None:
    """Add one or two tunnels, each carrying on from a corridor that meets the side.

    It is a long one if the pieces above and below that corridor are joined to the border.
    """
    branches = [row for row in ROWS[1:-1] if (_SIDE_COL + 1, row) in half]
    rows = [row for row in branches if any((col, row) not in half for col in range(1, _HALF))]
    high, low = ([row for row in rows if row in band] for band in (_HIGH_ROWS, _LOW_ROWS))
    has_two = high and low and rng.random() < TWO_TUNNELS_CHANCE
    groups = (high, low) if has_two else ([row for row in rows if row in _CENTRAL_ROWS],)
    tunnels = {_pick(group, rng) for group in groups if group}
    long_ones = {row for row in sorted(tunnels) if rng.random() < LONG_TUNNEL_CHANCE}
    half |= {(0, row) for row in tunnels}
    for above, below in pairwise(branches):
        is_wanted = {above, below} & long_ones or rng.random() < SIDE_FUSING_CHANCE
        leaves_a_way = above in tunnels or (_SIDE_COL, above - 1) in half
        if is_wanted and leaves_a_way and below - above <= _TALLEST_FUSED:
            half -= {(_SIDE_COL, row) for row in range(above + 1, below)}


def _pick(rows: list[int], rng: random.Random) -> int:
    return rows[int(rng.random() * len(rows))]


def _rows(floor: Floor, rng: random.Random) -> list[str]:
    marks = dict.fromkeys(floor, grid.DOT) | dict.fromkeys(bare_tiles(floor), grid.FLOOR)
    marks |= dict.fromkeys(_energizers(floor, rng), grid.ENERGIZER)
    marks |= dict.fromkeys(constraints.ROOM_TILES, grid.HOUSE)
    marks |= dict.fromkeys(constraints.DOOR_TILES, grid.DOOR)
    marks |= dict.fromkeys(constraints.START_TILES, grid.PACMAN)
    return [
        "".join(marks.get((col, row), grid.WALL) for col in range(WIDTH)) for row in range(HEIGHT)
    ]


def _energizers(floor: Floor, rng: random.Random) -> Iterator[tuple[int, int]]:
    for rows in filter(None, constraints.energizer_stretches(floor)):
        row = _pick(rows, rng)
        yield from ((_SIDE_COL, row), (WIDTH - 1 - _SIDE_COL, row))
