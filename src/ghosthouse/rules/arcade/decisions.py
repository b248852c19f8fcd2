"""How a ghost picks the way that it will take from its next tile."""

from ghosthouse.base.geometry import DOWN, LEFT, RIGHT, UP
from ghosthouse.jit import kernel, unsigned
from ghosthouse.jit.rng import WORD_MASK
from ghosthouse.maze.graph.graph import FAR_STEPS
from ghosthouse.maze.steps import (
    STEP_X,
    STEP_Y,
    cell_index,
    clockwise,
    includes,
    is_choice,
    onward,
    opposite,
    without,
)
from ghosthouse.rules.arcade.maze import ArcadeMaze, cell_at
from ghosthouse.rules.arcade.state import BY_CHANCE, BY_HOME, BY_TARGET, EYES, HUNTING, Ghost, State
from ghosthouse.rules.arcade.targets import eyes_target, hunting_target
from ghosthouse.rules.common.personalities import TIE_ORDER, Target, nearest_way

RANDOM_INDEXES = 8192

_KNUTH_MULTIPLIER = 2654435761
_RIGHT_BELOW, _DOWN_BELOW, _LEFT_BELOW = 25, 54, 84  # The arcade's shares, out of 100.


@kernel
def legal_ways(ghost: Ghost, maze: ArcadeMaze) -> int:
    """List the ways that a ghost may take from its next tile. No-up tiles bind only hunters."""
    cell = cell_at(maze, ghost.next_col, ghost.next_row)
    ways = onward(cell.exits, ghost.facing)
    if cell.is_no_up and ghost.steering == BY_TARGET and is_choice(ways):
        ways = without(ways, UP)
    return ways if ways != 0 else 1 << opposite(ghost.facing)


@kernel
def first_try(random_index: int, scrambled_seed: int) -> int:
    """Draw the way that a blue ghost tries first.

    The arcade reads a byte of its own program at this index. A hash stands in for that.
    """
    word = ((random_index ^ scrambled_seed) * _KNUTH_MULTIPLIER) & WORD_MASK
    percent = (word >> 16) % 100
    if percent < _RIGHT_BELOW:
        return RIGHT
    if percent < _DOWN_BELOW:
        return DOWN
    return LEFT if percent < _LEFT_BELOW else UP


@kernel
def random_way(state: State, ways: int) -> int:
    """Pick a blue ghost's way: draw one, in corridors too, and turn it clockwise until legal."""
    state.random_index = (5 * int(state.random_index) + 1) % RANDOM_INDEXES
    way = first_try(int(state.random_index), int(state.scrambled_seed))
    while not includes(ways, way):
        way = clockwise(way)
    return way


@kernel
def shortest_way_home(ghost: Ghost, maze: ArcadeMaze, index: int) -> int:
    """Pick the way for eyes outside the arcade's maze, where aiming at the door could fail."""
    exits = cell_at(maze, ghost.next_col, ghost.next_row).exits
    best_way, least = opposite(ghost.facing), FAR_STEPS
    for way in TIE_ORDER:
        col, row = ghost.next_col + STEP_X[way], ghost.next_row + STEP_Y[way]
        steps = maze.ghost_places[index].home_steps[cell_index(col, row)]
        if includes(exits, way) and steps < least:
            best_way, least = way, steps
    return best_way


@kernel
def aim(ghost: Ghost, ways: int, target: Target) -> None:
    """Plan the way that leads nearest to a target."""
    ghost.aim_col, ghost.aim_row = target
    ghost.plan = nearest_way(ghost.next_col, ghost.next_row, ways, target)


@kernel
def decide(state: State, maze: ArcadeMaze, index: int) -> None:
    """Plan a ghost's way from its next tile, and open the choice to orders if there is one."""
    ghost = state.ghosts[unsigned(index)]
    ghost.has_decided = True
    ways = legal_ways(ghost, maze)
    if ghost.steering == BY_TARGET:
        aim(ghost, ways, hunting_target(state, maze, index))
    elif ghost.steering == BY_CHANCE:
        ghost.plan = random_way(state, ways)
    elif maze.has_arcade_quirks:
        aim(ghost, ways, eyes_target(maze, index))
    else:
        ghost.plan = shortest_way_home(ghost, maze, index)
    ghost.choices = ways if is_choice(ways) and ghost.activity == HUNTING else 0


@kernel
def queue_decision(state: State, index: int) -> None:
    """Have a ghost decide at the end of the frame, by the method that fits it now."""
    ghost = state.ghosts[index]
    if ghost.activity == EYES:
        ghost.steering = BY_HOME
    else:
        ghost.steering = BY_CHANCE if ghost.is_blue else BY_TARGET
    state.queue[state.queued] = index
    state.queued += 1


@kernel
def make_queued_decisions(state: State, maze: ArcadeMaze) -> None:
    """Make the decisions that were queued in this frame, with the state as it is at its end."""
    for place in range(state.queued):
        decide(state, maze, state.queue[place])
        state.queue[place] = 0
    state.queued = 0
