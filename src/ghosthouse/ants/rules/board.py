"""`Board`: the record of all that stays the same throughout a game."""

from ctypes import c_int32, c_int64, c_uint32
from typing import Annotated

import numpy as np

from ghosthouse.ants.maps.supply import Supply
from ghosthouse.ants.maps.torus import Mask, Shape, coords, disc
from ghosthouse.ants.rules.squares import (
    REACH,
    SQUARES,
    WORDS_PER_ROW,
    Bits,
    Disc,
    Ints,
    Torus,
    col_of,
    fill_disc,
    fill_torus,
    row_start,
    square_at,
    to_words,
    word_of,
)
from ghosthouse.ants.settings import MAX_SIDE, Settings
from ghosthouse.jit import Array, Flag, Int, Record, RecordArray, kernel, new_records, unsigned
from ghosthouse.jit.rng import scramble

HALF_WIDTHS = REACH + 1


class Strips(Record):
    """A disc as one horizontal strip for each of its rows, so that it can be tested as bits."""

    size: Int
    widest: Int
    rows: Annotated[Array[int], c_int32 * (2 * REACH + 1)]
    half_widths: Annotated[Array[int], c_int32 * (2 * REACH + 1)]


class Board(Record):
    torus: Torus
    players: Int
    turns: Int
    has_early_endings: Flag
    stream: Annotated[int, c_uint32]
    water: Bits

    attack: Disc
    attack_strips: Strips
    gather: Disc
    vision: Strips
    strip_masks: Annotated[Array[int], c_int64 * (MAX_SIDE * HALF_WIDTHS * WORDS_PER_ROW)]
    """The bits of a strip, by its middle column and its half width."""

    food_rate: Int
    food_turn: Int
    set_count: Int
    set_starts: Annotated[Array[int], c_int32 * (SQUARES + 1)]
    set_members: Ints


@kernel
def words_across(board: Board) -> int:
    return word_of(board.torus.cols - 1) + 1


@kernel
def strip_mask(board: Board, middle: int, half_width: int, word: int) -> int:
    strip = col_of(middle) * HALF_WIDTHS + half_width
    return board.strip_masks[unsigned(strip * WORDS_PER_ROW + word)]


@kernel
def strip_at(board: Board, strips: Strips, strip: int, middle: int, word: int) -> tuple[int, int]:
    """One word of one strip of a disc: its place among a board's `Bits`, and its bits."""
    first = word_of(row_start(board.torus, middle, strips.rows[unsigned(strip)]))
    return first + word, strip_mask(board, middle, strips.half_widths[unsigned(strip)], word)


def new_board(water: Mask, players: int, settings: Settings, supply: Supply) -> RecordArray:
    """Lay out a board for the kernels."""
    board, shape = new_records(Board), (water.shape[0], water.shape[1])
    fill_torus(board["torus"], shape)
    board["players"], board["turns"] = players, settings.turns
    board["has_early_endings"], board["stream"] = settings.early_endings, scramble(settings.seed)
    _fill(board["water"], to_words(water))
    fill_disc(board["attack"], settings.attack_radius2, shape)
    fill_disc(board["gather"], settings.gather_radius2, shape)
    _fill_strips(board["attack_strips"], settings.attack_radius2, shape)
    _fill_strips(board["vision"], settings.view_radius2, shape)
    _fill(board["strip_masks"], to_words(_strips(shape[1])))

    board["food_rate"], board["food_turn"] = supply.rate, supply.turn
    board["set_count"] = len(supply.sets)
    _fill(board["set_starts"], np.cumsum([0, *map(len, supply.sets)]))
    members = coords((square for squares in supply.sets for square in squares), 2)
    _fill(board["set_members"], square_at(*members.T))
    return board


def _fill(field: RecordArray, values: RecordArray) -> None:
    field[0, : len(values)] = values


def _fill_strips(strips: RecordArray, radius2: int, shape: Shape) -> None:
    rows, cols = disc(radius2, shape).T
    distinct = np.unique(rows)
    strips["size"], strips["widest"] = len(distinct), cols.max()
    _fill(strips["rows"], distinct)
    _fill(strips["half_widths"], np.array([cols[rows == row].max() for row in distinct]))


def _strips(cols: int) -> Mask:
    ahead = (np.arange(cols) - np.arange(cols)[:, None]) % cols
    apart = np.minimum(ahead, cols - ahead)
    is_within: Mask = apart[:, None, :] <= np.arange(HALF_WIDTHS)[:, None]
    return is_within.reshape(-1, cols)
