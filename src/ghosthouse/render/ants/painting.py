"""Painting squares and marks on an Ants board at any zoom. It wraps, so panning never ends."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ghosthouse.ants.maps.torus import Coords, Shape
from ghosthouse.render.art.palette import Pixels

MAX_SQUARE_PIXELS = 32


@dataclass
class Viewport:
    """Which part of a board is shown, and how large."""

    shape: Shape
    zoom: int = 1
    middle: tuple[float, float] | None = None
    """In squares. The default is the middle of the board."""
    room: tuple[int, int] = (424, 592)
    """The most pixels that it may fill, down and across."""
    has_whole_squares: bool = False

    @property
    def square_pixels(self) -> float:
        fit = min(self.room[0] / self.shape[0], self.room[1] / self.shape[1])
        return min(
            max(1, int(fit) if self.has_whole_squares else fit) * self.zoom, MAX_SQUARE_PIXELS
        )

    @property
    def board_pixels(self) -> NDArray[np.int64]:
        """The height and width of the whole board, in pixels."""
        return np.array([round(side * self.square_pixels) for side in self.shape])

    @property
    def size(self) -> NDArray[np.int64]:
        return np.minimum(self.board_pixels, self.room)

    @property
    def corner(self) -> NDArray[np.int64]:
        return np.rint(self._middle * self.square_pixels - self.size / 2).astype(np.int64)

    def pan(self, down_pixels: float, right_pixels: float) -> None:
        row, col = self._middle + np.array([down_pixels, right_pixels]) / self.square_pixels
        self.middle = (row % self.shape[0], col % self.shape[1])

    def step_zoom(self, steps: int) -> None:
        if steps < 0 or self.square_pixels < MAX_SQUARE_PIXELS:
            self.zoom = max(1, self.zoom + steps)

    @property
    def _middle(self) -> NDArray[np.float64]:
        return np.array(self.middle or np.array(self.shape) / 2)


def magnified(ground: Pixels, viewport: Viewport) -> Pixels:
    rows, cols = (
        ((np.arange(size) + start + 0.5) // viewport.square_pixels).astype(int) % side
        for size, start, side in zip(viewport.size, viewport.corner, viewport.shape, strict=True)
    )
    return np.asarray(ground[rows][:, cols], np.uint8)


def stamp(
    pixels: Pixels,
    viewport: Viewport,
    kind: str,
    squares: NDArray[np.number],
    colours: Pixels | int,
) -> None:
    corners = np.rint(squares * viewport.square_pixels).astype(np.int64) - viewport.corner
    spots = (corners[:, None] + _spots(kind, round(viewport.square_pixels))) % viewport.board_pixels
    is_shown = (spots < viewport.size).all(axis=2)
    paint = np.broadcast_to(np.reshape(colours, (-1, 1)), is_shown.shape)
    pixels[tuple(spots[is_shown].T)] = paint[is_shown]


@cache
def _spots(kind: str, side: int) -> Coords:
    """The pixels of a mark, from its square's corner. A hill's ring goes round its square."""
    spots = np.indices((3 * side, 3 * side)).reshape(2, -1).T - side
    down, across = np.abs(spots + 0.5 - side / 2).T
    radius, edge = np.hypot(down, across), np.maximum(down, across)
    line = max(1, side // 6)
    is_painted = {
        "dot": radius <= max(side / 2, 1.5 if side == 3 else 0.75) - side // 12,
        "ring": np.abs(radius - 1.1 * side) <= max(0.7, side / 5),
        "speck": (spots == side // 2).all(axis=1),
        "circle": np.abs(radius - side / 2 + line / 2) <= max(0.5, line / 2),
        "crumb": down + across <= max(side * 0.4, min(side - 1, 1)),
        "cross": (edge < side / 2) & (np.abs(down - across) < line),
        "frame": (side / 2 - line <= edge) & (edge < side / 2),
    }[kind]
    return spots[is_painted]  # type: ignore[no-any-return]
