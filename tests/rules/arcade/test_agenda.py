"""Skipping what has nothing to do never changes a game."""

import pickle
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ghosthouse as gh
from ghosthouse.base.geometry import NO_MOVE
from ghosthouse.game.game import engine_of
from ghosthouse.rules.arcade.speed import half_steps_within, take_half_steps
from ghosthouse.rules.arcade.state import ABSENT
from ghosthouse.rules.common.events import EVENTS_BY_MASK

from awkward import HOUSES, random_maze
from helpers import wander

seeds = st.integers(0, 2**32)
mazes = st.none() | st.builds(random_maze, seeds) | st.sampled_from(HOUSES).map(gh.Maze.from_text)
games = st.builds(
    gh.Arcade,
    level=st.sampled_from([1, 1, 2, 5, 14, 21, 256]),
    seed=seeds,
    maze=mazes,
    lives=st.just(30),
    hard=st.booleans(),
    endless=st.booleans(),
)


def play_with_agenda(game, stick, frames):
    """As compiled callers do. `step` cancels the agenda before every frame."""
    engine = engine_of(game)
    play = engine.setup.code.play_frames
    return EVENTS_BY_MASK[play(engine.records, engine.maze_records, stick, frames)]


def play_beside_one_that_skips_nothing(game, seed, frames):
    plain, chance, seen = game.copy(), random.Random(seed), set()
    for move in wander(game, seed, frames):
        start, most = game.frame, chance.choice([1, 1, 2, 3, 8, 40])
        stick = NO_MOVE if move is None else int(move)
        events = play_with_agenda(game, stick, most)
        assert game.frame == start + most or events or game.over
        expected = ()
        while plain.frame < game.frame:
            assert expected == ()
            expected = plain.step(move)
        assert events == expected
        assert game == plain, f"\n{game}\n{plain}"
        seen.update(events)
    return seen


@given(games, seeds)
def test_a_held_stick_plays_as_single_frames_do_with_every_rule_called(game, seed):
    play_beside_one_that_skips_nothing(game, seed, 600)


def test_the_same_through_every_kind_of_event():
    assert play_beside_one_that_skips_nothing(gh.Arcade(lives=40), 0, 30_000) == set(gh.Event)


def turn_blue(state):
    state.ghosts[0].is_blue = True


def enrage(state):
    state.elroy = 2


def dismiss(state):
    state.ghosts[0].activity = ABSENT


def use_global_counter(state):
    state.uses_global_counter, state.global_dot_counter = True, 17


@pytest.mark.parametrize("new_rule", [turn_blue, enrage, dismiss, use_global_counter])
@pytest.mark.parametrize("frame", range(100, 108))
def test_a_new_rule_need_not_tell_the_agenda_what_it_changed(new_rule, frame):
    game = gh.Arcade()
    while game.frame < frame:
        play_with_agenda(game, NO_MOVE, 1)
    plain = game.copy()
    for each in (game, plain):
        new_rule(engine_of(each).state)
    for _ in range(30):
        assert (play_with_agenda(game, NO_MOVE, 1), game) == (plain.step(), plain)


@given(st.integers(0, 2**32 - 1), st.integers(0, 31), st.integers(0, 8))
def test_many_half_steps_are_the_sum_of_single_ones(pattern, half_steps, pixels):
    bits, patterns = f"{pattern:032b}", [pattern]
    most = max(count for count in range(32) if bits[:count].count("1") <= pixels)
    assert half_steps_within(patterns, 0, pixels) == most
    assert take_half_steps(patterns, 0, half_steps) == bits[:half_steps].count("1")
    assert patterns == [int(bits[half_steps:] + bits[:half_steps], 2)]


@pytest.mark.parametrize("frames", [0, 333])
def test_a_pickle_holds_no_agenda_and_plays_on_alike(frames):
    game = gh.Arcade()
    for move in wander(game, 1, frames):
        game.step(move)
    twin = pickle.loads(pickle.dumps(game))
    assert not any(bytes(engine_of(twin).state.agenda))
    for move in wander(game, 2, 500):
        assert (game.step(move), game) == (twin.step(move), twin)
