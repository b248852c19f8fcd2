"""A study as lines and shapes in the maze's pixels, for either view to draw."""

import math
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ghosthouse.base.geometry import TILE_PIXELS, UP, Direction, Pixel, Tile
from ghosthouse.game.actors import Mode
from ghosthouse.game.arcade import Arcade
from ghosthouse.game.marks import COLOURS, Marks
from ghosthouse.render.art import palette
from ghosthouse.render.overlay.content import GhostOverlay, OverlayContent
from ghosthouse.rules.common import BLINKY, CLYDE, INKY, PINKY
from ghosthouse.rules.common.personalities import CLYDE_SHY_TILES, INKY_LEAD_TILES, PINKY_LEAD_TILES

SOLID, DOTTED = (1,), (1, 0)
DASHES = ((1,), (1, 1, 1, 1, 0, 0), (1, 1, 0, 0), (1, 1, 1, 1, 1, 0, 0, 1, 0, 0))
"""Each ghost's route has its own, so that it can be told without colour."""

_LANES = ((-1, -1), (0, 0), (1, 1), (2, 2))
_ASIDE = ((-9, -11), (9, -11), (-9, 11), (9, 11))
"""Where each ghost's badge goes if it would hide Pac-Man, or another badge."""
_CIRCLE_SEGMENTS = 48
_MOST_LINE_PIXELS = 20_000
_SHOWN_OFF_SCREEN_TILES = 1
_MARK_COLOURS = {name: getattr(palette, name.upper()) for name in COLOURS}


class Line(NamedTuple):
    points: list[Pixel]
    colour: int
    dashes: tuple[int, ...] = SOLID


class Badge(NamedTuple):
    """A target. One that is too far off the maze is shown at its edge."""

    pixel: Pixel
    letter: str
    colour: int
    is_beyond: bool


@dataclass
class Shapes:
    shades: dict[Tile, int] = field(default_factory=dict)
    frames: list[tuple[Tile, int]] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    arrows: list[tuple[Tile, Direction, int, bool]] = field(default_factory=list)
    """On a junction's neighbours: a way, its colour, and whether it is barred."""
    badges: list[Badge] = field(default_factory=list)
    initials: list[tuple[Pixel, str]] = field(default_factory=list)
    """Where each ghost is, so that it can be told without colour."""


def shapes_of(content: OverlayContent) -> Shapes:
    game, shapes = content.game, Shapes()
    if isinstance(game, Arcade):
        if not game._settings.endless:
            shapes.shades |= dict.fromkeys(game._info.slow_tiles, palette.SHADES[0])
        for tile in game._info.no_up_tiles:
            shapes.arrows.append((tile.ahead(UP), Direction.UP, palette.GREY, True))
    for marks in content.marks:
        _add_marks(shapes, marks)
    shapes.lines += [Line(run, palette.YELLOW) for run in _unbroken(list(content.trail))]
    shapes.frames.append((game.pacman.tile, palette.YELLOW))
    shapes.frames += [(pixel.tile, palette.WHITE) for pixel in content.trail[:1]]
    for entry in content.ghosts:
        _add_ghost(shapes, content, entry)
    return shapes


def _add_marks(shapes: Shapes, marks: Marks) -> None:
    marks._develop()
    ranks = {value: rank for rank, value in enumerate(sorted(set(marks._heat.values())))}
    for tile, value in marks._heat.items():  # By rank, so that no outlier flattens the rest.
        shapes.shades[tile] = palette.HEAT[
            round(ranks[value] / max(len(ranks) - 1, 1) * (len(palette.HEAT) - 1))
        ]
    for tiles, colour in marks._paths:
        shapes.lines.append(Line([tile.centre for tile in tiles], _MARK_COLOURS[colour], DOTTED))
    shapes.frames += [(tile, _MARK_COLOURS[colour]) for tile, colour in marks._tiles]


def _add_ghost(shapes: Shapes, content: OverlayContent, entry: GhostOverlay) -> None:
    ghost, (route, decision), target, follows_the_rules = entry
    index, grid = ghost._index, content.game._info.grid
    colour, (dx, dy) = palette.GHOST_COLOURS[index], _LANES[index]
    shapes.frames.append((ghost.tile, colour))
    shapes.initials.append((ghost.pixel, ghost.name[0]))
    centres = [Pixel(tile.centre.x + dx, tile.centre.y + dy) for tile in route]
    if ghost.mode != Mode.WAITING:
        shapes.lines += [Line(run, colour, DASHES[index]) for run in _unbroken(centres)]
    for way, _, barred in decision.candidates if decision else ():
        assert decision
        ink = colour if way == decision.direction else palette.GREY
        shapes.arrows.append((decision.tile.ahead(way), way, ink, barred is not None))
    if follows_the_rules and ghost.mode == Mode.CHASE and isinstance(content.game, Arcade):
        shapes.lines += [
            Line(points, colour, DOTTED) for points in _construction(content.game, index)
        ]
    if target:
        margin = _SHOWN_OFF_SCREEN_TILES
        shown = Tile(
            min(max(target.col, 0), grid.width - 1),
            min(max(target.row, -margin), grid.height - 1 + margin),
        )
        (x, y), taken = (
            shown.centre,
            {content.game.pacman.tile, *(b.pixel.tile for b in shapes.badges)},
        )
        dx, dy = _ASIDE[index] if shown in taken else (0, 0)
        shapes.badges.append(Badge(Pixel(x + dx, y + dy), ghost.name[0], colour, shown != target))


def _construction(game: Arcade, index: int) -> list[list[Pixel]]:
    """How a ghost's target comes about. Where Pac-Man faces up, the overflow is the second leg."""
    pacman, facing = game.pacman.tile, game.pacman.facing
    if index == CLYDE:
        (x, y), radius = pacman.centre, CLYDE_SHY_TILES * TILE_PIXELS
        angles = (math.tau * step / _CIRCLE_SEGMENTS for step in range(_CIRCLE_SEGMENTS + 1))
        return [
            [
                Pixel(round(x + radius * math.cos(a)), round(y + radius * math.sin(a)))
                for a in angles
            ]
        ]
    lead = {PINKY: PINKY_LEAD_TILES, INKY: INKY_LEAD_TILES}.get(index, 0)
    legs = [pacman, pacman.ahead(facing, lead)]
    if facing == UP and game._state.has_overflow_bug:
        legs.append(legs[-1].ahead(Direction.LEFT, lead))
    lines = [legs]
    if index == INKY and (target := game.ghosts[INKY].target):
        blinky = game._state.ghosts[BLINKY]
        lines.append([Tile(blinky.next_col, blinky.next_row), legs[-1], target])
    return [[tile.centre for tile in line] for line in lines]


def _unbroken(points: list[Pixel]) -> list[list[Pixel]]:
    """Cut a line where it jumps, through a tunnel or to the lair."""
    runs = [points[:1]]
    for before, after in pairwise(points):
        if abs(after.x - before.x) + abs(after.y - before.y) > 2 * TILE_PIXELS:
            runs.append([])
        runs[-1].append(after)
    return [run for run in runs if len(run) > 1]


def points_along(line: Line, reach: int) -> NDArray[np.intp]:
    """The x and y of each pixel that a line's dashes leave. `reach` limits the coordinates."""
    corners = np.clip(np.array(line.points, np.intp), -reach, reach)
    lengths = np.concatenate(
        [[0], np.abs(np.diff(corners, axis=0)).max(axis=1, initial=0).cumsum()]
    )
    steps = np.linspace(0, lengths[-1], min(lengths[-1], _MOST_LINE_PIXELS) + 1)
    points = np.column_stack([np.interp(steps, lengths, axis) for axis in corners.T]).round()
    return np.asarray(points[np.resize(line.dashes, len(points))[::-1] != 0], np.intp)
