"""A study as lines and shapes in the maze's pixels, for either view to draw."""

import math
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ghosthouse.core.geometry import TILE_PIXELS, UP, Direction, Pixel, Tile
from ghosthouse.core.ghosts import BLINKY, CLYDE, INKY, PINKY
from ghosthouse.core.personalities import CLYDE_SHY_TILES, INKY_LEAD_TILES, PINKY_LEAD_TILES
from ghosthouse.game.actors import Mode
from ghosthouse.game.arcade import Arcade
from ghosthouse.game.marks import COLOURS, Marks
from ghosthouse.render.art import palette
from ghosthouse.render.overlay.study import Study, Subject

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
class Sketch:
    shades: dict[Tile, int] = field(default_factory=dict)
    frames: list[tuple[Tile, int]] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    arrows: list[tuple[Tile, Direction, int, bool]] = field(default_factory=list)
    """On a junction's neighbours: a way, its colour, and whether it is barred."""
    badges: list[Badge] = field(default_factory=list)
    initials: list[tuple[Pixel, str]] = field(default_factory=list)
    """Where each ghost is, so that it can be told without colour."""


def sketch_of(study: Study) -> Sketch:
    game, sketch = study.game, Sketch()
    if isinstance(game, Arcade):
        if not game._settings.endless:
            sketch.shades |= dict.fromkeys(game._plan.slow_tiles, palette.SHADES[0])
        for tile in game._plan.no_up_tiles:
            sketch.arrows.append((tile.ahead(UP), Direction.UP, palette.GREY, True))
    for marks in study.marks:
        _add_marks(sketch, marks)
    sketch.lines += [Line(run, palette.YELLOW) for run in _unbroken(list(study.trail))]
    sketch.frames.append((game.pacman.tile, palette.YELLOW))
    sketch.frames += [(pixel.tile, palette.WHITE) for pixel in study.trail[:1]]
    for subject in study.subjects:
        _add_ghost(sketch, study, subject)
    return sketch


def _add_marks(sketch: Sketch, marks: Marks) -> None:
    marks._develop()
    ranks = {value: rank for rank, value in enumerate(sorted(set(marks._heat.values())))}
    for tile, value in marks._heat.items():  # By rank, so that no outlier flattens the rest.
        sketch.shades[tile] = palette.HEAT[
            round(ranks[value] / max(len(ranks) - 1, 1) * (len(palette.HEAT) - 1))
        ]
    for tiles, colour in marks._paths:
        sketch.lines.append(Line([tile.centre for tile in tiles], _MARK_COLOURS[colour], DOTTED))
    sketch.frames += [(tile, _MARK_COLOURS[colour]) for tile, colour in marks._tiles]


def _add_ghost(sketch: Sketch, study: Study, subject: Subject) -> None:
    ghost, (route, decision), target, follows_the_rules = subject
    index, grid = ghost._index, study.game._plan.grid
    colour, (dx, dy) = palette.GHOST_COLOURS[index], _LANES[index]
    sketch.frames.append((ghost.tile, colour))
    sketch.initials.append((ghost.pixel, ghost.name[0]))
    centres = [Pixel(tile.centre.x + dx, tile.centre.y + dy) for tile in route]
    if ghost.mode != Mode.WAITING:
        sketch.lines += [Line(run, colour, DASHES[index]) for run in _unbroken(centres)]
    for way, _, barred in decision.candidates if decision else ():
        assert decision
        ink = colour if way == decision.direction else palette.GREY
        sketch.arrows.append((decision.tile.ahead(way), way, ink, barred is not None))
    if follows_the_rules and ghost.mode == Mode.CHASE and isinstance(study.game, Arcade):
        sketch.lines += [
            Line(points, colour, DOTTED) for points in _construction(study.game, index)
        ]
    if target:
        margin = _SHOWN_OFF_SCREEN_TILES
        shown = Tile(
            min(max(target.col, 0), grid.width - 1),
            min(max(target.row, -margin), grid.height - 1 + margin),
        )
        (x, y), taken = (
            shown.centre,
            {study.game.pacman.tile, *(b.pixel.tile for b in sketch.badges)},
        )
        dx, dy = _ASIDE[index] if shown in taken else (0, 0)
        sketch.badges.append(Badge(Pixel(x + dx, y + dy), ghost.name[0], colour, shown != target))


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
