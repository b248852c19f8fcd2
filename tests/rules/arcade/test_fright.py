"""Energizers, eating ghosts, eyes and revival."""

from itertools import groupby

import pytest

import ghosthouse as gh
from ghosthouse.game.game import engine_of
from ghosthouse.rules.arcade.decisions import random_way
from ghosthouse.rules.arcade.state import EYES

from helpers import (
    BLINKY,
    CLYDE,
    DOWN,
    INKY,
    LEFT,
    PINKY,
    RIGHT,
    UP,
    chase_for_ever,
    classic,
    die,
    energize,
    feed,
    frames_until,
    hide_pacman,
    meet,
    modes,
    play,
    put_ghost,
    put_pacman,
    set_eaten,
)  # fmt: skip

SECONDS = [6, 5, 4, 3, 2, 5, 2, 2, 1, 5, 2, 1, 1, 3, 1, 1, 0, 1, 0, 0, 0, 0]


def all_out_and_blue(**settings):
    game = gh.Arcade(**settings)
    for index, tile in enumerate([(21, 5), (21, 20), (6, 20), (9, 29)]):
        put_ghost(game, index, tile, LEFT)
    energize(game)
    return game


def eat(game, index):
    """Eat a ghost and sit out the freeze. Return the points."""
    before = game.score
    assert gh.Event.GHOST_EATEN in meet(game, index)
    play(game, 59)
    return game.score - before


@pytest.mark.parametrize(("level", "seconds"), list(enumerate(SECONDS, start=1)))
def test_fright_lasts_its_seconds_and_flashes_five_times_or_three(level, seconds):
    game = classic(BLINKY, level=level)
    energize(game)
    whites = []
    while game.ghosts[BLINKY].blue:
        whites.append(engine_of(game).state.is_flash_white)
        game.step()
    assert len(whites) == max(0, 60 * seconds - 1)
    assert sum(is_white for is_white, _ in groupby(whites)) == {0: 0, 1: 3}.get(seconds, 5)


@pytest.mark.parametrize("level", [1, 17])
def test_an_energizer_reverses_ghosts_even_where_they_never_turn_blue(level):
    game = classic(BLINKY, level=level)
    put_ghost(game, BLINKY, (8, 29), LEFT, dx=5)
    energize(game)
    play(game, 14)
    assert game.ghosts[BLINKY].facing == RIGHT


def test_the_end_of_fright_reverses_nobody():
    game = classic(BLINKY)
    energize(game)
    play(game, 355)
    put_ghost(game, BLINKY, (10, 29), LEFT)
    play(game, 20)
    assert (game.ghosts[BLINKY].mode, game.ghosts[BLINKY].facing) == ("scatter", LEFT)


def test_ghosts_in_the_house_turn_blue_too():
    game = gh.Arcade()
    energize(game)
    assert modes(game) == ["frightened", "leaving", "waiting", "waiting"]
    assert [(ghost.blue, ghost.target) for ghost in game.ghosts] == 4 * [(True, None)]


def first_tries(game, count=8):
    return "".join("URDL"[random_way(engine_of(game).state, 0b1111)] for _ in range(count))


def test_seed_zero_gives_the_reference_turns_again_on_each_life():
    game = gh.Arcade()
    assert first_tries(game) == "RRRULLDU"
    die(game)
    assert first_tries(game) == "RRRULLDU"


def test_other_seeds_give_other_turns_in_the_arcades_shares():
    seeds = [*range(50), 8192, 2**32, 2**63 - 1]
    tries = [first_tries(gh.Arcade(seed=seed), 200) for seed in seeds]
    assert len(set(tries)) >= len(seeds) - 2
    shares = [100 * "".join(tries).count(way) / (200 * len(seeds)) for way in "RDLU"]
    assert shares == pytest.approx([25, 29, 30, 16], abs=1.5)


def test_a_blocked_try_turns_clockwise():
    only = {way: 1 << way for way in gh.Direction}
    assert random_way(engine_of(gh.Arcade()).state, only[UP] | only[LEFT]) == LEFT
    assert random_way(engine_of(gh.Arcade()).state, only[UP] | only[DOWN]) == DOWN


def test_the_chain_doubles_and_starts_again_with_each_energizer():
    game = all_out_and_blue()
    assert [eat(game, index) for index in range(4)] == [200, 400, 800, 1600]
    game = all_out_and_blue()
    assert [eat(game, BLINKY), eat(game, PINKY)] == [200, 400]
    energize(game)
    assert eat(game, INKY) == 200


def test_the_freeze_stops_all_but_earlier_eyes_and_the_idle_and_fruit_timers():
    game = classic(BLINKY, PINKY, INKY, CLYDE)
    put_ghost(game, BLINKY, (26, 29), LEFT)
    put_ghost(game, PINKY, (6, 20), LEFT)
    set_eaten(game, 69)
    energize(game)
    eat(game, BLINKY)
    meet(game, PINKY)
    put_pacman(game, (6, 5), LEFT)
    engine_of(game).state.pacman.patterns[:] = [0xFFFFFFFF] * 2
    engine_of(game).state.dots_seen = engine_of(game).state.dots_eaten
    before = game.copy()
    play(game, 59)
    actors = zip((game.pacman, *game.ghosts), (before.pacman, *before.ghosts), strict=True)
    assert [now.pixel != then.pixel for now, then in actors] == [False, True, False, False, False]
    now, then = engine_of(game).state, engine_of(before).state
    assert now.fright_half_steps == then.fright_half_steps
    assert (now.idle_frames - then.idle_frames, then.fruit_frames - now.fruit_frames) == (59, 59)
    game.step()
    assert game.pacman.pixel != before.pacman.pixel
    assert game.ghosts[PINKY].pixel != before.ghosts[PINKY].pixel


@pytest.mark.parametrize(("index", "x"), [(BLINKY, 111), (PINKY, 111), (INKY, 95), (CLYDE, 127)])
def test_eyes_fly_through_the_door_to_their_own_place_and_revive_there(index, x):
    game = all_out_and_blue()
    engine_of(game).state.uses_global_counter = True
    eat(game, index)
    ghost, state = game.ghosts[index], engine_of(game).state.ghosts[index]
    assert (ghost.mode, ghost.target, ghost.blue) == ("eyes", (13, 11), False)
    trail = []
    while ghost.mode == "eyes":
        trail.append(ghost.pixel)
        game.step()
    assert any(pixel.x == 111 and 92 < pixel.y < 112 for pixel in trail)
    assert (ghost.pixel.x, ghost.pixel.y >= 119) == (x, True)
    assert ghost.mode == ("leaving" if index == BLINKY else "waiting")
    assert not state.is_blue
    assert modes(game).count("frightened") == 3


def test_eyes_move_two_pixels_a_frame_even_in_the_tunnel():
    game = classic(BLINKY)
    put_ghost(game, BLINKY, (0, 14), RIGHT)
    engine_of(game).state.ghosts[BLINKY].activity = EYES
    play(game, 10)
    assert game.ghosts[BLINKY].pixel.x == 3 + 20


def test_eyes_take_no_up_turns_and_obey_reversals():
    game = classic(BLINKY)
    hide_pacman(game)
    put_ghost(game, BLINKY, (14, 23), LEFT)
    engine_of(game).state.ghosts[BLINKY].activity = EYES
    play(game, 10)
    assert game.ghosts[BLINKY].facing == UP
    energize(game)
    play(game, 4)
    assert game.ghosts[BLINKY].facing == DOWN


def test_eyes_are_harmless_and_a_revived_ghost_kills_while_fright_goes_on():
    game = all_out_and_blue()
    eat(game, BLINKY)
    assert meet(game, BLINKY) == ()
    frames_until(game, lambda: game.ghosts[BLINKY].mode == "scatter")
    play(game, 2)
    assert game.ghosts[PINKY].mode == "frightened"
    assert gh.Event.DEATH in meet(game, BLINKY)


def test_fright_ends_early_once_all_four_have_revived():
    game = all_out_and_blue()
    for index in range(4):
        eat(game, index)
    assert engine_of(game).state.fright_half_steps > 600
    assert frames_until(game, lambda: "eyes" not in modes(game)) < 250
    assert engine_of(game).state.fright_half_steps == 0


def test_inky_aims_by_the_house_while_blinky_is_in_it():
    game = all_out_and_blue(level=9)
    chase_for_ever(game)
    eat(game, BLINKY)
    frames_until(game, lambda: game.ghosts[BLINKY].mode == "leaving")
    play(game, 30)
    assert game.ghosts[INKY].target == (2 * 1 - 13, 2 * 3 - 14)


def test_an_eaten_ghost_gets_home_and_out_again_from_every_tile_and_heading():
    start = classic(BLINKY)
    feed(start)
    grid = engine_of(start).info.grid
    for tile, exits in grid.exits.items():
        for way in exits:
            game = start.copy()
            put_ghost(game, BLINKY, tile, way)
            engine_of(game).state.ghosts[BLINKY].activity = EYES
            blinky = game.ghosts[BLINKY]
            frames_until(game, lambda blinky=blinky: blinky.mode == "scatter", limit=400)
            assert blinky.pixel.y == 92
