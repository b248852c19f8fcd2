"""Endless: settings of the arcade's rules, taken from Procedural Pac-Man 3D."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ghosthouse as gh
from ghosthouse.game.game import engine_of

from awkward import awkward_maze
from helpers import (
    BLINKY,
    INKY,
    LEFT,
    PINKY,
    RIGHT,
    classic,
    die,
    energize,
    feed,
    frames_until,
    hide_pacman,
    hold_still,
    meet,
    modes,
    play,
    put_ghost,
    put_pacman,
    wander,
)


def endless(*ghosts, **settings):
    game = classic(*ghosts, endless=True, **settings)
    hide_pacman(game)
    return game


def pixels_moved(game, actor, frames):
    total = 0
    for _ in range(frames):
        before = actor.pixel
        game.step(RIGHT)
        total += abs(actor.pixel.x - before.x) + abs(actor.pixel.y - before.y)
    return total


@pytest.mark.parametrize(("level", "pacman", "ghost"), [(1, 32, 24), (2, 36, 24), (5, 40, 30)])
def test_ghosts_go_at_the_pattern_nearest_to_three_quarters_and_eyes_at_twice_that(
    level, pacman, ghost
):
    game = endless(BLINKY, level=level, has_dots=False)
    put_ghost(game, BLINKY, (1, 29), RIGHT)
    assert pixels_moved(game, game.ghosts[0], 32) == ghost
    energize(game)
    assert (game.ghosts[0].mode, pixels_moved(game, game.ghosts[0], 32)) == ("frightened", ghost)
    meet(game, BLINKY)
    play(game, 61)
    assert (game.ghosts[0].mode, pixels_moved(game, game.ghosts[0], 32)) == ("eyes", 2 * ghost)
    game = classic(endless=True, level=level, has_dots=False)
    put_pacman(game, (1, 29), RIGHT)
    assert pixels_moved(game, game.pacman, 32) == pacman


@pytest.mark.parametrize(("level", "gap"), [(1, 300), (11, 240), (21, 180), (90, 180)])
def test_they_leave_by_the_clock_whatever_he_eats_and_after_a_death_too(level, gap):
    game = endless(0, 1, 2, 3, level=level)
    for _ in range(2):
        hide_pacman(game)
        feed(game, 70)
        left = [frames_until(game, lambda g=g: g.mode != "waiting") for g in game.ghosts[1:]]
        assert left == [gap - 70, gap, gap]
        die(game)


@pytest.mark.parametrize(("level", "seconds"), [(1, 10), (2, 9.5), (21, 0.1)])
def test_fright_is_followed_by_five_seconds_of_flashing_every_half_second(level, seconds):
    game = endless(BLINKY, level=level)
    energize(game)
    whites = []
    while game.ghosts[0].blue:
        whites.append(engine_of(game).state.is_flash_white)
        game.step()
    assert len(whites) == pytest.approx(60 * (seconds + 5), abs=1)
    assert 60 * seconds - 1 <= whites.index(True) <= 60 * seconds + 30
    assert whites[whites.index(True) :][:61] == [True] * 30 + [False] * 30 + [True]


def test_an_energizer_spares_ghosts_at_home_and_an_eaten_one_comes_straight_back():
    game = endless(0, 1, 2, 3)
    put_ghost(game, PINKY, (6, 5), LEFT)
    energize(game)
    assert [ghost.blue for ghost in game.ghosts] == [True, True, False, False]
    meet(game, PINKY)
    frames_until(game, lambda: game.ghosts[PINKY].mode != "eyes")
    assert (modes(game)[PINKY], game.ghosts[INKY].blue) == ("leaving", False)


def test_they_never_scatter():
    game = endless(BLINKY)
    assert (play(game, 2000), game.ghosts[0].mode) == ([], "chase")


@pytest.mark.parametrize(("dx", "is_caught"), [(-6, False), (-5, True), (5, True), (6, False)])
def test_boxes_of_three_quarters_of_a_tile_collide(dx, is_caught):
    game = endless(BLINKY)
    put_pacman(game, (9, 5), LEFT)
    put_ghost(game, BLINKY, (9, 5), LEFT, dx=dx)
    hold_still(engine_of(game).state.ghosts[BLINKY])
    assert (gh.Event.DEATH in game.step()) == is_caught


@given(st.integers(0, 9999))
def test_on_any_maze_nobody_leaves_the_floor_and_eyes_get_home(seed):
    game = gh.Arcade(seed=seed, maze=awkward_maze(seed), endless=True, lives=20)
    floor, eyes_frames = set(game.tiles), [0] * 4
    for move in wander(game, seed, 700):
        game.step(move)
        for index, ghost in enumerate(game.ghosts):
            assert ghost.tile in floor or not (ghost.dangerous or ghost.edible)
            eyes_frames[index] = eyes_frames[index] + 1 if ghost.mode == "eyes" else 0
        assert max(eyes_frames) < 560
