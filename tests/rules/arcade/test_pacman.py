import pytest

import ghosthouse as gh
from ghosthouse.game.game import engine_of

from helpers import (
    DOWN,
    KEY_PATTERN,
    LEFT,
    RIGHT,
    UP,
    classic,
    die,
    energize,
    feed,
    frames_until,
    hide_pacman,
    moves,
    play,
    put_pacman,
    record,
    scenario,
    set_eaten,
)  # fmt: skip


def trail(game, frames, direction=None):
    return [(game.step(direction), game.pacman.pixel)[1] for _ in range(frames)]


def at_full_speed(game):
    """One pixel in each frame, on its first half-step."""
    engine_of(game).state.pacman.patterns[:] = [0xAAAAAAAA] * 2


def test_with_no_input_he_sets_off_left_and_pauses_at_the_first_dot():
    xs = [x for x, _ in trail(gh.Arcade(), 11)]
    assert xs == [111, 110, 109, 108, 107, 106, 105, 104, 103, 103, 102]


@pytest.mark.parametrize(
    ("level", "normal", "fright"),
    [(1, 80, 90), (2, 90, 95), (4, 90, 95), (5, 100, 100), (21, 90, 90)],
)
def test_his_speed_is_a_share_of_20_pixels_in_16_frames(level, normal, fright):
    for percent, fright_half_steps in ((normal, 0), (fright, 1000)):
        game = classic(0, has_dots=False, level=level)
        put_pacman(game, (1, 29), RIGHT)
        engine_of(game).state.fright_half_steps = fright_half_steps
        engine_of(game).state.ghosts[0].is_blue = bool(fright_half_steps)
        play(game, 16)
        assert game.pacman.pixel.x - 11 == percent // 5


@pytest.mark.parametrize(
    ("heading", "turn", "early", "late"),
    [(RIGHT, UP, 3, 4), (UP, LEFT, 3, 4), (LEFT, DOWN, 4, 3), (DOWN, RIGHT, 4, 3)],
)
def test_he_can_corner_anywhere_in_the_tile_and_nowhere_else(heading, turn, early, late):
    dx, dy = gh.Tile(0, 0).ahead(heading)
    for offset in range(-6, 7):
        game = classic(has_dots=False)
        put_pacman(game, (6, 5), heading, dx * offset, dy * offset)
        at_full_speed(game)
        game.step(turn)
        assert (game.pacman.facing == turn) == (-early <= offset <= late)


def test_cornering_is_a_diagonal():
    game = classic(has_dots=False)
    put_pacman(game, (6, 5), RIGHT, dx=-3)
    at_full_speed(game)
    assert trail(game, 4, UP) == [(49, 43), (50, 42), (51, 41), (51, 40)]


def test_he_stops_on_the_centre_before_a_wall_and_keeps_his_facing():
    game = classic()
    play(game, 100)
    assert (game.pacman.pixel, game.pacman.facing) == (gh.Tile(6, 23).centre, LEFT)


def test_a_blocked_stick_leaves_him_going_and_is_not_remembered():
    game = classic()
    game.step(UP)
    play(game, 40)
    assert (game.pacman.facing, game.pacman.tile.row) == (LEFT, 23)


def test_he_reverses_at_once():
    game = classic()
    play(game, 3)
    assert trail(game, 2, RIGHT) == [(110, 188), (111, 188)]


@pytest.mark.parametrize(("dot", "half_steps", "points"), [(".", 2, 10), ("o", 7, 50)])
def test_eating_scores_and_costs_a_pause(dot, half_steps, points):
    game = scenario(f"##########\n#P{dot}     .#\n##########")
    engine_of(game).state.pacman.patterns[:] = [0xFFFFFFFF] * 2
    play(game, 10, RIGHT)
    assert (game.pacman.pixel.x, game.score) == (11 + 20 - 1 - half_steps, points)


def test_the_tunnel_is_a_ring_of_256_pixels_in_which_he_cannot_turn():
    game = classic(has_dots=False)
    put_pacman(game, (0, 14), LEFT)
    at_full_speed(game)
    xs = [x for x, _ in trail(game, 40, UP)]
    assert xs == [(3 - frame + 16) % 256 - 16 for frame in range(1, 41)]


def test_the_door_is_a_wall_to_him():
    game = classic()
    put_pacman(game, (13, 11), LEFT)
    game.step(DOWN)
    assert game.pacman.facing == LEFT


def test_fruit_comes_at_70_and_170_dots_and_stays_570_frames():
    game = classic()
    for dots in (70, 170):
        set_eaten(game, dots - 2)
        feed(game)
        assert game.fruit is None
        feed(game)
        assert game.fruit == (13, 17)
        assert frames_until(game, lambda: game.fruit is None) == 570
        play(game, 5)
        assert game.fruit is None


@pytest.mark.parametrize(
    ("level", "points"),
    [(1, 100), (2, 300), (4, 500), (6, 700), (8, 1000), (9, 2000), (12, 3000), (99, 5000)],
)
@pytest.mark.parametrize("hard", [False, True])
def test_fruit_is_eaten_on_its_very_pixel_and_follows_the_board(level, points, hard):
    game = classic(level=level, hard=hard)
    set_eaten(game, 69)
    feed(game)
    put_pacman(game, (13, 17), RIGHT)
    at_full_speed(game)
    assert gh.Event.FRUIT not in play(game, 3)
    assert game.step() == (gh.Event.FRUIT,)
    assert (game.pacman.pixel, game.score, game.fruit) == ((111, 140), 10 + points, None)


def test_a_death_removes_the_fruit_for_good():
    game = gh.Arcade()
    set_eaten(game, 69)
    feed(game)
    die(game)
    hide_pacman(game)
    play(game, 5)
    assert game.fruit is None


@pytest.mark.parametrize(("extra_life", "lives"), [(50, 4), (70, 4), (200, 3), (None, 3)])
def test_there_is_one_extra_life(extra_life, lives):
    game = classic(extra_life=extra_life)
    events = energize(game) + feed(game, 10)
    assert (game.lives, events.count(gh.Event.EXTRA_LIFE)) == (lives, lives - 3)


def test_the_level_ends_on_the_frame_after_the_last_dot():
    game = record(KEY_PATTERN, level=19).game
    assert (game.level, game.dots_left) == (19, 0)
    assert game.step() == (gh.Event.LEVEL_CLEARED,)
    assert (game.level, game.dots_left, game.pacman.pixel) == (20, 244, (111, 188))
    for move in moves(KEY_PATTERN):
        game.step(move)
    assert (game.score, game.dots_left) == (25200, 0)
