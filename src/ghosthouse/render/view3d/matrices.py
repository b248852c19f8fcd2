"""Points, and the 4 x 4 matrices that place things. In a product, the rightmost acts first."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

Vector = NDArray[np.float64]
Matrix = NDArray[np.float64]
X, Y, Z = np.eye(3)
_IDENTITY = np.eye(4)  # A shot makes over a hundred matrices, and to copy this is the quickest way.


def translation(offset: ArrayLike) -> Matrix:
    matrix = _IDENTITY.copy()
    matrix[:3, 3] = offset
    return matrix


def scaling(x: float, y: float | None = None, z: float | None = None) -> Matrix:
    """Scale along each axis, or by one number along all."""
    matrix = _IDENTITY.copy()
    matrix[0, 0], matrix[1, 1], matrix[2, 2] = x, x if y is None else y, x if z is None else z
    return matrix


def rotation(degrees: float, axis: Vector) -> Matrix:
    """Turn anticlockwise about an axis of length 1."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    (x, y, z), rest = axis.tolist(), 1 - cos
    return np.array((
        cos + rest * x * x, rest * x * y - sin * z, rest * x * z + sin * y, 0.0,
        rest * x * y + sin * z, cos + rest * y * y, rest * y * z - sin * x, 0.0,
        rest * x * z - sin * y, rest * y * z + sin * x, cos + rest * z * z, 0.0,
        0.0, 0.0, 0.0, 1.0,
    )).reshape(4, 4)  # fmt: skip


def perspective(field_degrees: float, aspect: float, near: float, far: float) -> Matrix:
    """Project from a camera's own axes to OpenGL's clip space."""
    zoom = 1 / math.tan(math.radians(field_degrees / 2))
    matrix = np.diag((zoom / aspect, zoom, (far + near) / (near - far), 0))
    matrix[2, 3], matrix[3, 2] = 2 * far * near / (near - far), -1
    return matrix
