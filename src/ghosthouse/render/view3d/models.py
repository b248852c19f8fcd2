"""The meshes of characters and props. A character is about the origin, faces +X and has size 1."""

import numpy as np

from ghosthouse.render.art import sprites
from ghosthouse.render.art.palette import WHITE
from ghosthouse.render.art.sheets import lettering, small_number
from ghosthouse.render.view3d import meshes
from ghosthouse.render.view3d.meshes import Mesh, Paint, arc, ball, joined, lathe, moved, turned

GHOST_RADIUS, GHOST_HALF_HEIGHT = 0.8, 2 / 3
SKIRT_TEETH = 16
EYEBALL_RADIUS = 0.24
EYE_PLACES = [(GHOST_RADIUS - 0.11, GHOST_HALF_HEIGHT, side) for side in (-0.4, 0.4)]

_DOME_HEIGHT = GHOST_HALF_HEIGHT - 0.11
_TOOTH_RADIUS, _TOOTH_TIP_HEIGHT = 0.7, -1
_MOUTH: Paint = (0.42, 0.03, 0.03, 0.5)
_THROAT: Paint = (0.05, 0, 0, 1)
_PUPIL: Paint = (0.02, 0.03, 0.25, 0.3)
_EYEBALL: Paint = (1, 1, 1, 0.55)
_LIT: Paint = (1, 1, 1, 1)


def jaw(lost_degrees: int) -> Mesh:
    """Build one jaw: half a sphere and the mouth's roof. Dying takes `lost_degrees` off it."""
    degrees = (lost_degrees, 180)
    shell = lathe(arc(1, (-90, 90), 20), degrees=degrees, segments=10)
    rim = arc(1, (-90, 90), 20)[:, :2]
    fan = np.stack([0 * rim, 0.88 * rim, 0.9 * rim, rim], axis=1)
    paints = [_THROAT, _MOUTH, (0.75, 0.6, 0, 0.2), (0.95, 0.85, 0, 0.2)]
    roof = meshes.surface(np.dstack([fan, np.zeros(fan.shape[:2])]), (0, 0, 1), paints)
    return turned(joined(shell, turned(roof, lost_degrees)), 90, axis=0)


def pacman_eyes() -> Mesh:
    eye = moved(ball(0.14, (0.02, 0.02, 0.02, 0), 12), (0.95, 0, 0), (0.55, 1.35, 0.9))
    return joined(*(turned(turned(eye, degrees), 56, axis=2) for degrees in (-27, 27)))


def ghost_body() -> Mesh:
    """Build a cylinder with a dome, and a skirt of teeth."""
    hem = [(0, -GHOST_HALF_HEIGHT, 0, -1), (GHOST_RADIUS, -GHOST_HALF_HEIGHT, 1, -0.2)]
    dome = arc(GHOST_RADIUS, (0, 90), 10, (0, _DOME_HEIGHT))
    length = -GHOST_HALF_HEIGHT - _TOOTH_TIP_HEIGHT
    tip = [(0, 0, 0, -1), (0.05, 0.04, 1, -0.6)]
    cone = [*tip, (0.17, length, 1, -0.2), (0.15, length + 0.1, 1, 0)]
    tooth = moved(lathe(cone, segments=6), (_TOOTH_RADIUS, _TOOTH_TIP_HEIGHT, 0), (0.6, 1, 1))
    teeth = (turned(tooth, place * 360 / SKIRT_TEETH) for place in range(SKIRT_TEETH))
    return joined(lathe(np.vstack([hem, dome])), *teeth)


def eyeball() -> Mesh:
    """Build one eye, apart from the body so that it can look where the ghost will go."""
    pupil = moved(ball(0.125, _PUPIL, 12), (EYEBALL_RADIUS - 0.06, 0, 0))
    return moved(joined(ball(EYEBALL_RADIUS, _EYEBALL, 16), pupil), scale=(1, 1.15, 1))


def eyelid() -> Mesh:
    """Build a half-shut lid, for a ghost that is waiting."""
    return moved(lathe(arc(EYEBALL_RADIUS + 0.075, (22, 90), 6), segments=14), scale=(1, 1.05, 0.9))


def scared_face() -> Mesh:
    """Build two small eyes and a wavering mouth."""
    parts = [moved(ball(0.14, _LIT, 10), (0.72, 0.6, side)) for side in (-0.3, 0.3)]
    stroke = moved(meshes.cube(_LIT), scale=(0.08, 0.07, 0.27))
    for place in range(6):
        slanted = turned(stroke, 40 if place % 2 else -40, axis=0)
        parts.append(turned(moved(slanted, (GHOST_RADIUS, 0.05, 0)), (place - 2.5) * 13))
    return joined(*parts)


def portal() -> Mesh:
    """Build a ring of radius 1 about the X axis, with bands that show it spinning."""
    tube = arc(0.13, (0, 360), 8, (1, 0))
    paints: tuple[Paint, Paint] = (_LIT, (0.55, 0.55, 0.55, 0.9))
    bands = [lathe(tube, paints[n % 2], (45 * n, 45 * n + 45), 3) for n in range(8)]
    return turned(joined(*bands), 90, axis=2)


def fruit(kind: int) -> Mesh:
    return meshes.voxels(sprites.fruit(kind), depth=3, glow=0.35)


def number(points: int) -> Mesh:
    return meshes.voxels(small_number(points, WHITE), depth=0.1, glow=1)


def letter(character: str) -> Mesh:
    return meshes.voxels(lettering(character, WHITE), depth=1, glow=1)
