"""The eight things that make a maze look like the arcade's, checked on its finished tiles."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product, takewhile

from ghosthouse.base.geometry import STEPS
from ghosthouse.maze.generate import pieces
from ghosthouse.maze.generate.pieces import HEIGHT, HOUSE, SPACING, START_ROW, WIDTH
from ghosthouse.maze.text import grid

Spot = tuple[int, int]
Floor = set[Spot]

DOOR_TILES = {(13, HOUSE.top + 1), (14, HOUSE.top + 1)}
START_TILES = {(13, START_ROW), (14, START_ROW)}


def _box(margin: int) -> Floor:
    cols = range(HOUSE.left + margin, HOUSE.right + 1 - margin)
    return set(product(cols, range(HOUSE.top + margin, HOUSE.bottom + 1 - margin)))


ROOM_TILES = _box(2)
_HOUSE_TILES = _box(1)
_RING_TILES = _box(0) - _HOUSE_TILES
_ALL_TILES = set(product(range(WIDTH), range(HEIGHT)))
_AROUND = {(x, y): [((x + dx) % WIDTH, y + dy) for dx, dy in STEPS] for x, y in _ALL_TILES}


def broken_constraints(rows: Sequence[str]) -> list[str]:
    """List the constraints that a maze's rows break."""
    if len(rows) != HEIGHT or any(len(row) != WIDTH or row != row[::-1] for row in rows):
        return [f"{WIDTH} x {HEIGHT} tiles, mirrored"]

    tiles: dict[str, Floor] = {mark: set() for mark in grid.ALPHABET}
    for col, row in _ALL_TILES:
        tiles[rows[row][col]].add((col, row))
    floor, energizers = set[Spot]().union(*map(tiles.__getitem__, grid.OPEN)), tiles[grid.ENERGIZER]
    tunnel_rows = [row for row in rows if row[0] in grid.OPEN]
    landmarks = tiles[grid.HOUSE], tiles[grid.DOOR], tiles[grid.PACMAN]
    has_tunnels = len(tunnel_rows) in (1, 2) and all(grid.WALL in row for row in tunnel_rows)
    has_ring = floor & _box(0) == _RING_TILES
    has_landmarks = landmarks == (ROOM_TILES, DOOR_TILES, START_TILES)
    corners = [{(1, row) for row in stretch} for stretch in energizer_stretches(floor)]
    has_energizers = len(energizers) == 4 and all(corner & energizers for corner in corners)
    stray_dots = bare_tiles(floor) & (tiles[grid.DOT] | energizers)
    checks = {
        "narrow, joined corridors with no dead end": _are_corridors_sound(floor),
        "two tiles between junctions or turns": _are_turns_apart(floor),
        "walls shaped like I, L, T or a plus": _are_walls_shapely(floor),
        "one or two tunnels, on rows that are not open across": has_tunnels,
        "the house and the start in their places": has_ring and has_landmarks,
        "an energizer near each corner": has_energizers,
        "no dots in tunnels or around the house": not stray_dots,
    }
    return [constraint for constraint, is_met in checks.items() if not is_met]


def tunnel_tiles(floor: Floor) -> Floor:
    """Find the floor from each edge up to the first junction."""
    return _up_to_junctions(floor, {tile for tile in floor if tile[0] in (0, WIDTH - 1)})


def bare_tiles(floor: Floor) -> Floor:
    """Find the floor that gets no dots."""
    return tunnel_tiles(floor) | _up_to_junctions(floor, _RING_TILES) | START_TILES


def energizer_stretches(floor: Floor) -> list[list[int]]:
    """List the rows of the outermost column from each corner up to its first side branch."""

    def is_straight(row: int) -> bool:
        return (1, row) in floor and not {(0, row), (2, row)} & floor

    inner_rows = range(2, HEIGHT - 2)
    return [list(takewhile(is_straight, rows)) for rows in (inner_rows, reversed(inner_rows))]


def _beside(tiles: Floor, tile: Spot) -> list[Spot]:
    return [spot for spot in _AROUND[tile] if spot in tiles]


def _spread(
    seeds: Iterable[Spot], tiles: Floor, may_enter: Callable[[Spot], bool] | None = None
) -> Floor:
    reached, frontier = set(seeds), list(seeds)
    while frontier:
        fresh = set(filter(may_enter, set(_beside(tiles, frontier.pop())) - reached))
        reached |= fresh
        frontier += fresh
    return reached


def _up_to_junctions(floor: Floor, seeds: Floor) -> Floor:
    return _spread(seeds, floor, lambda tile: len(_beside(floor, tile)) <= 2)


def _are_corridors_sound(floor: Floor) -> bool:
    return (
        not any({(col + 1, row), (col, row + 1), (col + 1, row + 1)} <= floor for col, row in floor)
        and all(len(_beside(floor, tile)) > 1 for tile in floor)
        and _spread(START_TILES, floor) == floor
    )


def _are_turns_apart(floor: Floor) -> bool:
    turns = {
        (col, row)
        for col, row in floor
        if {(col - 1, row), (col + 1, row)} & floor and {(col, row - 1), (col, row + 1)} & floor
    }
    return not any(
        (col + gap, row) in turns or (col, row + gap) in turns
        for col, row in turns
        for gap in range(1, SPACING)
    )


def _free_standing_walls(floor: Floor) -> Iterator[Floor]:
    walls = _ALL_TILES - floor - _HOUSE_TILES
    walls -= _spread({tile for tile in walls if tile[0] == 0}, walls)
    while walls:
        piece = _spread([min(walls)], walls)
        walls -= piece
        yield piece


def _are_walls_shapely(floor: Floor) -> bool:
    """Whether each wall is one or two bars that are two tiles thick, or one of few rectangles."""
    rectangles = 0
    for piece in _free_standing_walls(floor):
        cols, rows = ({tile[axis] for tile in piece} for axis in (0, 1))
        full_cols = {col for col in cols if all((col, row) in piece for row in rows)}
        full_rows = {row for row in rows if all((col, row) in piece for col in cols)}
        two_bars_area = 2 * (len(cols) + len(rows) - 2)
        if full_cols == cols and min(len(cols), len(rows)) >= 2:
            rectangles += min(len(cols), len(rows)) > 2
        elif not (len(full_cols) == len(full_rows) == 2 and len(piece) == two_bars_area):
            return False
    return rectangles <= 2 * pieces.MOST_RECTANGLES
