import pytest

from ghosthouse.app.preferences import TurnBuffer
from ghosthouse.app.stick import Stick

from helpers import DOWN, LEFT, RIGHT, UP, classic, put_pacman


def steer(game, stick, frames):
    for _ in range(frames):
        game.step(stick.read(game.pacman.tile, game.pacman.facing))


def heading_for_a_crossing(tiles_away):
    game = classic(has_dots=False)
    put_pacman(game, (6 + tiles_away, 5), LEFT)
    return game


def tap(stick, direction):
    stick.press("tap", direction)
    stick.release("tap")


@pytest.mark.parametrize(
    ("buffer", "tiles_away", "is_taken"),
    [
        ("off", 0, True),
        ("off", 1, False),
        ("short", 2, True),
        ("short", 5, False),
        ("long", 5, True),
    ],
)
def test_a_tapped_turn_waits_for_its_corner(buffer, tiles_away, is_taken):
    game, stick = heading_for_a_crossing(tiles_away), Stick(TurnBuffer(buffer))
    tap(stick, UP)
    steer(game, stick, 8 * tiles_away + 10)
    assert (game.pacman.facing == UP) == is_taken


def test_a_held_key_never_runs_out():
    game, stick = heading_for_a_crossing(5), Stick(TurnBuffer.OFF)
    stick.press("w", UP)
    steer(game, stick, 50)
    assert game.pacman.facing == UP


def test_a_tap_wins_over_a_key_that_is_still_held_and_then_gives_way_to_it():
    game, stick = heading_for_a_crossing(1), Stick(TurnBuffer.LONG)
    stick.press("a", LEFT)
    tap(stick, DOWN)
    steer(game, stick, 50)
    assert (game.pacman.tile.row, game.pacman.facing) == (8, LEFT)


def test_the_latest_of_two_held_keys_counts_and_then_the_other():
    stick = Stick(TurnBuffer.OFF)
    stick.press("a", LEFT)
    stick.press("d", RIGHT)
    assert [stick.read((0, 0), UP) for _ in range(2)] == [RIGHT, RIGHT]
    stick.release("d")
    assert stick.read((0, 0), UP) == LEFT
