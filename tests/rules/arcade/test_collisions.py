import pytest

import ghosthouse as gh
from ghosthouse.game.game import engine_of
from ghosthouse.rules.arcade.state import ABSENT

from helpers import (
    BLINKY,
    CLYDE,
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
    modes,
    play,
    put_dot,
    put_ghost,
    put_pacman,
    set_eaten,
)  # fmt: skip

DEATH, GAME_OVER = gh.Event.DEATH, gh.Event.GAME_OVER


def head_on(gap_pixels):
    """Both take every half-step."""
    game = classic(BLINKY, has_dots=False)
    put_pacman(game, (4, 29), RIGHT, dx=4 - gap_pixels // 2)
    put_ghost(game, BLINKY, (5, 29), LEFT, dx=-3 + (gap_pixels + 1) // 2)
    engine_of(game).state.ghosts[BLINKY].next_col = 5 if gap_pixels > 4 else 4
    engine_of(game).state.pacman.patterns[0] = engine_of(game).state.ghosts[BLINKY].patterns[0] = (
        0xFFFFFFFF
    )
    return game


def test_two_who_swap_tiles_in_one_half_step_pass_through_each_other():
    game = head_on(4)
    assert play(game, 6) == []
    assert game.pacman.pixel.x > game.ghosts[BLINKY].pixel.x + 8


@pytest.mark.parametrize("gap_pixels", [3, 5])
def test_a_pixel_either_way_is_fatal(gap_pixels):
    assert DEATH in play(head_on(gap_pixels), 6)


@pytest.mark.parametrize(
    ("is_blue", "pacman_dx", "ghost_dx", "is_hit"),
    [
        (False, 5, 4, False),
        (True, 5, 4, True),
        (True, 7, 4, True),
        (True, 8, 4, False),
        (True, 4, 5, False),
    ],
)
def test_fright_adds_a_reach_of_three_pixels_on_one_side(is_blue, pacman_dx, ghost_dx, is_hit):
    game = classic(BLINKY)
    energize(game) if is_blue else hide_pacman(game)
    put_pacman(game, (4, 29), LEFT, dx=pacman_dx)
    put_ghost(game, BLINKY, (4, 29), LEFT, dx=ghost_dx)
    hold_still(engine_of(game).state.ghosts[BLINKY])
    assert game.pacman.tile != game.ghosts[BLINKY].tile
    assert game.step() == ((gh.Event.GHOST_EATEN,) if is_hit else ())


def test_of_several_ghosts_on_his_tile_the_last_in_line_is_met_first():
    game = gh.Arcade()
    energize(game)
    put_pacman(game, (6, 20), LEFT)
    for index in (BLINKY, PINKY, INKY):
        put_ghost(game, index, (6, 20), LEFT)
    engine_of(game).state.ghosts[BLINKY].is_blue = False
    assert game.step() == (gh.Event.GHOST_EATEN,)
    assert modes(game)[:3] == ["scatter", "frightened", "eyes"]
    assert play(game, 125)[:2] == [gh.Event.GHOST_EATEN, DEATH]


def test_a_leaving_ghost_is_harmless_until_its_first_step_outside():
    game = classic(PINKY)
    hide_pacman(game)
    put_pacman(game, (13, 11), LEFT)
    frames_until(game, lambda: game.ghosts[PINKY].mode == "scatter")
    waiting_at_the_mouth = game.copy()
    hold_still(engine_of(waiting_at_the_mouth).state.ghosts[PINKY])
    assert DEATH not in play(waiting_at_the_mouth, 10)
    assert DEATH in play(game, 3)


def test_a_death_costs_a_life_and_keeps_the_dots():
    game = gh.Arcade()
    frames_until(game, lambda: game.lives == 2)
    assert (game.score, game.dots_left, game.over) == (70, 237, False)
    assert [ghost.pixel for ghost in game.ghosts] == [(111, 92), (111, 116), (95, 116), (127, 116)]
    assert (game.pacman.pixel, game.pacman.facing) == ((111, 188), LEFT)


def test_the_last_death_ends_the_game_and_nothing_happens_after():
    game = gh.Arcade(lives=1)
    assert play(game, 2000)[-2:] == [DEATH, GAME_OVER]
    ended = game.copy()
    assert (game.step(RIGHT), game.over, game.lives) == ((), True, 0)
    assert game == ended


def test_being_caught_just_after_the_last_dot_still_clears_the_level():
    game = classic(CLYDE, has_dots=False)
    set_eaten(game, 243)
    put_dot(game, (4, 29))
    put_pacman(game, (3, 29), RIGHT, dx=4)
    put_ghost(game, CLYDE, (4, 29), LEFT)
    hold_still(engine_of(game).state.ghosts[CLYDE])
    engine_of(game).state.pacman.patterns[0] = 0xFFFFFFFF
    assert play(game, 2) == [gh.Event.DOT, gh.Event.LEVEL_CLEARED]
    assert game.lives == 3


def test_level_256_has_the_arcades_totals_and_cannot_be_finished():
    game = gh.Arcade(level=256, lives=6, extra_life=None)
    right = [tile for tile in game.dots if tile.col >= 13]
    assert (len(game.dots) - len(right), len(game.energizers), len(right)) == (112, 2, 9)
    fruit_seen = 0
    while not game.over:
        for tile in (*game.dots, *game.energizers):
            way = next(iter(engine_of(game).info.grid.exits[tile]))
            put_pacman(game, tile, way)
            for ghost in engine_of(game).state.ghosts:
                ghost.activity = ABSENT
            had_fruit = game.fruit is not None
            frames_until(game, lambda tile=tile: tile not in (*game.dots, *game.energizers))
            fruit_seen += game.fruit is not None and not had_fruit
        assert game.dots_left == 0
        assert gh.Event.LEVEL_CLEARED not in play(game, 3)
        die(game)
    assert (game.score + 5000 * fruit_seen, engine_of(game).state.dots_eaten) == (6760, 168)


def test_level_255_leads_to_the_split_screen_whose_key_can_be_reached():
    game = classic(level=255)
    set_eaten(game, 243)
    feed(game)
    game.step()
    assert (game.level, game.dots_left) == (256, 123)
    assert engine_of(game).info.fruit_pixel == (111, 140)
