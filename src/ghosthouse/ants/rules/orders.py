"""Orders: parsing them, accepting or rejecting each as the contest did, and moving the ants."""

import numpy as np
from numpy.typing import NDArray

from ghosthouse.ants.maps.torus import DIRECTIONS
from ghosthouse.ants.rules.board import Board
from ghosthouse.ants.rules.squares import STAY, has_bit, neighbour, square_at
from ghosthouse.ants.rules.state import NO_ORDER, NOBODY, World, bury_doomed
from ghosthouse.jit import Array, entry_kernel, kernel, unsigned, widened

Text = NDArray[np.uint8]

ACCEPTED, UNKNOWN_ACTION, BADLY_FORMATTED, INVALID_SQUARE, INVALID_DIRECTION = range(5)
DUPLICATE, OUT_OF_BOUNDS, NOT_PLAYER_ANT, BLOCKED = range(5, 9)
REASONS = {
    UNKNOWN_ACTION: "unknown action",
    BADLY_FORMATTED: "incorrectly formatted order",
    INVALID_SQUARE: "invalid row or col",
    INVALID_DIRECTION: "invalid direction",
    DUPLICATE: "duplicate order",
    OUT_OF_BOUNDS: "out of bounds",
    NOT_PLAYER_ANT: "not player ant",
    BLOCKED: "move blocked",
}

_NEWLINE, _COMMENT, _PLUS, _MINUS, _ZERO, _NINE, _ACTION, _CAPITAL_ACTION = b"\n#+-09oO"
_FAR_OFF = 10**6
"""Larger numbers are clamped to this, as they are out of bounds anyway."""
_NOT_A_NUMBER = -10 * _FAR_OFF
_IS_BLANK = np.array([bytes([code]).isspace() and code != _NEWLINE for code in range(256)])
_IS_IN_WORD = np.array([not bytes([code]).isspace() for code in range(256)])
_WAY_OF_LETTER = np.array([DIRECTIONS.encode().find(bytes([code]).lower()) for code in range(256)])


@entry_kernel
def take_orders(
    boards: Array[Board], worlds: Array[World], player: int, text: Text, verdicts: NDArray[np.int8]
) -> int:
    """Give a verdict on each line, and count the rejections. Every line ends in a newline."""
    at = line = rejections = 0
    while at < len(text):
        verdict, at = _take_line(boards[0], worlds[0], player, text, at)
        while text[unsigned(at)] != _NEWLINE:
            at += 1
        verdicts[line] = verdict
        rejections += verdict != ACCEPTED
        at, line = at + 1, line + 1
    return rejections


@kernel
def _take_line(board: Board, world: World, player: int, text: Text, at: int) -> tuple[int, int]:
    """Parse and take one order. Return the verdict, and how far the text has been read."""
    start, at = _word(text, at)
    action = text[unsigned(start)]
    if start == at or action == _COMMENT:
        return ACCEPTED, at
    if at - start > 1 or (action != _ACTION and action != _CAPITAL_ACTION):
        return UNKNOWN_ACTION, at
    row_start, row_end = _word(text, at)
    col_start, col_end = _word(text, row_end)
    way_start, way_end = _word(text, col_end)
    surplus_start, at = _word(text, way_end)
    if way_start == way_end or surplus_start != at:
        return BADLY_FORMATTED, at
    row, col = _number(text, row_start, row_end), _number(text, col_start, col_end)
    if row == _NOT_A_NUMBER or col == _NOT_A_NUMBER:
        return INVALID_SQUARE, at
    way = _WAY_OF_LETTER[text[unsigned(way_start)]]
    if way_end - way_start > 1 or way < 0:
        return INVALID_DIRECTION, at
    return _take_order(board, world, player, row, col, way), at


@kernel
def _take_order(board: Board, world: World, player: int, row: int, col: int, way: int) -> int:
    rows, cols = board.torus.rows, board.torus.cols
    if not (-rows <= row < rows and -cols <= col < cols):
        return OUT_OF_BOUNDS
    if row < 0 or col < 0:
        # The contest's engine looked for the ant first, where Python counts from the end.
        is_own = world.owner_at[square_at(row % rows, col % cols)] == player
        return OUT_OF_BOUNDS if is_own else NOT_PLAYER_ANT
    square = square_at(row, col)
    if world.owner_at[unsigned(square)] != player:
        return NOT_PLAYER_ANT
    if world.order_at[unsigned(square)] != NO_ORDER:
        return DUPLICATE
    target = neighbour(board.torus, square, way)
    if has_bit(board.water, target) or world.has_food[unsigned(target)]:
        return BLOCKED
    world.order_at[unsigned(square)] = way
    return ACCEPTED


@kernel
def _word(text: Text, at: int) -> tuple[int, int]:
    """Where the line's next word starts and ends. It is empty if there is none."""
    while _IS_BLANK[text[unsigned(at)]]:
        at += 1
    end = at
    while _IS_IN_WORD[text[unsigned(end)]]:
        end += 1
    return at, end


@kernel
def _number(text: Text, start: int, end: int) -> int:
    sign = text[unsigned(start)]
    first = start + 1 if sign == _PLUS or sign == _MINUS else start
    if first == end:
        return _NOT_A_NUMBER
    size = 0
    for at in range(first, end):
        digit = widened(text[unsigned(at)])
        if not _ZERO <= digit <= _NINE:
            return _NOT_A_NUMBER
        size = min(10 * size + digit - _ZERO, _FAR_OFF)
    return -size if sign == _MINUS else size


@kernel
def move_ants(board: Board, world: World) -> None:
    """Move all ants at once. Any that end on one square die, friends too. Swapping is safe."""
    for index in range(world.ant_count):
        ant = world.ants[unsigned(index)]
        origin = unsigned(ant.square)
        order = world.order_at[origin]
        world.order_at[origin], world.owner_at[origin] = NO_ORDER, NOBODY
        ant.origin, ant.way = ant.square, STAY if order == NO_ORDER else order
        ant.square = neighbour(board.torus, ant.origin, ant.way)
        world.arrivals[unsigned(ant.square)] += 1
    for index in range(world.ant_count):
        ant = world.ants[unsigned(index)]
        # The first to be looked at wipes the count, so the others find none.
        ant.is_doomed = world.arrivals[unsigned(ant.square)] != 1
        world.arrivals[unsigned(ant.square)] = 0
        world.owner_at[unsigned(ant.square)] = ant.owner
    bury_doomed(world)
