"""The champion ghosts. They weigh the room that a joint move leaves against how playouts go."""

from ghosthouse.bots.champion.playouts import playout
from ghosthouse.bots.memetix import best_reply, joint_move_count, set_orders
from ghosthouse.bots.mind import Mind, is_first_to_choose
from ghosthouse.core.geometry import NO_MOVE
from ghosthouse.core.kernel import kernel, widened
from ghosthouse.core.rng import roll_word
from ghosthouse.maze.graph import Graph

PLAYOUTS = 48
"""For each joint move."""
HORIZON_TICKS, WARY_STEPS = 90, 20
DEATH_POINTS = 1000.0
POINTS_PER_ROOM, MOST_ROOM = 0.006, 300_000
"""Room is Memetix's measure of a position. Playouts alone would let a careful Pac-Man slip away."""


@kernel
def ghosts(mind: Mind, graph: Graph, index: int) -> int:
    if is_first_to_choose(mind.sight, index):
        _plan(mind, graph)
    return mind.sight.ghosts[index].plan


@kernel
def _plan(mind: Mind, graph: Graph) -> None:
    """Every joint move is tried against the same luck."""
    chosen, least, seed = 0, 0.0, roll_word(mind.habits.dice)
    for joint_move in range(joint_move_count(mind.sight, graph)):
        room = max(min(best_reply(mind, graph, joint_move), MOST_ROOM), -MOST_ROOM)
        points = POINTS_PER_ROOM * room + _mean_points(mind, graph, joint_move, seed)
        if joint_move == 0 or points < least:
            chosen, least = joint_move, points
    set_orders(mind.sight, graph, chosen)


@kernel
def _mean_points(mind: Mind, graph: Graph, joint_move: int, seed: int) -> float:
    total, manner = 0.0, (widened(NO_MOVE), widened(HORIZON_TICKS), widened(WARY_STEPS))
    for number in range(PLAYOUTS):
        mind.trial = mind.sight
        set_orders(mind.trial, graph, joint_move)
        total += playout(mind, graph, seed + number, *manner, (DEATH_POINTS, 0.0, 0.0))
    return total / PLAYOUTS
