"""The overlay in 3D: routes as beads, targets as rings, and shaded tiles as pools of light."""

import math

from pyglm import glm

from ghosthouse.render.overlay.shapes import DOTTED, Shapes, points_along
from ghosthouse.render.view3d import models
from ghosthouse.render.view3d.shot import UNTINTED, Shot, colour_of, place_of

_REACH_PIXELS = 600
_ROUTE_HEIGHT, _ABOVE_WALLS = 0.2, 0.65
_BEAD_PIXELS, _BEAD_RADIUS = 4, 0.085


def add_shapes(shot: Shot, shapes: Shapes) -> None:
    for tile, colour in shapes.shades.items():
        shot.pool(place_of(*tile.centre), 0.9, colour_of(colour), 1.2)
    for tile, colour in shapes.frames:
        shot.pool(place_of(*tile.centre), 0.9, colour_of(colour), 0.8)
    for line in shapes.lines:
        height, paint = (
            _ABOVE_WALLS if line.dashes == DOTTED else _ROUTE_HEIGHT,
            colour_of(line.colour),
        )
        points = points_along(line._replace(dashes=(1,)), _REACH_PIXELS)
        for x, y in points[::-_BEAD_PIXELS].tolist():
            shot.orb(place_of(x, y, height), _BEAD_RADIUS, paint)
    for pixel, letter in shapes.initials:
        above = place_of(*pixel, 1) + glm.vec3(shot.pose.rotation[1]) * 1.4
        shot.add(models.letter, shot.facing_camera(above, 0.08), UNTINTED, letter)
    for badge in shapes.badges:
        centre, paint = place_of(*badge.pixel, _ABOVE_WALLS), colour_of(badge.colour)
        ring = glm.rotate(glm.translate(centre), math.pi / 2, glm.vec3(0, 0, 1))
        shot.add(models.portal, glm.scale(ring, glm.vec3(0.6)), paint)
        shot.add(
            models.letter,
            shot.facing_camera(centre + glm.vec3(0, 0.8, 0), 0.12),
            paint,
            badge.letter,
        )
