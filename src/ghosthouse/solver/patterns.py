"""Finding patterns: for one board, ever better until time is up, and for a whole perfect game."""

import random
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ghosthouse.base.errors import GhosthouseError
from ghosthouse.base.geometry import NO_MOVE
from ghosthouse.game.game import engine_of
from ghosthouse.game.starting import Arcade, arcade_engine_of
from ghosthouse.jit import new_records
from ghosthouse.rules.arcade.levels import LEVELS
from ghosthouse.rules.arcade.maze import SPLIT_SCREEN_LEVEL
from ghosthouse.rules.arcade.state import BY_CHANCE, State
from ghosthouse.rules.common import MAX_GHOSTS
from ghosthouse.rules.common.events import DEATH
from ghosthouse.solver.beam import MOST_CHILDREN, ROUND_FRAMES, BeamEntry, expand, select
from ghosthouse.solver.board import solver_board_of

Track = NDArray[np.uint8]
History = list[tuple[NDArray[np.int32], NDArray[np.int8]]]
"""For each round, the parent and the stick of each position that was kept."""

FIRST_WIDTH = 100
MAX_POSITIONS = 102_400
"""The most that are kept in a round. They take about a gigabyte."""

_FRAMES_PER_DOT, _FRAMES_PER_ENERGIZER, _SPARE_FRAMES = 30, 3000, 3000
_HUNTING_ROOM = 7
"""How many widths all the stages of a hunt can need together."""
_SLOTS_PER_POSITION = 64


class Search(NamedTuple):
    """The pattern wanted: perfect if it eats every ghost it can, playable if a person can."""

    is_perfect: bool
    is_playable: bool = False


def beam_search(
    game: Arcade,
    search: Search,
    width: int,
    most_frames: int | None,
    should_stop: Callable[[], bool],
) -> Track | None:
    """Find the stick on each frame up to the last dot, if a beam of this width finds a way."""
    engine, boards = engine_of(game), solver_board_of(game, *search)
    graphs, mazes = engine.graphs, engine.maze_records
    room = width * (_HUNTING_ROOM if boards["hunts_ghosts"][0] else 1)
    most = room * MOST_CHILDREN
    older, newer = ((new_records(State, most), new_records(BeamEntry, most)) for _ in range(2))
    older[0][0], older[1]["stick"][0] = engine.records[0], NO_MOVE
    kept, ranks = np.zeros(room, np.int32), np.zeros(most, np.int64)
    seen = np.zeros(1 << (room * _SLOTS_PER_POSITION).bit_length(), np.int8)
    quotas = np.zeros(1 + len(game.energizers) * (1 + MAX_GHOSTS), np.int64)
    history: History = []
    size = 1
    for _ in range((most_frames or _frame_limit(game)) // ROUND_FRAMES + 1):
        born, winner = expand(boards, mazes, graphs, kept[:size], *older, *newer, ranks)
        parents, sticks = newer[1]["parent"], newer[1]["stick"]
        if winner >= 0:
            return _track(game, [*history, (parents[[winner]], sticks[[winner]])])
        seen[:] = 0
        size = select(boards, graphs, newer[1], np.sort(ranks[:born]), width, seen, quotas, kept)
        if not size or should_stop():
            break
        history.append((parents[kept[:size]], sticks[kept[:size]]))
        older, newer = newer, older
    return None


def better_patterns(
    game: Arcade, search: Search, should_stop: Callable[[], bool], *rivals: Search
) -> Iterator[Track]:
    """Double the beam again and again, and yield each pattern that is shorter than the last.

    At each width, `rivals` are tried as well.
    """
    if not game.dots_left:
        raise GhosthouseError("This maze has no dots, so there is nothing to solve.")
    best: int | None = None
    for width in (FIRST_WIDTH << doublings for doublings in count()):
        if width * (_HUNTING_ROOM if search.is_perfect else 1) > MAX_POSITIONS or should_stop():
            return
        for each in (search, *rivals):
            track = beam_search(game, each, width, best, should_stop)
            if track is not None and (best is None or len(track) < best):
                best = len(track)
                yield track


def first_blue_choice(game: Arcade, track: Track) -> int | None:
    """Find the first frame on which chance steers a blue ghost, so that the arcade may differ."""
    engine = arcade_engine_of(game.copy())
    ghosts = [engine.state.ghosts[index] for index in range(MAX_GHOSTS)]
    for stick in track.tolist():
        engine.step(stick)
        if any(ghost.steering == BY_CHANCE and ghost.choices for ghost in ghosts):
            return engine.state.frame
    return None


def perfect_game(game: Arcade, on_level: Callable[[int], None]) -> Track:
    """Find moves for every point up to level 256. No clock is read, so this repeats exactly."""
    game, search, tracks = game.copy(), Search(is_perfect=True), list[Track]()
    pattern: Track | None = None
    while not game.over:
        on_level(game.level)
        if pattern is None or not _is_flawless(game, pattern):
            pattern = next(better_patterns(game, search, lambda: False), None)
        if pattern is None:
            raise GhosthouseError(f"No perfect pattern was found for level {game.level}.")
        _play(game, pattern)
        ending = _die(game) if game.level == SPLIT_SCREEN_LEVEL else _play(game, [NO_MOVE])
        tracks += [pattern, ending]
    return np.concatenate(tracks)


def _is_flawless(game: Arcade, pattern: Track) -> bool:
    """Whether the last level's pattern serves again, as it can once levels are alike, from 21."""
    trial = game.copy()
    _play(trial, pattern)
    is_alike = len(LEVELS) < game.level < SPLIT_SCREEN_LEVEL
    return is_alike and trial.dots_left == 0 and trial.lives >= game.lives


def _die(game: Arcade) -> Track:
    """Wander until caught. Each life brings back nine dots of the endless split screen."""
    rng, sticks = random.Random(0), list[int]()
    while not sticks or not engine_of(game).step(sticks[-1]) & DEATH:
        sticks.append(sticks[-1] if len(sticks) % 16 else rng.randrange(NO_MOVE))
    return np.array(sticks, np.uint8)


def _play(game: Arcade, sticks: Track | list[int]) -> Track:
    track = np.asarray(sticks, np.uint8)
    for stick in track.tolist():
        engine_of(game).step(stick)
    return track


def _frame_limit(game: Arcade) -> int:
    hunting_frames = _FRAMES_PER_ENERGIZER * len(game.energizers)
    return _SPARE_FRAMES + _FRAMES_PER_DOT * game.dots_left + hunting_frames


def _track(game: Arcade, history: History) -> Track:
    """Follow the parents back, and then play the rounds again to count their frames."""
    place, rounds = 0, []
    for parents, sticks in reversed(history):
        rounds.append(int(sticks[place]))
        place = parents[place]
    engine, track = engine_of(game.copy()), []
    for stick in reversed(rounds):
        frames = 0
        while frames < ROUND_FRAMES and engine.state.dots_left:
            frames += not engine.is_frozen()
            engine.step(stick)
            track.append(stick)
    return np.array(track, np.uint8)
