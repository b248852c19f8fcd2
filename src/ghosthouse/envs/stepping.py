"""The one compiled call that steps a batch of games, starts new ones and writes what they show."""

from typing import Any

import numpy as np

from ghosthouse.base.geometry import DOWN, LEFT, NO_MOVE, RIGHT, UP
from ghosthouse.bots.common.workspace import reset_memory
from ghosthouse.envs import crew, facts
from ghosthouse.envs.features import write_features
from ghosthouse.envs.grayscale import write_grayscale
from ghosthouse.envs.grid import write_grid
from ghosthouse.envs.maze_tables import MazeTables
from ghosthouse.envs.opponent import ask_opponent
from ghosthouse.envs.records import (
    FEATURES,
    GHOSTS_BOT,
    GRAYSCALE,
    GRID,
    MOVES,
    NOBODY,
    PACMAN_BOT,
    UNTIL_DECISION,
    Config,
    Episode,
    EpisodeMazes,
    Report,
)
from ghosthouse.game import calls, either
from ghosthouse.jit import RecordArray, follow, kernel, long_kernel, put_row, unsigned, widened
from ghosthouse.jit.atomics import Counters
from ghosthouse.jit.rng import random_word, roll_word, seed_dice
from ghosthouse.maze.steps import ALL_WAYS, includes
from ghosthouse.rules.common import FIRST_ORDER, MAX_GHOSTS, MOVE_COLUMNS, STICK
from ghosthouse.rules.common.events import DEATH, LEVEL_CLEARED, Event
from ghosthouse.rules.common.state import Moves, give_order

STEP, RESET, SHOW = range(3)
"""What to do with the games. A step resets one that is done, and a reset skips one that is not."""

PATIENCE_FRAMES = 20
"""A step that waits for a decision ends if Pac-Man has stayed in one place for this long."""

_EVENT_COUNT = len(Event)
_STRAIGHT_ACROSS, _STRAIGHT_DOWN = 1 << LEFT | 1 << RIGHT, 1 << UP | 1 << DOWN
_LUCK, _STICKINESS, _OPPONENT, MAZE = range(4)

_MASKS = np.array(
    [
        [includes(ways, move) or move == NO_MOVE for move in range(MOVES)]
        for ways in range(ALL_WAYS + 1)
    ],
    np.int8,
)
_MAZE_TABLES = MazeTables.dtype


def advance(task: int, member: int, counters: Counters, *batch: Any) -> int:
    """One thread's part in a task. The leader learns how many of the batch's games are done."""
    if member == crew.LEADER:
        crew.open_round(counters, task)
    while True:
        task, first, end = crew.take_portion(counters, member)
        if first == end:
            return crew.tally(counters)
        crew.hand_in(counters, end - first, _advance_games(task, first, end, *batch))


@kernel
def _advance_games(
    task: int,
    first: int,
    end: int,
    configs: RecordArray,
    stages: RecordArray,
    openings: RecordArray,
    opening_boards: RecordArray,
    states: RecordArray,
    episodes: RecordArray,
    routes: RecordArray,
    workspaces: RecordArray,
    actions: Moves,
    vectors: RecordArray,
    pictures: RecordArray,
    rewards: RecordArray,
    terminations: RecordArray,
    truncations: RecordArray,
    reports: RecordArray,
) -> int:
    """Do a task for some of a batch's games, and return how many of them are done."""
    config, done = configs[0], 0
    for index in range(first, end):
        at = unsigned(index)
        game, episode, report = states[index : index + 1], episodes[at], reports[at]
        state, stage = game[0], stages[at if config.has_own_stages else unsigned(0)]
        boards = follow(stage.boards, opening_boards.dtype)
        if task == RESET and not episode.is_done:
            continue
        if task != SHOW:
            for event in range(_EVENT_COUNT):
                report.events[event] = 0
        reward, is_terminated, is_truncated = 0, False, False
        if episode.is_done and task != SHOW:
            _begin(game, openings, episode, boards, routes[at])
        elif task == STEP:
            score = widened(state.score)
            is_terminated = _play(
                config, game, boards, episode, stage, workspaces, routes[at], actions[at], report
            )
            reward = state.score - score if config.pacman_learns else score - state.score
            episode.steps += 1
            is_truncated = state.frame >= config.max_frames or episode.steps >= config.max_steps
            episode.is_done = is_terminated or is_truncated
            done += episode.is_done
        if task == STEP:
            rewards[at], terminations[at], truncations[at] = reward, is_terminated, is_truncated
        _show(config, state, boards, stage, vectors[at], pictures[at], report)
    return done


@kernel
def seed_for(episode: Episode, purpose: int) -> int:
    """Each kind of chance in the coming episode has a seed of its own."""
    return random_word(random_word(int(episode.stream), int(episode.number)), purpose)


@long_kernel
def _begin(
    game: RecordArray, openings: RecordArray, episode: Episode, boards: RecordArray, routes: Any
) -> None:
    game[0] = openings[0]
    either.reseed(game[0], seed_for(episode, _LUCK))
    either.start_game(game[0], boards)
    seed_dice(episode.sticky_dice, seed_for(episode, _STICKINESS))
    reset_memory(episode.memory, seed_for(episode, _OPPONENT))
    for index in range(len(routes)):
        routes[index].life = 0
    for column in range(MOVE_COLUMNS):
        episode.held[column] = NO_MOVE
    episode.number, episode.steps, episode.is_done = episode.number + 1, 0, False


@kernel
def _play(
    config: Config,
    game: RecordArray,
    boards: RecordArray,
    episode: Episode,
    stage: EpisodeMazes,
    workspaces: RecordArray,
    routes: Any,
    action: Moves,
    report: Report,
) -> bool:
    """Play the frames of one step, and say whether the episode has ended."""
    state = game[0]
    is_waiting = config.frameskip == UNTIL_DECISION
    end_frame = widened(config.max_frames)
    if not is_waiting:
        end_frame = min(end_frame, state.frame + config.frameskip)
    place, stayed_frames = facts.pacman_place(state), 0
    is_steady = config.sticky_below == 0 and config.opponent == NOBODY and not config.ghosts_learn
    stick = widened(action[STICK])
    while state.frame < end_frame:
        if not is_steady:
            _take_action(config, episode, action)
            stick = _give_moves(config, game, episode, stage, workspaces, routes)
        frames = end_frame - state.frame if is_steady and not is_waiting else 1
        events = calls.hold(game, boards, stick, frames)
        if events:
            for event in range(_EVENT_COUNT):
                report.events[event] += (events >> event) & 1
            if either.is_over(state) or (events & DEATH and config.ends_with_life):
                return True
        if is_waiting:
            stayed_frames = stayed_frames + 1 if facts.pacman_place(state) == place else 0
            place = facts.pacman_place(state)
            if events & (DEATH | LEVEL_CLEARED) or _must_decide(
                config, state, boards, stayed_frames
            ):
                break
    return False


@kernel
def _take_action(config: Config, episode: Episode, action: Moves) -> None:
    """As in the Atari benchmarks, on each frame the previous action may stick."""
    if config.sticky_below == 0 or roll_word(episode.sticky_dice) >= config.sticky_below:
        for column in range(MOVE_COLUMNS):
            episode.held[column] = action[column]


@kernel
def _give_moves(
    config: Config,
    game: RecordArray,
    episode: Episode,
    stage: EpisodeMazes,
    workspaces: RecordArray,
    routes: Any,
) -> int:
    """Give the ghosts their orders, and return the stick. No bot sees the other side's move."""
    state, stick = game[0], widened(episode.held[STICK])
    if config.opponent == PACMAN_BOT or (
        config.opponent == GHOSTS_BOT and either.has_choices(state)
    ):
        ask_opponent(config, game, episode, stage, workspaces, routes)
        if config.opponent == PACMAN_BOT:
            stick = widened(workspaces[0].moves[STICK])
        for index in range(MAX_GHOSTS if config.opponent == GHOSTS_BOT else 0):
            give_order(state.ghosts[index], widened(workspaces[0].moves[FIRST_ORDER + index]))
    for index in range(MAX_GHOSTS if config.ghosts_learn else 0):
        ghost, choices = state.ghosts[index], state.ghosts[index].choices
        give_order(ghost, widened(episode.held[FIRST_ORDER + index]))
        # With a fixed step, an earlier action must not use up a choice before it has been seen.
        ghost.choices = 0 if config.frameskip == UNTIL_DECISION else choices
    return stick


@kernel
def _must_decide(config: Config, state: Any, boards: RecordArray, stayed_frames: int) -> bool:
    if config.ghosts_learn and either.has_choices(state):
        return True
    exits = facts.ways_ahead(state, boards[either.board_in_play(state, len(boards))], 1)
    has_reached_a_turn = (
        stayed_frames == 0 and exits != _STRAIGHT_ACROSS and exits != _STRAIGHT_DOWN
    )
    return config.pacman_learns and (has_reached_a_turn or stayed_frames >= PATIENCE_FRAMES)


@kernel
def _show(
    config: Config,
    state: Any,
    boards: RecordArray,
    stage: EpisodeMazes,
    vector: Any,
    picture: Any,
    report: Report,
) -> None:
    number = either.board_in_play(state, len(boards))
    board, tables = boards[number], follow(stage.all_tables, _MAZE_TABLES)[number]
    if config.obs_type == FEATURES:
        write_features(config, state, board, tables, vector)
    elif config.obs_type == GRID:
        write_grid(config, state, board, tables, picture)
    elif config.obs_type == GRAYSCALE:
        write_grayscale(state, board, tables, picture)
    report.score, report.lives = state.score, state.lives
    report.level, report.frame = state.level, state.frame
    frames = max(widened(config.frameskip), 1)
    if config.pacman_learns:
        _put_mask(report, STICK, facts.ways_ahead(state, board, frames))
    for index in range(MAX_GHOSTS if config.ghosts_learn else 0):
        ways = facts.orders_ahead(state, board, state.ghosts[index], frames)
        _put_mask(report, FIRST_ORDER + index, ways if index < tables.ghost_count else 0)


@kernel
def _put_mask(report: Report, column: int, ways: int) -> None:
    """No move is always allowed."""
    put_row(report.masks, column * MOVES, _MASKS, ways)
