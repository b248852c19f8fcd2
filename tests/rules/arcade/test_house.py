import pytest

import ghosthouse as gh
from ghosthouse.game.game import engine_of

from helpers import (
    CLYDE,
    INKY,
    LEFT,
    PINKY,
    die,
    energize,
    feed,
    frames_until,
    hide_pacman,
    meet,
    play,
    put_ghost,
)  # fmt: skip


def waiting(game):
    return [ghost.name for ghost in game.ghosts if ghost.mode == "waiting"]


def dots_at_releases(game, dots):
    """How many dots had been fed when each ghost was released."""
    released = {}
    for fed in range(dots + 1):
        before = waiting(game)
        feed(game) if fed else (hide_pacman(game), game.step())
        released |= {name: fed for name in before if name not in waiting(game)}
    return released


def after_a_death(**settings):
    game = gh.Arcade(**settings)
    die(game)
    hide_pacman(game)
    return game


def test_a_waiting_ghost_bobs_a_pixel_every_second_frame():
    game = gh.Arcade()
    ys = [(game.step(), game.ghosts[INKY].pixel.y)[1] for _ in range(26)]
    assert ys[0] == 116
    assert ys[1::2] == [115, 114, 113, 112, 113, 114, 115, 116, 117, 118, 119, 120, 119]
    assert ys[2::2] == ys[1:-1:2]


def test_a_leaving_ghost_goes_sideways_then_up_then_left():
    game = gh.Arcade(level=3)
    hide_pacman(game)
    clyde = game.ghosts[CLYDE]
    assert frames_until(game, lambda: clyde.pixel == (111, 116)) == 2 * 16
    assert frames_until(game, lambda: clyde.mode == "scatter") == 2 * 24
    assert (clyde.pixel, clyde.facing, clyde.next_tile) == ((111, 92), LEFT, (13, 11))


@pytest.mark.parametrize(
    ("settings", "inky", "clyde"),
    [({"level": 1}, 30, 90), ({"level": 2}, 0, 50), ({"level": 3}, 0, 0), ({"hard": True}, 0, 50)],
)
def test_personal_counters_count_one_after_another(settings, inky, clyde):
    released = dots_at_releases(gh.Arcade(**settings), 100)
    assert released == {"pinky": 0, "inky": inky, "clyde": clyde}


def test_nobody_counts_dots_unless_clyde_is_waiting():
    game = gh.Arcade()
    put_ghost(game, CLYDE, (6, 20), LEFT)
    assert dots_at_releases(game, 100) == {"pinky": 0}


def test_after_a_death_the_global_counter_releases_at_7_and_17_and_hands_back_at_32():
    assert dots_at_releases(after_a_death(), 100) == {"pinky": 7, "inky": 17, "clyde": 32 + 60}
    assert dots_at_releases(after_a_death(level=3), 40) == {"pinky": 7, "inky": 17, "clyde": 32}


def test_personal_counters_survive_a_death():
    game = gh.Arcade()
    game.step()
    feed(game, 30 + 45)
    die(game)
    assert dots_at_releases(game, 60)["clyde"] == 32 + 15


@pytest.mark.parametrize(("level", "frames"), [(1, 240), (4, 240), (5, 180)])
def test_the_idle_timer_releases_one_ghost_at_a_time(level, frames):
    game = after_a_death(level=level)
    for left in (["inky", "clyde"], ["clyde"], []):
        assert frames_until(game, lambda left=left: waiting(game) == left) == frames


def test_eating_restarts_the_idle_timer():
    game = gh.Arcade()
    frames_until(game, lambda: game.score == 70)
    assert frames_until(game, lambda: "inky" not in waiting(game)) == pytest.approx(241, abs=1)


def test_the_trap_keeps_eaten_ghosts_in_for_as_long_as_pacman_eats():
    game = after_a_death()
    frames_until(game, lambda: not waiting(game))
    play(game, 100)
    feed(game, 33)
    energize(game)
    for index in (PINKY, INKY, CLYDE):
        assert gh.Event.GHOST_EATEN in meet(game, index)
        play(game, 59)
    for _ in range(30):
        feed(game)
        play(game, 50)
    assert waiting(game) == ["pinky", "inky", "clyde"]
    engine_of(game).state.dots_seen = engine_of(game).state.dots_eaten
    assert frames_until(game, lambda: "pinky" not in waiting(game)) == 240
