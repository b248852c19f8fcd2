"""Points, and the 4 x 4 matrices that place things. In a product, the rightmost acts first."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

Vector = NDArray[np.float64]
Matrix = NDArray[np.float64]
X, Y, Z = np.eye(3)


def translation(offset: ArrayLike) -> Matrix:
    matrix = np.eye(4)
    matrix[:3, 3] = offset
    return matrix


def scaling(x: float, y: float | None = None, z: float | None = None) -> Matrix:
    """Scale along each axis, or by one number along all."""
    return np.diag((x, x if y is None else y, x if z is None else z, 1.0))


def rotation(degrees: float, axis: Vector) -> Matrix:
    """Turn anticlockwise about an axis of length 1."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    x, y, z = axis.tolist()
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    matrix = np.eye(4)
    matrix[:3, :3] += sin * cross + (1 - cos) * cross @ cross
    return matrix


def perspective(field_degrees: float, aspect: float, near: float, far: float) -> Matrix:
    """Project from a camera's own axes to OpenGL's clip space."""
    zoom = 1 / math.tan(math.radians(field_degrees / 2))
    matrix = np.diag((zoom / aspect, zoom, (far + near) / (near - far), 0))
    matrix[2, 3], matrix[3, 2] = 2 * far * near / (near - far), -1
    return matrix
