"""The 3D cameras. Only the orbiting one turns, so that the arrow keys keep their meaning."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ghosthouse.render.view3d import matrices
from ghosthouse.render.view3d.matrices import Matrix, Vector, X, Y
from ghosthouse.render.views import CameraName

FIELD_DEGREES = 40
_EASE_PER_TICK = 0.09
_PITCHES = {CameraName.OVERHEAD: 90, CameraName.TILTED: 54, CameraName.SIDE: 17}
_FOLLOWING_PITCH, _FOLLOWING_DISTANCE = 46, 17
_ROOM_ACROSS, _ROOM_ABOVE, _ROOM_BELOW = 0.97, 0.9, 0.95
"""The shares of the picture that the maze may fill. Targets are shown just outside it."""
_ORBIT_PITCHES, _ORBIT_DISTANCES = (8, 90), (4, 250)
_DEGREES_PER_PIXEL = 0.3


def clamped(value: float, least: float, most: float) -> float:
    return min(max(value, least), most)


class Pose(NamedTuple):
    """A camera's position, by the point of the floor that it looks at. Angles are in degrees."""

    x: float
    z: float
    yaw: float
    pitch: float
    distance: float

    @property
    def rotation(self) -> Matrix:
        """The matrix from the camera's own axes to the maze's."""
        return _orientation(self.yaw, self.pitch)

    @property
    def across(self) -> Vector:
        """The direction in the maze that is rightwards in the picture."""
        return self.rotation[:3, 0]

    @property
    def upward(self) -> Vector:
        """The direction in the maze that is upwards in the picture."""
        return self.rotation[:3, 1]

    @property
    def eye(self) -> Vector:
        return np.asarray(self.rotation[:3, 2] * self.distance + np.array([self.x, 0, self.z]))

    def projection(self, aspect: float) -> Matrix:
        """Make the matrix from the maze to the picture."""
        lens = matrices.perspective(FIELD_DEGREES, aspect, 1, self.distance + 120)
        return lens @ self.rotation.T @ matrices.translation(-self.eye)


@lru_cache(maxsize=1)
def _orientation(yaw: float, pitch: float) -> Matrix:
    return matrices.rotation(yaw, Y) @ matrices.rotation(-pitch, X)


class Camera:
    """A camera that moves smoothly towards the pose that its name calls for."""

    def __init__(self, name: CameraName = CameraName.TILTED) -> None:
        self.name = name
        self._pose: Pose | None = None
        self._orbit: Pose | None = None

    def follow(self, size: tuple[int, int], pacman: Vector, aspect: float, ticks: float) -> Pose:
        """Advance by some ticks, and return the new pose. `size` is the maze's, in tiles."""
        wanted = self._wanted(size, pacman, aspect)
        now, share = self._pose or wanted, 1 - (1 - _EASE_PER_TICK) ** ticks
        now = now._replace(yaw=wanted.yaw + (now.yaw - wanted.yaw + 180) % 360 - 180)
        self._pose = Pose(*(a + (b - a) * share for a, b in zip(now, wanted, strict=True)))
        return self._pose

    def drag(self, dx: float, dy: float, zoom: float = 1) -> None:
        """Orbit by a mouse's movement, from wherever the camera is."""
        if pose := (self._orbit if self.name == CameraName.ORBIT else self._pose):
            self.name = CameraName.ORBIT
            self._orbit = pose._replace(
                yaw=pose.yaw - dx * _DEGREES_PER_PIXEL,
                pitch=clamped(pose.pitch + dy * _DEGREES_PER_PIXEL, *_ORBIT_PITCHES),
                distance=clamped(pose.distance * zoom, *_ORBIT_DISTANCES),
            )

    def _wanted(self, size: tuple[int, int], pacman: Vector, aspect: float) -> Pose:
        if self.name == CameraName.FOLLOWING:
            distance = _FOLLOWING_DISTANCE / min(1, aspect)
            x, _, z = pacman.tolist()
            return Pose(x, z - 0.5, 0, _FOLLOWING_PITCH, distance)
        if self.name == CameraName.ORBIT:
            distance = 1.25 * _framing(size, 40, aspect).distance
            self._orbit = self._orbit or Pose(size[0] / 2, size[1] / 2, 30, 40, distance)
            return self._orbit
        return _framing(size, _PITCHES[self.name], aspect)


@lru_cache(maxsize=4)
def _framing(size: tuple[int, int], pitch: float, aspect: float) -> Pose:
    """Find the nearest pose at this pitch that shows the whole maze."""
    width, depth = max(size[0], 12), max(size[1], 8)
    slope = math.tan(math.radians(FIELD_DEGREES / 2))
    sin, cos = math.sin(math.radians(pitch)), math.cos(math.radians(pitch))

    def distance_from(shift: float) -> float:
        near, far = depth / 2 - shift, depth / 2 + shift
        return max(
            near * cos + width / 2 / (slope * aspect * _ROOM_ACROSS),
            near * cos + near * sin / (slope * _ROOM_BELOW),
            -far * cos + (far * sin + cos) / (slope * _ROOM_ABOVE),
        )

    def imbalance(shift: float) -> float:
        near, far, distance = depth / 2 - shift, depth / 2 + shift, distance_from(shift)
        below, above = near / (distance - near * cos), far / (distance + far * cos)
        return abs(below / _ROOM_BELOW - above / _ROOM_ABOVE)

    shift = min((depth * step / 50 for step in range(-2, 15)), key=imbalance)
    return Pose(size[0] / 2, size[1] / 2 + shift, 0, pitch, distance_from(shift))
