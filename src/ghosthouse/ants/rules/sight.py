"""What each player sees, as one bit a square, and what it calls the players that it meets."""

from ghosthouse.ants.rules.board import Board, strip_at, strip_mask, words_across
from ghosthouse.ants.rules.squares import SQUARES, WORDS_PER_ROW, has_bit
from ghosthouse.ants.rules.state import NOBODY, Ant, Colony, World
from ghosthouse.ants.settings import MAX_PLAYERS
from ghosthouse.jit import kernel, unsigned, widened

_LIVE_ANT, _HILL, _DEAD_ANT, _NOTHING = range(4)
_NO_STRANGER = _NOTHING * SQUARES * MAX_PLAYERS


@kernel
def look_around(board: Board, world: World) -> None:
    """Work out what each player sees. Only live ants see, and water hides nothing."""
    for player in range(board.players):
        colony = world.colonies[player]
        for word in range(board.torus.rows * WORDS_PER_ROW):
            colony.seen_before[unsigned(word)] |= colony.sight[unsigned(word)]
            colony.sight[unsigned(word)] = 0
    for index in range(world.ant_count):
        ant = world.ants[unsigned(index)]
        _add_sight(board, world.colonies[unsigned(ant.owner)], ant)
    for player in range(board.players):
        _meet_strangers(board, world, world.colonies[player])


@kernel
def _add_sight(board: Board, colony: Colony, ant: Ant) -> None:
    strips, square = board.vision, widened(ant.square)
    for word in range(words_across(board)):
        if strip_mask(board, square, strips.widest, word) != 0:
            for strip in range(strips.size):
                place, mask = strip_at(board, strips, strip, square, word)
                colony.sight[unsigned(place)] |= mask


@kernel
def _meet_strangers(board: Board, world: World, colony: Colony) -> None:
    """Number newly seen players: by their live ants row by row, then hills, then dead ants."""
    while colony.met_count < board.players:
        first = _NO_STRANGER
        for index in range(world.ant_count):
            ant = world.ants[unsigned(index)]
            first = min(first, _claim(colony, _LIVE_ANT, ant.square, ant.owner))
        for index in range(world.hill_count):
            hill = world.hills[index]
            if not hill.is_razed:
                first = min(first, _claim(colony, _HILL, hill.square, hill.owner))
        for index in range(world.dead_count):
            ant = world.dead[index]
            first = min(first, _claim(colony, _DEAD_ANT, ant.square, ant.owner))
        if first == _NO_STRANGER:
            break
        meet(colony, first % MAX_PLAYERS)


@kernel
def _claim(colony: Colony, kind: int, square: int, owner: int) -> int:
    if colony.numbers[unsigned(owner)] != NOBODY or not has_bit(colony.sight, widened(square)):
        return _NO_STRANGER
    return (kind * SQUARES + square) * MAX_PLAYERS + owner


@kernel
def meet(colony: Colony, player: int) -> None:
    colony.numbers[player] = colony.met_count
    colony.met_count += 1
