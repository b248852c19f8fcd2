"""The arcade's four personalities, for rules that have none of their own."""

from ghosthouse.bots.common.workspace import Workspace
from ghosthouse.jit import kernel, widened
from ghosthouse.maze.graph.graph import Graph, node_tile
from ghosthouse.maze.steps import any_way
from ghosthouse.rules.common import BLINKY, CLYDE, INKY, PINKY, personalities
from ghosthouse.rules.versus.ghosts import is_edible
from ghosthouse.rules.versus.state import State


@kernel
def _aim(state: State, graph: Graph, index: int) -> personalities.Target:
    pacman, facing = node_tile(graph, state.pacman.node), state.pacman.facing
    if index == PINKY:
        return personalities.pinky_aim(pacman, facing, True)
    if index == INKY:
        blinky = node_tile(graph, state.ghosts[BLINKY].node)
        return personalities.inky_aim(pacman, facing, True, blinky)
    if index == CLYDE:
        corner = widened(graph.corners[CLYDE].col), widened(graph.corners[CLYDE].row)
        return personalities.clyde_aim(pacman, node_tile(graph, state.ghosts[CLYDE].node), corner)
    return pacman


@kernel
def arcade(bot: Workspace, graph: Graph, index: int) -> int:
    """Chase as in the arcade, but never scatter. An edible ghost turns at random."""
    ghost = bot.state.ghosts[index]
    if is_edible(ghost):
        return any_way(bot.memory.dice, ghost.choices)
    col, row = node_tile(graph, ghost.node)
    return personalities.nearest_way(col, row, ghost.choices, _aim(bot.state, graph, index))
