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
from ghosthouse.solver.terrain import MEMO_SLOTS, SolverMaze, next_to, tile_under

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
def route_pixels(terrain: SolverMaze, state: State, board_key: int) -> int:
    """For eating all that is left. Many positions share their dots and tile, and so their key."""
    slot, pacman = unsigned(board_key & (MEMO_SLOTS - 1)), state.pacman
    if terrain.memo_keys[slot] != board_key:
        terrain.memo_keys[slot], terrain.memo_pixels[slot] = board_key, _detours(terrain, state)
    fruits_to_come = len(APPEARS_AT_DOTS) - state.fruits_shown
    pixels = DOT_PIXELS * state.dots_left + FRUIT_PIXELS * fruits_to_come
    return pixels + terrain.memo_pixels[slot] - past_centre(pacman.x, pacman.y, pacman.facing)


@long_kernel
def _detours(terrain: SolverMaze, state: State) -> int:
    """Empty tiles must be crossed to join the pieces, and each loose end means doubling back."""
    count, here = 0, tile_under(terrain, state.pacman.x, state.pacman.y)
    for tile in range(terrain.tile_count):
        at = unsigned(tile)
        is_fruit = state.fruit_frames > 0 and tile == terrain.fruit_tile
        terrain.labels[at] = _UNLABELLED
        if has_dot(state, terrain.dot_on[at]) or is_fruit or tile == here:
            terrain.labels[at] = terrain.leaders[at] = terrain.queue[unsigned(count)] = tile
            terrain.gaps[at] = 0
            count += 1
    ends = 0
    for place in range(count):
        tile = widened(terrain.queue[unsigned(place)])
        company = int(tile == here)
        for way in range(terrain.exit_counts[unsigned(tile)]):
            company += terrain.labels[unsigned(next_to(terrain, tile, way))] != _UNLABELLED
        ends += 2 if company == 0 else company & 1
    return LOOSE_END_PIXELS * ends + GAP_PIXELS * _spanning_gaps(terrain, count)


@kernel
def _spanning_gaps(terrain: SolverMaze, count: int) -> int:
    """Flood from all the labelled tiles at once. Where two floods first meet, they are joined."""
    head, tail, pieces, total = 0, count, count, 0
    while head < tail and pieces > 1:
        tile = unsigned(terrain.queue[unsigned(head)])
        head += 1
        for way in range(terrain.exit_counts[tile]):
            beyond = unsigned(next_to(terrain, widened(tile), way))
            if terrain.labels[beyond] == _UNLABELLED:
                terrain.labels[beyond], terrain.gaps[beyond] = (
                    terrain.labels[tile],
                    terrain.gaps[tile] + 1,
                )
                terrain.queue[unsigned(tail)] = beyond
                tail += 1
            elif terrain.gaps[beyond] <= terrain.gaps[tile] and _join(terrain, tile, beyond):
                pieces, total = pieces - 1, total + terrain.gaps[tile] + terrain.gaps[beyond]
    return total


@kernel
def _join(terrain: SolverMaze, tile: int, other: int) -> bool:
    first, second = _leader(terrain, terrain.labels[tile]), _leader(terrain, terrain.labels[other])
    terrain.leaders[unsigned(max(first, second))] = min(first, second)
    return first != second


@kernel
def _leader(terrain: SolverMaze, label: int) -> int:
    while terrain.leaders[unsigned(label)] != label:
        terrain.leaders[unsigned(label)] = terrain.leaders[
            unsigned(terrain.leaders[unsigned(label)])
        ]
        label = terrain.leaders[unsigned(label)]
    return widened(label)


@long_kernel
def pixels_between(graph: Graph, x: int, y: int, node: int) -> int:
    return STEP_PIXELS * distance(graph, tile_node(graph, tile_of(x), tile_of(y)), node)


@kernel
def lateness_for_fruit(graph: Graph, maze: ArcadeMaze, state: State) -> int:
    """He goes about a pixel a frame, and should keep time in hand for ghosts in the way."""
    if state.fruit_frames == 0:
        return 0
    node = tile_node(graph, tile_of(maze.fruit.x), tile_of(maze.fruit.y))
    pixels = pixels_between(graph, widened(state.pacman.x), widened(state.pacman.y), node)
    return max(0, pixels + SPARE_FRUIT_FRAMES - state.fruit_frames)


@kernel
def _ghost_pixels(graph: Graph, state: State, node: int, only_blue: bool) -> int:
    """How far the ghosts are from a node in all, with the farthest counted twice."""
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
    """For getting everyone to one of the energizers that are left."""
    least, pacman = _FAR_PIXELS, state.pacman
    for index in range(graph.energizer_count):
        node = energizer_node(graph, index)
        if has_dot(state, node_at(graph, node).dot):
            own = pixels_between(graph, widened(pacman.x), widened(pacman.y), node)
            least = min(least, own + _ghost_pixels(graph, state, node, False))
    return least


@kernel
def hunt_pixels(graph: Graph, state: State) -> int:
    """For catching the ghosts that are blue, less what the time that is left is good for."""
    here = tile_node(graph, tile_of(state.pacman.x), tile_of(state.pacman.y))
    return _ghost_pixels(graph, state, here, True) - state.fright_half_steps
