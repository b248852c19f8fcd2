"""A list of what to draw, which needs no OpenGL."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from pyglm import glm

from ghosthouse.base.geometry import CENTRE_X, CENTRE_Y, TILE_PIXELS
from ghosthouse.render.art.palette import RGB
from ghosthouse.render.view3d.cameras import Pose
from ghosthouse.render.view3d.meshes import Mesh

Colour = tuple[float, float, float]
Spot = tuple[float, float, float, float, float, float, float, float]
"""A centre, a radius, a colour, and how much it hides what is behind it."""

UNTINTED: Colour = (1, 1, 1)


class Prop(NamedTuple):
    build: Callable[..., Mesh]
    arguments: tuple[Hashable, ...]
    placing: glm.mat4
    tint: Colour


@dataclass
class Shot:
    pose: Pose
    props: list[Prop] = field(default_factory=list)
    orbs: list[Spot] = field(default_factory=list)
    """Shining balls. They are flat pictures that face the camera, so they are round at any size."""
    pools: list[Spot] = field(default_factory=list)
    """Light and shadow on the floor."""

    def add(
        self,
        build: Callable[..., Mesh],
        placing: glm.mat4,
        tint: Colour = UNTINTED,
        *arguments: Hashable,
    ) -> None:
        self.props.append(Prop(build, arguments, placing, tint))

    def facing_camera(self, centre: glm.vec3, scale: float) -> glm.mat4:
        return glm.scale(glm.translate(centre) * self.pose.rotation, glm.vec3(scale))

    def orb(self, centre: glm.vec3, radius: float, colour: Colour) -> None:
        self.orbs.append((centre.x, centre.y, centre.z, radius, *colour, 1))

    def pool(
        self, centre: glm.vec3, radius: float, light: Colour, strength: float, shade: float = 0
    ) -> None:
        red, green, blue = (strength * part for part in light)
        self.pools.append((centre.x, 0, centre.z, radius, red, green, blue, shade))


def place_of(x: float, y: float, height: float = 0) -> glm.vec3:
    """Where a pixel of the maze is."""
    return glm.vec3((x - CENTRE_X) / TILE_PIXELS + 0.5, height, (y - CENTRE_Y) / TILE_PIXELS + 0.5)


def colour_of(index: int) -> Colour:
    """One of the palette's."""
    red, green, blue = RGB[index].tolist()
    return red / 255, green / 255, blue / 255
