import pytest

import ghosthouse as gh
from ghosthouse.game.game import engine_of
from ghosthouse.rules.arcade.state import LEAVING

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
    frames_until,
    hide_pacman,
    hold_still,
    play,
    put_ghost,
    put_pacman,
    scenario,
    set_eaten,
)  # fmt: skip


def chasing(pacman_tile, facing, **settings):
    game = gh.Arcade(**settings)
    chase_for_ever(game)
    put_pacman(game, pacman_tile, facing)
    for index in range(4):
        put_ghost(game, index, (21, 5), LEFT)
    return game


def turn_at(game, index, tile):
    """The way that a ghost leaves a tile."""
    ghost = game.ghosts[index]
    frames_until(game, lambda: ghost.next_tile == tile)
    frames_until(game, lambda: ghost.next_tile != tile)
    return ghost.facing


def pixels_in_16_frames(game, index, tile=(3, 29)):
    put_ghost(game, index, tile, RIGHT)
    play(game, 16)
    return game.ghosts[index].pixel.x - gh.Tile(*tile).centre.x


def test_in_scatter_each_aims_at_its_corner():
    game = chasing((6, 23), LEFT)
    engine_of(game).state.wave = 0
    assert [ghost.target for ghost in game.ghosts] == [(25, -4), (2, -4), (27, 31), (0, 31)]


@pytest.mark.parametrize(
    ("facing", "bug", "pinky", "inky"),
    [
        (LEFT, True, (2, 20), (-13, 35)),
        (RIGHT, True, (10, 20), (-5, 35)),
        (DOWN, True, (6, 24), (-9, 39)),
        (UP, True, (2, 16), (-13, 31)),
        (UP, False, (6, 16), (-9, 31)),
    ],
)
def test_the_four_chase_targets(facing, bug, pinky, inky):
    game = chasing((6, 20), facing, overflow_bug=bug)
    assert [ghost.target for ghost in game.ghosts] == [(6, 20), pinky, inky, (6, 20)]


def test_inky_measures_from_the_tile_that_blinky_is_bound_for():
    game = chasing((6, 20), LEFT)
    hold_still(engine_of(game).state.pacman)
    game.step(), game.step()
    assert (game.ghosts[BLINKY].tile, game.ghosts[BLINKY].next_tile) == ((21, 5), (20, 5))
    assert game.ghosts[INKY].target == (-12, 35)


@pytest.mark.parametrize(("blinky_col", "target_col"), [(1, 59), (0, 60 - 256)])
def test_inkys_column_wraps_as_a_byte(blinky_col, target_col):
    game = chasing((28, 14), RIGHT)
    put_ghost(game, BLINKY, (blinky_col, 14), LEFT)
    assert game.ghosts[INKY].target == (target_col, 14)


@pytest.mark.parametrize(("col", "target"), [(13, (13, 5)), (14, (0, 31))])
def test_clyde_chases_from_exactly_eight_tiles_and_retreats_when_nearer(col, target):
    assert chasing((col, 5), LEFT).ghosts[CLYDE].target == target


@pytest.mark.parametrize(
    ("heading", "pacman", "turn"),
    [(LEFT, (4, 3), UP), (DOWN, (4, 7), LEFT), (RIGHT, (8, 7), DOWN), (UP, (8, 3), UP)],
)
def test_ties_go_up_left_down_right(heading, pacman, turn):
    game = classic(BLINKY)
    chase_for_ever(game)
    put_pacman(game, pacman, LEFT)
    hold_still(engine_of(game).state.pacman)
    put_ghost(game, BLINKY, gh.Tile(6, 5).ahead(heading, -1), heading)
    assert turn_at(game, BLINKY, (6, 5)) == turn


def test_a_ghost_decides_a_tile_ahead_and_does_not_think_again():
    game = classic(BLINKY)
    chase_for_ever(game)
    hide_pacman(game)
    put_ghost(game, BLINKY, (7, 5), LEFT)
    frames_until(game, lambda: game.ghosts[BLINKY].next_tile == (6, 5))
    put_pacman(game, (6, 20), LEFT)
    assert turn_at(game, BLINKY, (6, 5)) == LEFT


@pytest.mark.parametrize("tile", [(12, 11), (15, 11), (12, 23), (15, 23)])
@pytest.mark.parametrize("heading", [LEFT, RIGHT])
def test_a_hunter_never_takes_a_no_up_turn(tile, heading):
    game = classic(BLINKY)
    chase_for_ever(game)
    put_pacman(game, (tile[0], tile[1] - 3), LEFT)
    hold_still(engine_of(game).state.pacman)
    put_ghost(game, BLINKY, gh.Tile(*tile).ahead(heading, -1), heading)
    assert turn_at(game, BLINKY, tile) == heading


def test_a_blue_ghost_may_take_a_no_up_turn():
    turns = set()
    for seed in range(30):
        game = classic(BLINKY, seed=seed)
        energize(game)
        put_ghost(game, BLINKY, (13, 23), LEFT)
        turns.add(turn_at(game, BLINKY, (12, 23)))
    assert turns == {UP, LEFT}


def test_a_ghost_turns_round_only_in_a_dead_end():
    game = scenario("""
        #######
        #G   ##
        #######
        #P.####
        #######
    """)
    assert turn_at(game, BLINKY, (4, 1)) == LEFT


@pytest.mark.parametrize(
    ("level", "switches"),
    [
        (1, [420, 1620, 2040, 3240, 3540, 4740, 5040]),
        (2, [420, 1620, 2040, 3240, 3540, 65534, 65535]),
        (5, [300, 1500, 1800, 3000, 3300, 65534, 65535]),
    ],
)
def test_the_waves_switch_on_their_frames_and_end_in_chase(level, switches):
    game = classic(BLINKY, level=level)
    hide_pacman(game)
    assert [game.frame for _ in range(70_000) if game.step()] == switches
    assert game.ghosts[BLINKY].mode == "chase"


def test_the_wave_timer_stands_still_during_fright():
    game = classic(BLINKY)
    energize(game)
    frames_until(game, lambda: game.ghosts[BLINKY].mode == "chase")
    assert game.frame == 420 + 359


def test_a_switch_reverses_a_ghost_at_its_next_centre_and_two_signals_give_one_reversal():
    for signals in (1, 2):
        game = classic(BLINKY)
        hide_pacman(game)
        put_ghost(game, BLINKY, (10, 29), LEFT, dx=7)
        engine_of(game).state.wave_frames = 419
        assert game.step() == (gh.Event.MODE_SWITCH,)
        if signals == 2:
            engine_of(game).state.wave_frames = 1619
            assert game.step() == (gh.Event.MODE_SWITCH,)
        xs = [(game.step(), game.ghosts[BLINKY].pixel.x)[1] for _ in range(17)]
        assert min(xs) == gh.Tile(10, 29).centre.x
        assert xs[-1] > gh.Tile(11, 29).centre.x


def test_a_ghost_that_was_signalled_in_the_house_seems_to_leave_to_the_right():
    for is_signalled, facing in ((False, LEFT), (True, RIGHT)):
        game = classic(PINKY)
        hide_pacman(game)
        engine_of(game).state.wave_frames = 419 if is_signalled else 0
        pinky = game.ghosts[PINKY]
        frames_until(game, lambda pinky=pinky: pinky.pixel == (107, 92))
        play(game, 3)
        assert pinky.facing == facing


@pytest.mark.parametrize(
    ("level", "normal", "blue", "tunnel"),
    [(1, 75, 50, 40), (3, 85, 55, 45), (6, 95, 60, 50), (21, 95, 45, 50)],
)
def test_ghost_speeds(level, normal, blue, tunnel):
    def speed(tile, is_blue):
        game = classic(PINKY, level=level)
        hide_pacman(game)
        engine_of(game).state.ghosts[PINKY].is_blue = is_blue
        return 5 * pixels_in_16_frames(game, PINKY, tile)

    assert (speed((3, 29), False), speed((3, 29), True)) == (normal, blue)
    assert (speed((1, 14), False), speed((1, 14), True)) == (tunnel, tunnel)


def test_the_part_of_the_tunnel_that_is_off_the_screen_is_not_slow():
    game = classic(PINKY)
    hide_pacman(game)
    put_ghost(game, PINKY, (-2, 14), RIGHT, dx=-3)
    play(game, 16)
    assert game.ghosts[PINKY].pixel.x == -16 + 15


@pytest.mark.parametrize(("dots_left", "percent"), [(21, 75), (20, 80), (11, 80), (10, 85)])
def test_blinky_alone_speeds_up_as_elroy_and_then_ignores_scatter(dots_left, percent):
    game = classic(BLINKY, PINKY)
    hide_pacman(game)
    set_eaten(game, 244 - dots_left)
    assert 5 * pixels_in_16_frames(game, BLINKY) == percent
    assert game.ghosts[BLINKY].target == ((25, -4) if percent == 75 else game.pacman.tile)
    assert 5 * pixels_in_16_frames(game, PINKY) == 75


def test_after_a_death_elroy_waits_until_clyde_starts_to_leave():
    game = gh.Arcade()
    set_eaten(game, 240)
    die(game)
    hide_pacman(game)
    assert 5 * pixels_in_16_frames(game, BLINKY) == 75
    engine_of(game).state.ghosts[CLYDE].activity = LEAVING
    assert 5 * pixels_in_16_frames(game, BLINKY) == 85


def test_elroy_still_reverses():
    game = classic(BLINKY)
    hide_pacman(game)
    set_eaten(game, 240)
    put_ghost(game, BLINKY, (8, 29), LEFT, dx=4)
    engine_of(game).state.wave_frames = 419
    assert turn_at(game, BLINKY, (8, 29)) == RIGHT


def test_an_order_settles_an_open_choice_and_an_illegal_one_is_ignored():
    for order, turn in ((DOWN, DOWN), (RIGHT, UP), (None, UP)):
        game = classic(BLINKY)
        put_ghost(game, BLINKY, (8, 5), LEFT)
        blinky = game.ghosts[BLINKY]
        frames_until(game, lambda blinky=blinky: blinky.choices)
        assert (blinky.next_tile, blinky.choices) == ((6, 5), (UP, DOWN, LEFT))
        game.step(None, [order, None, None, None])
        assert bool(blinky.choices) == (order != DOWN)
        assert turn_at(game, BLINKY, (6, 5)) == turn
