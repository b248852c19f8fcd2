"""Squares as kernels know them: one number, with the row in its high bits."""

from ctypes import c_int8, c_int32, c_int64
from math import isqrt
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from ghosthouse.ants.maps.torus import STEPS, Coords, Mask, Shape, disc
from ghosthouse.ants.settings import MAX_REACH_RADIUS2, MAX_SIDE, MAX_VIEW_RADIUS2
from ghosthouse.jit import Array, Int, Record, RecordArray, kernel, unsigned

COL_BITS = (MAX_SIDE - 1).bit_length()
SQUARES = MAX_SIDE * MAX_SIDE
WORD_BITS = 64
WORDS_PER_ROW = MAX_SIDE // WORD_BITS
REACH = isqrt(MAX_VIEW_RADIUS2)
"""No rule looks further from a square than this."""

WAYS = len(STEPS)
STAY = WAYS
_ROW_STEPS, _COL_STEPS = np.array([*STEPS.values(), (0, 0)]).T.copy()
_WORD_SHIFT = (WORD_BITS - 1).bit_length()
_BITS = np.int64(1) << np.arange(WORD_BITS)
_DISC_SQUARES = (2 * isqrt(MAX_REACH_RADIUS2) + 1) ** 2

Bytes = Annotated[Array[int], c_int8 * SQUARES]
Ints = Annotated[Array[int], c_int32 * SQUARES]
Bits = Annotated[Array[int], c_int64 * (SQUARES // WORD_BITS)]


class Disc(Record):
    """The offsets within a radius."""

    size: Int
    rows: Annotated[Array[int], c_int32 * _DISC_SQUARES]
    cols: Annotated[Array[int], c_int32 * _DISC_SQUARES]


class Torus(Record):
    """The size of a board, and tables that wrap round it without dividing."""

    rows: Int
    cols: Int
    row_starts: Annotated[Array[int], c_int32 * (MAX_SIDE + 2 * REACH)]
    wrapped_cols: Annotated[Array[int], c_int32 * (MAX_SIDE + 2 * REACH)]


@kernel
def square_at(row: Any, col: Any) -> Any:
    """Pack a row and a column into a square. From Python it also works on arrays."""
    return (row << COL_BITS) | col


@kernel
def row_of(square: Any) -> Any:
    return square >> COL_BITS


@kernel
def col_of(square: Any) -> Any:
    return square & (MAX_SIDE - 1)


@kernel
def row_start(torus: Torus, square: int, rows: int) -> int:
    """The first square of the row that is so many further down."""
    return torus.row_starts[unsigned(row_of(square) + rows + REACH)]


@kernel
def shifted(torus: Torus, square: int, rows: int, cols: int) -> int:
    col = torus.wrapped_cols[unsigned(col_of(square) + cols + REACH)]
    return row_start(torus, square, rows) | col


@kernel
def neighbour(torus: Torus, square: int, way: int) -> int:
    """The square one step in a direction, or the same one for STAY."""
    return shifted(torus, square, _ROW_STEPS[unsigned(way)], _COL_STEPS[unsigned(way)])


@kernel
def around(torus: Torus, square: int, reach: Disc, index: int) -> int:
    return shifted(torus, square, reach.rows[unsigned(index)], reach.cols[unsigned(index)])


@kernel
def word_of(square: int) -> int:
    return square >> _WORD_SHIFT


@kernel
def has_bit(bits: Array[int], square: int) -> bool:
    return (bits[unsigned(word_of(square))] >> (square & (WORD_BITS - 1))) & 1 != 0


@kernel
def set_bit(bits: Array[int], square: int) -> None:
    bits[unsigned(word_of(square))] |= _BITS[unsigned(square & (WORD_BITS - 1))]


def fill_torus(torus: RecordArray, shape: Shape) -> None:
    torus["rows"], torus["cols"] = shape
    places = np.arange(-REACH, MAX_SIDE + REACH)
    torus["row_starts"] = square_at(places % shape[0], 0)
    torus["wrapped_cols"] = places % shape[1]


def fill_disc(reach: RecordArray, radius2: int, shape: Shape) -> None:
    offsets = disc(radius2, shape)
    reach["size"] = len(offsets)
    reach["rows"][0, : len(offsets)], reach["cols"][0, : len(offsets)] = offsets.T


def as_grid(field: NDArray[Any], shape: Shape) -> NDArray[Any]:
    """View a field that has an item for every square as a 2D array."""
    return field.reshape(MAX_SIDE, MAX_SIDE)[: shape[0], : shape[1]]


def as_coords(squares: NDArray[Any], *more: NDArray[Any]) -> Coords:
    """Unpack squares into sorted `Coords`, with any more columns after the row and column."""
    order = np.lexsort((*more[::-1], squares))
    return np.column_stack((row_of(squares), col_of(squares), *more))[order].astype(np.int64)


def to_words(grid: Mask) -> NDArray[np.int64]:
    """Pack a mask into `Bits`."""
    padded = np.zeros((len(grid), MAX_SIDE), bool)
    padded[:, : grid.shape[1]] = grid
    return np.packbits(padded, bitorder="little").view("<i8")


def from_words(words: NDArray[np.int64], shape: Shape) -> Mask:
    """Unpack `Bits` into a mask."""
    raw = words[: shape[0] * WORDS_PER_ROW].astype("<i8").view(np.uint8)
    bits = np.unpackbits(raw, bitorder="little").view(bool)
    return bits.reshape(-1, MAX_SIDE)[:, : shape[1]]
