"""Focus battles: an ant's attention is split among all the enemies in its range."""

from ghosthouse.ants.rules.board import Board, strip_at, strip_mask, words_across
from ghosthouse.ants.rules.squares import WORDS_PER_ROW, around, set_bit
from ghosthouse.ants.rules.state import NOBODY, Ant, World, bury_doomed
from ghosthouse.jit import Array, kernel, unsigned, widened


@kernel
def resolve_battles(board: Board, world: World) -> None:
    """Kill each ant that has an enemy in range with no more enemies than it has itself."""
    _map_presence(board, world)
    for index in range(world.ant_count):
        ant = world.ants[unsigned(index)]
        foes = _count_foes(board, world, ant) if _has_foe(board, world, ant) else 0
        world.foes_at[unsigned(ant.square)] = foes
    for index in range(world.ant_count):
        ant = world.ants[unsigned(index)]
        ant.is_doomed = world.foes_at[unsigned(ant.square)] > 0 and _is_beaten(board, world, ant)
    bury_doomed(world)


@kernel
def _map_presence(board: Board, world: World) -> None:
    _wipe(board, world.presence)
    for player in range(board.players):
        _wipe(board, world.colonies[player].presence)
    for index in range(world.ant_count):
        ant = world.ants[unsigned(index)]
        set_bit(world.presence, ant.square)
        set_bit(world.colonies[unsigned(ant.owner)].presence, ant.square)


@kernel
def _wipe(board: Board, bits: Array[int]) -> None:
    for word in range(board.torus.rows * WORDS_PER_ROW):
        bits[unsigned(word)] = 0


@kernel
def _has_foe(board: Board, world: World, ant: Ant) -> bool:
    """Whether any enemy is in range. This bit test is much faster than counting them."""
    strips, own, foes = board.attack_strips, world.colonies[unsigned(ant.owner)].presence, 0
    for word in range(words_across(board)):
        if strip_mask(board, widened(ant.square), strips.widest, word) != 0:
            for strip in range(strips.size):
                place, mask = strip_at(board, strips, strip, widened(ant.square), word)
                foes |= mask & world.presence[unsigned(place)] & ~own[unsigned(place)]
    return foes != 0


@kernel
def _count_foes(board: Board, world: World, ant: Ant) -> int:
    foes = 0
    for index in range(board.attack.size):
        foes += _is_foe(world, ant, around(board.torus, ant.square, board.attack, index))
    return foes


@kernel
def _is_beaten(board: Board, world: World, ant: Ant) -> bool:
    for index in range(board.attack.size):
        square = around(board.torus, ant.square, board.attack, index)
        if _is_foe(world, ant, square) and world.foes_at[square] <= world.foes_at[ant.square]:
            return True
    return False


@kernel
def _is_foe(world: World, ant: Ant, square: int) -> bool:
    owner = world.owner_at[unsigned(square)]
    return (owner != NOBODY) & (owner != ant.owner)
