"""The rules against things outside them: the real arcade, and a literal twin."""

import csv
from collections import Counter

import pytest
from twin import Twin

import ghosthouse as gh

from helpers import KEY_PATTERN, moves, record, shared, wander

SCREEN_TOP_PIXELS = 24


def screen_pixels(game):
    return [(x, y + SCREEN_TOP_PIXELS) for x, y in (a.pixel for a in (game.pacman, *game.ghosts))]


@pytest.mark.parametrize("level", [1, 2, 19])
def test_a_recording_of_the_arcade_is_retraced_on_every_frame(level):
    game = gh.Arcade(level=level)
    stick = moves(shared(f"arcade/level{level:02}.moves").read_text())
    _, *rows = csv.reader(shared(f"arcade/level{level:02}.csv").read_text().splitlines())
    for move, row in zip(stick, rows, strict=True):
        assert gh.Event.DEATH not in game.step(move)
        pacman, *ghosts = screen_pixels(game)
        ours = [game.frame, *pacman, game.dots_left, *(number for xy in ghosts for number in xy)]
        assert ours == [int(number) for number in row], f"\n{game}"


@pytest.mark.parametrize("level", [19, 20])
def test_a_real_pattern_clears_its_board_with_both_keys(level):
    game = record(KEY_PATTERN, level=level).game
    assert (game.frame, game.score, game.dots_left, game.lives) == (2971, 12600, 0, 4)


def play_beside_twin(level, hard, seed, frames):
    game, twin = gh.Arcade(level=level, lives=20, hard=hard), Twin(level, 20, hard)
    events = Counter()
    for move in wander(game, seed, frames):
        events.update(game.step(move))
        twin.step(move)
        assert screen_pixels(game) == [(a.x, a.y) for a in (twin.pac, *twin.ghosts)], f"\n{game}"
        assert (game.score, game.lives, game.level) == (twin.score, twin.lives, twin.level)
    return events


@pytest.mark.parametrize("level", range(1, 23))
def test_every_level_plays_as_the_twin_does(level):
    events = play_beside_twin(level, hard=False, seed=level, frames=5000)
    assert events[gh.Event.DEATH] > 0
    assert events[gh.Event.ENERGIZER] > 0


@pytest.mark.parametrize("level", [1, 2, 3, 4, 15, 16])
def test_hard_levels_play_as_the_twin_does(level):
    assert play_beside_twin(level, hard=True, seed=level, frames=3000)[gh.Event.ENERGIZER] > 0


def test_a_long_game_with_every_kind_of_event_plays_as_the_twin_does():
    assert set(play_beside_twin(1, hard=False, seed=0, frames=40_000)) == set(gh.Event)
