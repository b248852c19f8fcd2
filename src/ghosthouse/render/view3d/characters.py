"""Posing Pac-Man and the ghosts."""

import math

from pyglm import glm

from ghosthouse.base.geometry import STEPS
from ghosthouse.maze.maze import MazeInfo
from ghosthouse.render import scenes
from ghosthouse.render.art import palette
from ghosthouse.render.cast import Figure, Look
from ghosthouse.render.scenes import FRAMES_PER_SECOND
from ghosthouse.render.view3d import models
from ghosthouse.render.view3d.cameras import clamped
from ghosthouse.render.view3d.shot import UNTINTED, Colour, Shot, colour_of, place_of

SIZE = 0.62
"""In tiles. The walls are thinner than theirs, which makes room for this."""
CHOMP_DEGREES, CHOMP_TICKS = 45, 12
FOLDING_DEGREES, FOLDING_TICKS = 179, 90
HOVER, HOVER_TICKS = 0.39, FRAMES_PER_SECOND

_X, _Y, _Z = glm.vec3(1, 0, 0), glm.vec3(0, 1, 0), glm.vec3(0, 0, 1)
_YELLOW: Colour = (1, 0.86, 0.04)
_SCARED_BLUE: Colour = (0.12, 0.16, 1)
_ICE: Colour = (0.72, 0.88, 1)
_GHOST_BUILD = (1.2, 1.0, 1.2)
"""As stout as the arcade's."""
_TOWARDS_VIEWER_DEGREES = 42
"""A ghost that crosses the picture shows both its eyes."""
_MOST_GLANCE_DEGREES = 28
_SPARKS = 14


def yaw_of(direction: int) -> float:
    """0 degrees is right, and 90 up."""
    dx, dy = STEPS[direction]
    return math.degrees(math.atan2(-dy, dx))


def turn_between(start: float, end: float) -> float:
    """The shorter way round, in degrees. An about-turn goes by way of the viewer."""
    turn = (end - start + 180) % 360 - 180
    return 180 if turn < -179 and math.cos(math.radians(start)) < 0 else turn


def pose_pacman(shot: Shot, info: MazeInfo, figure: Figure, yaw: float, clock: float) -> None:
    body = _stand(shot, info, figure, yaw, 1.05, _YELLOW)
    opening = CHOMP_DEGREES * _to_and_fro(clock / CHOMP_TICKS)
    _add_jaws(shot, body, opening, 0)
    shot.add(models.pacman_eyes, glm.rotate(body, math.radians(opening / 2), _Z))


def pose_death(shot: Shot, info: MazeInfo, figure: Figure, yaw: float, frame: float) -> None:
    """His jaws fold back until nothing is left, and then he ends in sparks."""
    folded = 1 - (scenes.BURST_FRAME - frame) / FOLDING_TICKS
    if folded < 1:
        body = _stand(shot, info, figure, yaw, 1.05, _YELLOW)
        _add_jaws(shot, body, 0, round(FOLDING_DEGREES * max(folded, 0)))
        if folded < 0.25:
            shot.add(models.pacman_eyes, body)
    elif (
        spent := (frame - scenes.BURST_FRAME) / (2 * (scenes.BLANK_FRAME - scenes.BURST_FRAME))
    ) < 1:
        centre = place_of(figure.x, figure.y, SIZE)
        shot.pool(centre, 3, _YELLOW, 0.6 * (1 - spent))
        for spark in range(_SPARKS):
            way = glm.rotateY(glm.vec3(1, 0.5 + spark % 3 / 3, 0), math.tau * spark / _SPARKS)
            shot.orb(centre + way * 1.4 * math.sqrt(spent), 0.13 * (1 - spent), _YELLOW)


def pose_ghost(
    shot: Shot,
    info: MazeInfo,
    figure: Figure,
    index: int,
    yaw: float,
    clock: float,
    is_frozen: bool,
) -> None:
    colour = _ghost_colour(figure, index, is_frozen)
    height = 1.05 + HOVER * _to_and_fro(clock / HOVER_TICKS + index / 2)
    yaw -= _TOWARDS_VIEWER_DEGREES * math.cos(math.radians(yaw - shot.pose.yaw))
    body = _stand(shot, info, figure, yaw, height, None if figure.look == Look.EYES else colour)
    body = glm.scale(body, glm.vec3(*_GHOST_BUILD))
    if figure.look != Look.EYES:
        shot.add(models.ghost_body, body, colour)
    if figure.look in (Look.BLUE, Look.WHITE):
        face = palette.PEACH if figure.look == Look.BLUE else palette.RED
        shot.add(models.scared_face, body, colour_of(face))
        return
    glance = clamped(
        turn_between(yaw, yaw_of(figure.gaze)), -_MOST_GLANCE_DEGREES, _MOST_GLANCE_DEGREES
    )
    for place in models.EYE_PLACES:
        socket = glm.translate(body, glm.vec3(*place))
        shot.add(models.eyeball, glm.rotate(socket, math.radians(glance), _Y), UNTINTED)
        if figure.is_waiting and figure.look != Look.EYES:
            shot.add(models.eyelid, socket, colour)


def _ghost_colour(figure: Figure, index: int, is_frozen: bool) -> Colour:
    if figure.look in (Look.BLUE, Look.WHITE):
        return _SCARED_BLUE if figure.look == Look.BLUE else colour_of(palette.WHITE)
    own = glm.vec3(*colour_of(palette.GHOST_COLOURS[index]))
    red, green, blue = glm.mix(own, glm.vec3(*_ICE), 0.5 if is_frozen else 0.0)
    return red, green, blue


def _stand(
    shot: Shot, info: MazeInfo, figure: Figure, yaw: float, height: float, glow: Colour | None
) -> glm.mat4:
    """Put a character's light and shadow on the floor, and return its placing.

    It shrinks as it goes into a portal.
    """
    centre = place_of(figure.x, figure.y, height * SIZE)
    inside = min(centre.x, centre.z, info.grid.width - centre.x, info.grid.height - centre.z)
    size = SIZE * clamped(0.7 + inside, 0.001, 1)
    if glow:
        shot.pool(centre, 3.2 * size, glow, 0.3)
    shot.pool(centre, 1.5 * size, UNTINTED, 0, 0.85 if glow else 0.2)
    return glm.scale(glm.rotate(leaning(shot, centre), math.radians(yaw), _Y), glm.vec3(size))


def leaning(shot: Shot, centre: glm.vec3) -> glm.mat4:
    """Things lean back from a high camera, so that their faces show."""
    lean = math.radians(0.85 * max(shot.pose.pitch - 28, 0))
    return glm.rotate(glm.translate(centre), -lean, glm.vec3(shot.pose.rotation[0]))


def _add_jaws(shot: Shot, body: glm.mat4, opening: float, lost_degrees: int) -> None:
    for side in (body, glm.rotate(body, math.pi, _X)):
        shot.add(models.jaw, glm.rotate(side, math.radians(opening), _Z), _YELLOW, lost_degrees)


def _to_and_fro(swings: float) -> float:
    """From 0 to 1 and back again."""
    return 1 - abs(swings % 2 - 1)
