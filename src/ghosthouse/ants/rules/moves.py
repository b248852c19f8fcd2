"""Ants move all at once, and those that meet die."""

from ghosthouse.ants.rules.board import Board
from ghosthouse.ants.rules.squares import STAY, neighbour
from ghosthouse.ants.rules.state import NO_ORDER, NOBODY, World, bury_doomed
from ghosthouse.jit import kernel, unsigned


@kernel
def move_ants(board: Board, world: World, are_orders_void: bool) -> None:
    """Two or more that end on one square all die, friends too. Swapping is safe."""
    for index in range(world.ant_count):
        ant = world.ants[unsigned(index)]
        origin = unsigned(ant.square)
        order = world.order_at[origin]
        is_void = are_orders_void or world.colonies[unsigned(ant.owner)].is_dropped
        world.order_at[origin], world.owner_at[origin] = NO_ORDER, NOBODY
        ant.origin, ant.way = ant.square, STAY if is_void or order == NO_ORDER else order
        ant.square = neighbour(board.torus, ant.origin, ant.way)
        world.arrivals[unsigned(ant.square)] += 1
    for index in range(world.ant_count):
        ant = world.ants[unsigned(index)]
        # The first to be looked at wipes the count, so the others find none.
        ant.is_doomed = world.arrivals[unsigned(ant.square)] != 1
        world.arrivals[unsigned(ant.square)] = 0
        world.owner_at[unsigned(ant.square)] = ant.owner
    bury_doomed(world)
