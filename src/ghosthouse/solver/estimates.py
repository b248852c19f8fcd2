"""How far a position is from its goal, in pixels of travel. These only rank positions."""

from ghosthouse.base.geometry import TILE_PIXELS
from ghosthouse.jit import kernel, long_kernel, unsigned, widened
from ghosthouse.maze.dots import has_dot
from ghosthouse.maze.graph.graph import STEP_PIXELS, Graph, energizer_node, node_at, tile_node
from ghosthouse.maze.graph.routes import distance
from ghosthouse.maze.steps import past_centre, tile_of
from ghosthouse.rules.arcade.fruit import APPEARS_AT_DOTS
from ghosthouse.rules.arcade.maze import ArcadeMaze
from ghosthouse.rules.arcade.state import HUNTING, State
from ghosthouse.solver.board import MEMO_SLOTS, SolverBoard, next_to, tile_under

DOT_PIXELS = TILE_PIXELS + 1
"""A dot costs its tile, and a frame's pause."""
GAP_PIXELS = TILE_PIXELS
LOOSE_END_PIXELS = 14
FRUIT_PIXELS = 100
SPARE_FRUIT_FRAMES = 150
OUT_OF_PLAY_PIXELS = 200

_UNLABELLED = -1
_FAR_PIXELS = 10**6


@kernel
def route_pixels(board: SolverBoard, state: State, board_key: int) -> int:
    """Estimate the travel to eat all that is left. `board_key` caches it by dots and tile."""
    slot, pacman = unsigned(board_key & (MEMO_SLOTS - 1)), state.pacman
    if board.memo_keys[slot] != board_key:
        board.memo_keys[slot], board.memo_pixels[slot] = board_key, _detours(board, state)
    fruits_to_come = len(APPEARS_AT_DOTS) - state.fruits_shown
    pixels = DOT_PIXELS * state.dots_left + FRUIT_PIXELS * fruits_to_come
    return pixels + board.memo_pixels[slot] - past_centre(pacman.x, pacman.y, pacman.facing)


@long_kernel
def _detours(board: SolverBoard, state: State) -> int:
    """Estimate wasted travel: across empty tiles between dots, and back from each loose end."""
    count, here = 0, tile_under(board, state.pacman.x, state.pacman.y)
    for tile in range(board.tile_count):
        at = unsigned(tile)
        is_fruit = state.fruit_frames > 0 and tile == board.fruit_tile
        board.labels[at] = _UNLABELLED
        if has_dot(state, board.dot_on[at]) or is_fruit or tile == here:
            board.labels[at] = board.leaders[at] = board.queue[unsigned(count)] = tile
            board.gaps[at] = 0
            count += 1
    ends = 0
    for place in range(count):
        tile = widened(board.queue[unsigned(place)])
        degree = int(tile == here)
        for way in range(board.exit_counts[unsigned(tile)]):
            degree += board.labels[unsigned(next_to(board, tile, way))] != _UNLABELLED
        ends += 2 if degree == 0 else degree & 1
    return LOOSE_END_PIXELS * ends + GAP_PIXELS * _spanning_gaps(board, count)


@kernel
def _spanning_gaps(board: SolverBoard, count: int) -> int:
    """Count the empty tiles that join all labelled ones, by flooding from them all at once."""
    head, tail, pieces, total = 0, count, count, 0
    while head < tail and pieces > 1:
        tile = unsigned(board.queue[unsigned(head)])
        head += 1
        for way in range(board.exit_counts[tile]):
            beyond = unsigned(next_to(board, widened(tile), way))
            if board.labels[beyond] == _UNLABELLED:
                board.labels[beyond] = board.labels[tile]
                board.gaps[beyond] = board.gaps[tile] + 1
                board.queue[unsigned(tail)] = beyond
                tail += 1
            elif board.gaps[beyond] <= board.gaps[tile] and _join(board, tile, beyond):
                pieces, total = pieces - 1, total + board.gaps[tile] + board.gaps[beyond]
    return total


@kernel
def _join(board: SolverBoard, tile: int, other: int) -> bool:
    first, second = _root(board, board.labels[tile]), _root(board, board.labels[other])
    board.leaders[unsigned(max(first, second))] = min(first, second)
    return first != second


@kernel
def _root(board: SolverBoard, label: int) -> int:
    while board.leaders[unsigned(label)] != label:
        board.leaders[unsigned(label)] = board.leaders[unsigned(board.leaders[unsigned(label)])]
        label = board.leaders[unsigned(label)]
    return widened(label)


@long_kernel
def pixels_between(graph: Graph, x: int, y: int, node: int) -> int:
    return STEP_PIXELS * distance(graph, tile_node(graph, tile_of(x), tile_of(y)), node)


@kernel
def lateness_for_fruit(graph: Graph, maze: ArcadeMaze, state: State) -> int:
    """Estimate how late he is for the fruit, at a pixel a frame and with time in hand."""
    if state.fruit_frames == 0:
        return 0
    node = tile_node(graph, tile_of(maze.fruit.x), tile_of(maze.fruit.y))
    pixels = pixels_between(graph, widened(state.pacman.x), widened(state.pacman.y), node)
    return max(0, pixels + SPARE_FRUIT_FRAMES - state.fruit_frames)


@kernel
def _ghost_pixels(graph: Graph, state: State, node: int, only_blue: bool) -> int:
    """Add up how far the ghosts are from a node, with the farthest counted twice."""
    total = farthest = 0
    for index in range(graph.ghost_count):
        ghost, pixels = state.ghosts[index], OUT_OF_PLAY_PIXELS
        if ghost.activity == HUNTING:
            pixels = pixels_between(graph, widened(ghost.x), widened(ghost.y), node)
        if not only_blue or (ghost.is_blue and ghost.activity == HUNTING):
            total, farthest = total + pixels, max(farthest, pixels)
    return total + farthest


@kernel
def ambush_pixels(graph: Graph, state: State) -> int:
    """Estimate the travel to get everyone to one of the energizers that are left."""
    least, pacman = _FAR_PIXELS, state.pacman
    for index in range(graph.energizer_count):
        node = energizer_node(graph, index)
        if has_dot(state, node_at(graph, node).dot):
            own = pixels_between(graph, widened(pacman.x), widened(pacman.y), node)
            least = min(least, own + _ghost_pixels(graph, state, node, False))
    return least


@kernel
def hunt_pixels(graph: Graph, state: State) -> int:
    """Estimate the travel to catch the blue ghosts, less what the time left is good for."""
    here = tile_node(graph, tile_of(state.pacman.x), tile_of(state.pacman.y))
    return _ghost_pixels(graph, state, here, True) - state.fright_half_steps
