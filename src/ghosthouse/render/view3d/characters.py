"""Adding Pac-Man and the ghosts to a shot, in their poses."""

import math

import numpy as np

from ghosthouse.base.geometry import STEPS
from ghosthouse.maze.maze import MazeInfo
from ghosthouse.render import scenes
from ghosthouse.render.art import palette
from ghosthouse.render.scenes import FRAMES_PER_SECOND
from ghosthouse.render.view3d import models
from ghosthouse.render.view3d.cameras import clamped
from ghosthouse.render.view3d.matrices import Matrix, X, Y, Z, rotation, scaling, translation
from ghosthouse.render.view3d.shot import UNTINTED, Colour, Shot, colour_of, place_of
from ghosthouse.rules.common.appearance import Figure, Look

SIZE = 0.62
"""A character's scale, in tiles. Walls don't fill their tiles, which leaves room for it."""
CHOMP_DEGREES, CHOMP_TICKS = 45, 12
FOLDING_DEGREES, FOLDING_TICKS = 179, 90
HOVER, HOVER_TICKS = 0.39, FRAMES_PER_SECOND

_YELLOW: Colour = (1, 0.86, 0.04)
_SCARED_BLUE: Colour = (0.12, 0.16, 1)
_ICE: Colour = (0.72, 0.88, 1)
_GHOST_PROPORTIONS = (1.2, 1.0, 1.2)
"""These make a ghost as stout as the arcade's."""
_TOWARDS_VIEWER_DEGREES = 42
"""How far a ghost that crosses the picture turns to the viewer, so that both its eyes show."""
_MOST_GLANCE_DEGREES = 28
_SPARKS = 14


def yaw_of(direction: int) -> float:
    """Convert a direction to degrees: 0 is right, and 90 is up."""
    dx, dy = STEPS[direction]
    return math.degrees(math.atan2(-dy, dx))


def turn_between(start: float, end: float) -> float:
    """Find the shorter turn between two yaws, in degrees. An about-turn passes the viewer."""
    turn = (end - start + 180) % 360 - 180
    return 180 if turn < -179 and math.cos(math.radians(start)) < 0 else turn


def pose_pacman(shot: Shot, info: MazeInfo, figure: Figure, yaw: float, clock: float) -> None:
    body = _place_body(shot, info, figure, yaw, 1.05, _YELLOW)
    opening = CHOMP_DEGREES * _to_and_fro(clock / CHOMP_TICKS)
    _add_jaws(shot, body, opening, 0)
    shot.add(models.pacman_eyes, body @ rotation(opening / 2, Z))


def pose_death(shot: Shot, info: MazeInfo, figure: Figure, yaw: float, frame: float) -> None:
    """Add a dying Pac-Man, whose jaws fold back until only sparks are left."""
    folded = 1 - (scenes.BURST_FRAME - frame) / FOLDING_TICKS
    if folded < 1:
        body = _place_body(shot, info, figure, yaw, 1.05, _YELLOW)
        _add_jaws(shot, body, 0, round(FOLDING_DEGREES * max(folded, 0)))
        if folded < 0.25:
            shot.add(models.pacman_eyes, body)
        return
    spent = (frame - scenes.BURST_FRAME) / (2 * (scenes.BLANK_FRAME - scenes.BURST_FRAME))
    if spent < 1:
        centre = place_of(figure.x, figure.y, SIZE)
        shot.pool(centre, 3, _YELLOW, 0.6 * (1 - spent))
        for spark in range(_SPARKS):
            way = rotation(360 * spark / _SPARKS, Y)[:3, :3] @ (1, 0.5 + spark % 3 / 3, 0)
            shot.orb(centre + way * 1.4 * math.sqrt(spent), 0.13 * (1 - spent), _YELLOW)


def pose_ghost(
    shot: Shot, info: MazeInfo, figure: Figure, index: int, yaw: float, clock: float, is_icy: bool
) -> None:
    colour = _ghost_colour(figure, index, is_icy)
    height = 1.05 + HOVER * _to_and_fro(clock / HOVER_TICKS + index / 2)
    yaw -= _TOWARDS_VIEWER_DEGREES * math.cos(math.radians(yaw - shot.pose.yaw))
    body = _place_body(
        shot, info, figure, yaw, height, None if figure.look == Look.EYES else colour
    )
    body = body @ scaling(*_GHOST_PROPORTIONS)
    if figure.look != Look.EYES:
        shot.add(models.ghost_body, body, colour)
    if figure.look in (Look.BLUE, Look.WHITE):
        face = palette.PEACH if figure.look == Look.BLUE else palette.RED
        shot.add(models.scared_face, body, colour_of(face))
        return
    turn = turn_between(yaw, yaw_of(figure.gaze))
    glance = clamped(turn, -_MOST_GLANCE_DEGREES, _MOST_GLANCE_DEGREES)
    for place in models.EYE_PLACES:
        socket = body @ translation(place)
        shot.add(models.eyeball, socket @ rotation(glance, Y), UNTINTED)
        if figure.is_waiting and figure.look != Look.EYES:
            shot.add(models.eyelid, socket, colour)


def _ghost_colour(figure: Figure, index: int, is_icy: bool) -> Colour:
    if figure.look in (Look.BLUE, Look.WHITE):
        return _SCARED_BLUE if figure.look == Look.BLUE else colour_of(palette.WHITE)
    own = colour_of(palette.GHOST_COLOURS[index])
    red, green, blue = np.mean([own, _ICE], axis=0) if is_icy else own
    return red, green, blue


def _place_body(
    shot: Shot, info: MazeInfo, figure: Figure, yaw: float, height: float, glow: Colour | None
) -> Matrix:
    """Put a character's light and shadow on the floor, and return its placing.

    It shrinks as it goes into a portal.
    """
    centre = place_of(figure.x, figure.y, height * SIZE)
    x, _, z = centre
    inside = min(x, z, info.grid.width - x, info.grid.height - z)
    size = SIZE * clamped(0.7 + inside, 0.001, 1)
    if glow:
        shot.pool(centre, 3.2 * size, glow, 0.3)
    shot.pool(centre, 1.5 * size, UNTINTED, 0, 0.85 if glow else 0.2)
    return shot.leaning(centre) @ rotation(yaw, Y) @ scaling(size)


def _add_jaws(shot: Shot, body: Matrix, opening: float, lost_degrees: int) -> None:
    for side in (body, body @ rotation(180, X)):
        shot.add(models.jaw, side @ rotation(opening, Z), _YELLOW, lost_degrees)


def _to_and_fro(swings: float) -> float:
    """Swing from 0 to 1 and back again, at a steady rate."""
    return 1 - abs(swings % 2 - 1)
