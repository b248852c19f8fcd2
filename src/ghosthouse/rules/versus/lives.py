"""Starting a life or a level, and ending one."""

from ghosthouse.base.geometry import LEFT, NO_MOVE, RIGHT
from ghosthouse.jit import Array, kernel, long_kernel
from ghosthouse.maze.dots import fill_board, has_dot
from ghosthouse.maze.graph.graph import Graph, energizer_node, node_at
from ghosthouse.rules.common import DOT_POINTS, ENERGIZER_POINTS
from ghosthouse.rules.common.events import DEATH, GAME_OVER, LEVEL_CLEARED
from ghosthouse.rules.versus.state import State
from ghosthouse.rules.versus.timers import LEVELS_2011, reset_lair_ticks

LAIR_HEADINGS_2011 = (LEFT, RIGHT, LEFT, RIGHT)
POINTS_PER_LIFE_2012 = 800


@kernel
def graph_index(level: int, graph_count: int) -> int:
    """The mazes take turns. Their count is a power of two, which spares every tick a division."""
    return (level - 1) & (graph_count - 1)


@kernel
def graph_for(graphs: Array[Graph], level: int) -> Graph:
    return graphs[graph_index(level, len(graphs))]


@kernel
def send_to_lair(state: State, graph: Graph, index: int, ticks: int) -> None:
    ghost = state.ghosts[index]
    ghost.node, ghost.lair_ticks = graph.lair, ticks
    ghost.facing = NO_MOVE if state.is_2012 else LAIR_HEADINGS_2011[index]
    ghost.plan = NO_MOVE
    ghost.edible_ticks = ghost.choices = 0


@long_kernel
def start_life(state: State, graph: Graph) -> None:
    state.pacman.node, state.pacman.facing = graph.start, LEFT
    state.ghosts_eaten = 0
    for index in range(len(state.ghosts)):
        send_to_lair(state, graph, index, reset_lair_ticks(state, index))


@kernel
def start_level(state: State, graph: Graph) -> None:
    fill_board(state, graph.dot_count)
    state.level_ticks = 0
    start_life(state, graph)


@kernel
def end_game(state: State) -> None:
    state.is_over = True
    state.events |= GAME_OVER
    for index in range(len(state.ghosts)):
        state.ghosts[index].choices = 0


@kernel
def lose_life(state: State, graph: Graph) -> None:
    """The dots and the level's clock stay as they are."""
    state.lives -= 1
    state.events |= DEATH
    if state.lives == 0:
        end_game(state)
    else:
        start_life(state, graph)


@kernel
def points_on_board(state: State, graph: Graph) -> int:
    points = DOT_POINTS * int(state.dots_left)
    for index in range(graph.energizer_count):
        if has_dot(state, node_at(graph, energizer_node(graph, index)).dot):
            points += ENERGIZER_POINTS - DOT_POINTS
    return points


@kernel
def end_level(state: State, graphs: Array[Graph]) -> None:
    """Under the 2011 rules whatever is left is awarded, so merely surviving scores."""
    if not state.is_2012:
        state.score += points_on_board(state, graph_for(graphs, state.level))
    if state.is_over:
        return
    state.events |= LEVEL_CLEARED
    if not state.is_2012 and state.level >= LEVELS_2011:
        end_game(state)
    else:
        state.level += 1
        start_level(state, graph_for(graphs, state.level))


@kernel
def run_out_of_time(state: State) -> None:
    state.score += POINTS_PER_LIFE_2012 * state.lives
    end_game(state)
