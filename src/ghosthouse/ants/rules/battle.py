"""Focus battles: an ant's attention is split among all the enemies in its range."""

from ghosthouse.ants.rules.board import Board
from ghosthouse.ants.rules.squares import around
from ghosthouse.ants.rules.state import NOBODY, Ant, World, bury_doomed
from ghosthouse.core.kernel import kernel, unsigned


@kernel
def resolve_battles(board: Board, world: World) -> None:
    """An ant dies if an enemy in its range has no more enemies than it has itself."""
    for index in range(world.ant_count):
        ant = world.ants[unsigned(index)]
        world.foes_at[unsigned(ant.square)] = _count_foes(board, world, ant)
    for index in range(world.ant_count):
        ant = world.ants[unsigned(index)]
        ant.is_doomed = world.foes_at[unsigned(ant.square)] > 0 and _is_beaten(board, world, ant)
    bury_doomed(world)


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
