"""Showing a game to a built-in bot."""

from ghosthouse.base.geometry import LEFT, NO_MOVE, TILE_PIXELS
from ghosthouse.bots.common.workspace import Workspace
from ghosthouse.game import either
from ghosthouse.jit import RecordArray, kernel
from ghosthouse.jit.rng import roll_word, seed_dice
from ghosthouse.maze.graph.graph import (
    STEP_PIXELS,
    Graph,
    exits_of,
    neighbour,
    node_at,
    pixel_of,
    tile_node,
)
from ghosthouse.maze.steps import includes, opposite, past_centre, tile_of
from ghosthouse.rules.arcade import state as arcade
from ghosthouse.rules.arcade.speed import HALF_STEPS_PER_FRAME
from ghosthouse.rules.common import MOVE_COLUMNS
from ghosthouse.rules.versus import state as versus
from ghosthouse.rules.versus.timers import TICKS_PER_SECOND

# A tick is the time that Pac-Man takes for a step: in the arcade, about two frames.
_HALF_STEPS_PER_TICK = 2 * HALF_STEPS_PER_FRAME
_ARCADE_FRAMES_PER_SECOND = 60
_UNKNOWN_WAIT_TICKS = 40


@kernel
def _node_under(ghost: arcade.Ghost, graph: Graph) -> int:
    node = tile_node(graph, tile_of(ghost.x), tile_of(ghost.y))
    beyond = past_centre(ghost.x, ghost.y, ghost.facing)
    way = int(ghost.facing) if beyond > 0 else opposite(int(ghost.facing))
    for _ in range((abs(beyond) + 1) // STEP_PIXELS):
        if includes(exits_of(graph, node), way):
            node = neighbour(graph, node, way)
    return node


@kernel
def _ticks_indoors(ghost: arcade.Ghost, graph: Graph, index: int) -> int:
    """A ghost that is leaving goes a pixel a tick. For the others, this is a guess."""
    x, y = pixel_of(node_at(graph, graph.lair_exits[index]))
    pixels = abs(ghost.x - x) + abs(ghost.y - y)
    if ghost.activity == arcade.LEAVING:
        return 1 + pixels
    return _UNKNOWN_WAIT_TICKS + pixels // TILE_PIXELS


@kernel
def _see_ghost(state: arcade.State, graph: Graph, seen: versus.Ghost, index: int) -> None:
    ghost = state.ghosts[index]
    seen.choices, seen.plan = ghost.choices, NO_MOVE
    seen.node, seen.facing, seen.lair_ticks, seen.edible_ticks = graph.lair, LEFT, 0, 0
    if ghost.activity != arcade.HUNTING:
        seen.lair_ticks = _ticks_indoors(ghost, graph, index)
        return
    seen.node, seen.facing = _node_under(ghost, graph), ghost.facing
    if ghost.is_blue:
        seen.edible_ticks = (state.fright_half_steps // _HALF_STEPS_PER_TICK) | 1  # Not resting.


@kernel
def _see_arcade(state: arcade.State, graph: Graph, bot: Workspace, is_team: bool) -> None:
    """Pac-Man can turn anywhere in his tile, so he counts as being at its centre.

    A ghost chooses a tile ahead, so its team is shown it there.
    """
    sight, bot.arcade = bot.state, state
    sight.frame = int(state.frame) * TICKS_PER_SECOND // _ARCADE_FRAMES_PER_SECOND
    sight.level, sight.lives, sight.ghosts_eaten = state.level, state.lives, state.ghosts_eaten
    sight.dots_left = state.dots_left
    for byte in range((graph.dot_count + 7) >> 3):
        sight.dots[byte] = state.dots[byte]
    sight.pacman.node = tile_node(graph, tile_of(state.pacman.x), tile_of(state.pacman.y))
    sight.pacman.facing = state.pacman.facing
    for index in range(graph.ghost_count):
        ghost = state.ghosts[index]
        _see_ghost(state, graph, sight.ghosts[index], index)
        if is_team and ghost.choices:
            sight.ghosts[index].node = tile_node(graph, ghost.next_col, ghost.next_row)


@kernel
def _see_versus(state: versus.State, graph: Graph, bot: Workspace, is_team: bool) -> None:
    bot.state = state


_see = either.by_rules(_see_arcade, _see_versus)


@kernel
def look(game: RecordArray, graphs: RecordArray, workspaces: RecordArray, is_team: bool) -> None:
    """Bring a mind up to date, and clear its answer."""
    state, bot = game[0], workspaces[0]
    bot.board = either.board_in_play(state, len(graphs))
    _see(state, graphs[bot.board], bot, is_team)
    seed_dice(bot.state.dice, roll_word(bot.memory.dice))
    for column in range(MOVE_COLUMNS):
        bot.moves[column] = NO_MOVE
