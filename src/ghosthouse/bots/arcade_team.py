"""The arcade's four personalities, for rules that have none of their own."""

from ghosthouse.bots.mind import Mind
from ghosthouse.core.ghosts import BLINKY, CLYDE, INKY, PINKY
from ghosthouse.core.kernel import kernel, widened
from ghosthouse.core.personalities import Target, clyde_aim, inky_aim, nearest_way, pinky_aim
from ghosthouse.core.rng import any_way
from ghosthouse.maze.graph import Graph, node_tile
from ghosthouse.versus.state import State


@kernel
def _aim(sight: State, graph: Graph, index: int) -> Target:
    pacman, facing = node_tile(graph, sight.pacman.node), sight.pacman.facing
    if index == PINKY:
        return pinky_aim(pacman, facing, True)
    if index == INKY:
        return inky_aim(pacman, facing, True, node_tile(graph, sight.ghosts[BLINKY].node))
    if index == CLYDE:
        corner = widened(graph.corners[CLYDE].col), widened(graph.corners[CLYDE].row)
        return clyde_aim(pacman, node_tile(graph, sight.ghosts[CLYDE].node), corner)
    return pacman


@kernel
def arcade(mind: Mind, graph: Graph, index: int) -> int:
    """They always chase, for the contest has no scatter. An edible one turns at random."""
    ghost = mind.sight.ghosts[index]
    if ghost.edible_ticks > 0:
        return any_way(mind.habits.dice, ghost.choices)
    col, row = node_tile(graph, ghost.node)
    return nearest_way(col, row, ghost.choices, _aim(mind.sight, graph, index))
