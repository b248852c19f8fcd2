"""One round of the beam: every position that was kept plays on in each way, and the best are kept.

A round is four frames, which is less than any tile takes, so no turn can be missed. While ghosts
are being hunted, positions compete only with those that have eaten as many: otherwise those that
have three ghosts, and no hope of the fourth, would crowd out all the rest.
"""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from ghosthouse.base.geometry import NO_MOVE
from ghosthouse.jit import (
    Byte,
    Int,
    Long,
    Record,
    RecordArray,
    copy_record,
    heavy_entry_kernel,
    kernel,
    new_entry,
    unsigned,
    widened,
)
from ghosthouse.maze.graph.graph import Graph
from ghosthouse.maze.steps import STEP_X, STEP_Y, WAYS, includes, is_choice, opposite, without
from ghosthouse.rules.arcade.fruit import FRUIT_FRAMES
from ghosthouse.rules.arcade.maze import ArcadeMaze, cell_under
from ghosthouse.rules.arcade.state import State
from ghosthouse.rules.common import calls
from ghosthouse.rules.common.events import DEATH, ENERGIZER, FRUIT, GHOST_EATEN, LEVEL_CLEARED
from ghosthouse.solver import estimates
from ghosthouse.solver.board import SolverBoard, tile_under

ROUND_FRAMES = 4
MOST_CHILDREN = WAYS
INDEX_BITS = 24
GOING_ON, FAILED, FINISHED = range(3)

_ROUND_PIXELS = 6
"""The furthest that he can go in a round."""
_KEY_MASK, _KEY_MULTIPLIER = 2**62 - 1, 0x2545F4914F6CDD1D >> 2
_COST_OFFSET = 2**20
_HUNT_WEIGHT, _LATENESS_WEIGHT = 8, 2
_TWINS_KEPT_HUNTING = 4
_STAGES_KEPT_BEHIND, _LAGGARD_SHARE = 1, 4


class BeamEntry(Record):
    """What the search knows of a position besides its state."""

    parent: Int
    stick: Byte
    owed_ghosts: Byte
    stage: Int
    """The energizers and ghosts eaten so far, if ghosts are being hunted."""
    route_key: Long
    """A hash of the dots, the fruit and Pac-Man. Few positions with the same one are kept."""
    position_key: Long
    """A hash of those, the stage and the ghosts. Only one position with it is kept."""


@partial(new_entry, record=State, is_heavy=True)
def expand(
    boards: RecordArray,
    mazes: RecordArray,
    graphs: RecordArray,
    kept: NDArray[np.int32],
    states: RecordArray,
    entries: RecordArray,
    child_states: RecordArray,
    children: RecordArray,
    ranks: NDArray[np.int64],
) -> tuple[int, int]:
    """Play a round from each kept position, with each stick worth trying.

    Return how many children there are, and which has finished soonest, or -1.
    """
    board, count, winner = boards[0], 0, -1
    maze, graph = mazes[board.maze_index], graphs[board.maze_index]
    for place in range(len(kept)):
        parent = kept[place]
        sticks = _sticks(board, maze, states[parent], widened(entries[parent].stick))
        for stick in range(WAYS):
            if not includes(sticks, stick):
                continue
            copy_record(states[parent], child_states[count])
            children[count] = entries[parent]
            state, child = child_states[count], children[count]
            child.parent, child.stick = place, stick
            outcome = _play_round(board, graph, child_states[count : count + 1], mazes, child)
            if outcome == FINISHED and (winner < 0 or state.frame < child_states[winner].frame):
                winner = count
            if outcome != FAILED:
                cost = _evaluate(board, maze, graph, state, child) + _COST_OFFSET
                ranks[count] = cost << INDEX_BITS | count
                count += 1
    return count, winner


@kernel
def _sticks(board: SolverBoard, maze: ArcadeMaze, state: State, held: int) -> int:
    """List the directions worth holding for the next round.

    A turn is asked for before its tile, which cuts the corner best, and held until it is made. A
    person can't time a reversal, a late turn or a wait to the frame, so a playable pattern has
    none.
    """
    pacman, facing = state.pacman, widened(state.pacman.facing)
    here = widened(cell_under(maze, pacman.x, pacman.y).exits)
    if held != facing and held != NO_MOVE:
        return 1 << held
    x, y = pacman.x + _ROUND_PIXELS * STEP_X[facing], pacman.y + _ROUND_PIXELS * STEP_Y[facing]
    ahead = widened(cell_under(maze, x, y).exits) if includes(here, facing) else 0
    if not board.is_playable or held == NO_MOVE:
        return here | ahead | 1 << facing
    if not includes(here, facing):
        return 0 if is_choice(here) else here
    return without(ahead & ~here, opposite(facing)) | 1 << facing


@kernel
def _play_round(
    board: SolverBoard, graph: Graph, game: RecordArray, mazes: RecordArray, entry: BeamEntry
) -> int:
    state, frames = game[0], 0
    while frames < ROUND_FRAMES:
        had_fruit = state.fruit_frames > 0
        frames += state.freeze_half_steps == 0
        events = calls.step(game, mazes, widened(entry.stick))
        is_fruit_gone = had_fruit and state.fruit_frames in (0, FRUIT_FRAMES)
        has_missed_fruit = is_fruit_gone and not events & FRUIT
        if has_missed_fruit or events & (DEATH | LEVEL_CLEARED):
            return FAILED
        if board.hunts_ghosts and not _keeps_the_chain(graph, state, entry, events):
            return FAILED
        if state.dots_left == 0:
            is_fruit_left = 0 < state.fruit_frames < FRUIT_FRAMES
            return FAILED if is_fruit_left or entry.owed_ghosts else FINISHED
    return GOING_ON


@kernel
def _keeps_the_chain(graph: Graph, state: State, entry: BeamEntry, events: int) -> bool:
    """Track a hunt. It fails if fright ends or restarts before every ghost is eaten."""
    if events & GHOST_EATEN:
        entry.owed_ghosts, entry.stage = entry.owed_ghosts - 1, entry.stage + 1
    if events & ENERGIZER:
        if entry.owed_ghosts:
            return False
        entry.owed_ghosts, entry.stage = graph.ghost_count, entry.stage + 1
    return entry.owed_ghosts == 0 or state.fright_half_steps > 0


@kernel
def _mixed(key: int, number: int) -> int:
    key = ((key + widened(number) + 1) * _KEY_MULTIPLIER) & _KEY_MASK
    return key ^ (key >> 29)


@kernel
def _is_hunting(board: SolverBoard, graph: Graph, entry: BeamEntry) -> bool:
    return board.hunts_ghosts and entry.stage < graph.energizer_count * (1 + graph.ghost_count)


@kernel
def _evaluate(
    board: SolverBoard, maze: ArcadeMaze, graph: Graph, state: State, entry: BeamEntry
) -> int:
    """Give a position its keys, and return its cost."""
    pacman, key = state.pacman, widened(min(state.fruit_frames, 1))
    for byte in range((maze.dot_count + 7) >> 3):
        key = _mixed(key, state.dots[unsigned(byte)])
    key = _mixed(key, tile_under(board, pacman.x, pacman.y))
    entry.route_key = _mixed(key, pacman.facing * WAYS + entry.stick)
    entry.position_key = _mixed(entry.route_key, entry.stage)
    for index in range(graph.ghost_count):
        ghost = state.ghosts[index]
        course = (ghost.next_col << 16) + (ghost.next_row << 4) + ghost.plan
        entry.position_key = _mixed(entry.position_key, course)
    cost = estimates.route_pixels(board, state, key)
    lateness = estimates.lateness_for_fruit(graph, maze, state)
    if not _is_hunting(board, graph, entry):
        return cost + _LATENESS_WEIGHT * lateness
    if entry.owed_ghosts:
        hunt = estimates.hunt_pixels(graph, state)
    else:
        hunt = estimates.ambush_pixels(graph, state)
    return cost + _HUNT_WEIGHT * (hunt + _LATENESS_WEIGHT * lateness)


@heavy_entry_kernel
def select(
    boards: RecordArray,
    graphs: RecordArray,
    children: RecordArray,
    ranks: NDArray[np.int64],
    width: int,
    seen: NDArray[np.int8],
    quotas: NDArray[np.int64],
    kept: NDArray[np.int32],
) -> int:
    """Keep the best children, without near duplicates, and return how many are kept."""
    board, count = boards[0], 0
    graph, mask = graphs[board.maze_index], len(seen) - 1
    _set_quotas(children[: len(ranks)], 1 + graph.ghost_count, width, quotas)
    for rank in ranks:
        index = rank & (2**INDEX_BITS - 1)
        child = children[index]
        twins = _TWINS_KEPT_HUNTING if _is_hunting(board, graph, child) else 1
        route, whole = (child.route_key + child.stage) & mask, child.position_key & mask
        is_wanted = quotas[child.stage] > 0 and seen[route] < twins and not seen[whole]
        if is_wanted and count < len(kept):
            quotas[child.stage] -= 1
            seen[route] += 1
            seen[whole] = 1
            kept[count] = index
            count += 1
    return count


@kernel
def _set_quotas(children: RecordArray, chain: int, width: int, quotas: NDArray[np.int64]) -> None:
    """Set how many each stage keeps. Some that are an energizer behind stay, as a fallback."""
    done = 0
    for index in range(len(children)):
        done = max(done, children[index].stage // chain)
    for stage in range(len(quotas)):
        behind = done - stage // chain
        laggard_quota = width // _LAGGARD_SHARE * (behind <= _STAGES_KEPT_BEHIND)
        quotas[stage] = width if behind <= 0 else laggard_quota
