from itertools import groupby

import numpy as np
import pytest

import ghosthouse as gh
from ghosthouse.game.game import engine_of
from ghosthouse.render.art import palette, sprites
from ghosthouse.render.art.sheets import sheet, small_number
from ghosthouse.render.scenes import Phase, Scene, replay_scenes
from ghosthouse.render.view2d.canvas import Canvas
from ghosthouse.render.view2d.hud import Hud
from ghosthouse.render.view2d.screen import draw_scene
from ghosthouse.render.view2d.walls import wall_pixels

from helpers import (
    BLINKY,
    KEY_PATTERN,
    LEFT,
    SAMPLES,
    energize,
    feed,
    meet,
    play,
    put_ghost,
    record,
    set_eaten,
    shows,
)  # fmt: skip

MAZE = np.s_[24:272]


def picture(game, phase=Phase.PLAY, frame=0, hud=None):
    return draw_scene(Scene(game, phase, frame), hud).pixels


def colours(pixels):
    return {bytes(palette.RGB[index]).hex().upper() for index in np.unique(pixels)} - {"000000"}


def around(pixels, pixel):
    x, y = pixel
    return pixels[y + 24 - 7 : y + 24 + 7, x - 6 : x + 8]


def holds(pixels, sprite):
    windows = np.lib.stride_tricks.sliding_window_view(pixels, sprite.shape)
    return bool(((windows == sprite) | (sprite == 0)).all(axis=(2, 3)).any())


def test_everyone_is_drawn_in_their_place_and_colour():
    game = gh.Arcade()
    pixels = picture(game, Phase.READY)
    assert pixels.shape == (288, 224)
    assert colours(around(pixels, game.pacman.pixel)) == {"FFFF00"}
    for ghost, colour in zip(game.ghosts, ("FF0000", "FFB8FF", "00FFFF", "FFB851"), strict=True):
        assert colours(around(pixels, ghost.pixel)) == {colour, "DEDEFF", "2121FF"}
    assert shows(pixels[160:168, 88:136], "ready!")
    assert shows(pixels[:8, 72:152], "high score")


def test_each_dot_is_drawn_until_it_is_eaten_and_energizers_blink():
    game = gh.Arcade()
    play(game, 60)
    lit, dark = ((picture(game, Phase.DYING, frame) == palette.PEACH).sum() for frame in (0, 10))
    assert (dark, lit - dark) == (4 * len(game.dots), 4 * 52)


@pytest.mark.parametrize(
    "maze", [gh.Maze.classic(), gh.Maze.load(SAMPLES / "maze-1.txt")], ids=repr
)
def test_walls_are_closed_symmetric_outlines_that_keep_off_the_floor(maze):
    plan = engine_of(gh.Arcade(maze=maze)).info
    walls = wall_pixels(plan) != 0
    assert (walls == walls[:, ::-1]).all()
    for col, row in plan.floor:
        assert not walls[
            max(8 * row, 0) : max(8 * row + 8, 0), max(8 * col, 0) : max(8 * col + 8, 0)
        ].any()
    neighbours = np.lib.stride_tricks.sliding_window_view(walls, (3, 3)).sum(axis=(2, 3)) - 1
    assert neighbours[walls[1:-1, 1:-1]].min() >= 2


def test_a_block_has_rounded_corners():
    block = wall_pixels(engine_of(gh.Arcade()).info)[20:36, 20:44] != 0
    assert (block[0, 12], block[8, 0], block[0, 0], block[8, 12]) == (True, True, False, False)


def test_a_large_maze_gets_a_larger_screen():
    maze = gh.Maze.from_text("\n".join(["P" + "." * 63, *63 * ["." * 64]]))
    assert picture(gh.Arcade(maze=maze)).shape == (512 + 40, 512)


def test_blue_white_score_and_eyes():
    game = gh.Arcade()
    energize(game)
    put_ghost(game, BLINKY, (12, 17), LEFT)
    blinky = game.ghosts[BLINKY]
    assert colours(around(picture(game), blinky.pixel)) == {"2121FF", "FFB8AE"}
    engine_of(game).state.is_flash_white = True
    assert colours(around(picture(game), blinky.pixel)) == {"DEDEFF", "FF0000"}
    meet(game, BLINKY)
    assert holds(picture(game), small_number(200, palette.CYAN))
    assert "FFFF00" not in colours(picture(game)[MAZE])
    play(game, 60)
    assert colours(around(picture(game), blinky.pixel)) == {"DEDEFF", "2121FF"}


def test_fruit_and_then_its_score_show_below_the_house():
    game = gh.Arcade(level=11)
    set_eaten(game, 69)
    feed(game)
    assert holds(around(picture(game), (111, 140)), sheet("fruit")["bell"])
    engine_of(game).state.fruit_frames, engine_of(game).state.fruit_score_frames = 0, 1
    assert holds(picture(game)[156:172], small_number(3000, palette.PINK))


def test_the_footer_has_spare_lives_and_seven_fruit_with_the_newest_leftmost():
    footer = picture(gh.Arcade(level=8, lives=5))[272:]
    names = ["grapes", "grapes", "apple", "apple", "peach", "peach", "strawberry"]
    for place, name in enumerate(names):
        assert holds(footer[:, 96 + 16 * place :][:, :16], sheet("fruit")[name])
    assert [footer[:, 16 * place :][:, :16].any() for place in range(6)] == [0, 1, 1, 1, 1, 0]


def test_the_score_rolls_over_at_six_digits():
    pixels = picture(gh.Arcade(), hud=Hud((1_234_560, 80), high_score=999_990))
    assert shows(pixels[8:16, :56], " 234560")
    assert shows(pixels[8:16, 176:], "80")


def test_the_split_screen_keeps_its_left_and_garbles_its_right():
    whole, split = (picture(gh.Arcade(level=level))[MAZE] for level in (255, 256))
    assert (whole[:, :96] == split[:, :96]).all()
    assert len(colours(split[:, 144:])) > 8 > len(colours(whole[:, 144:]))


def test_a_sprite_is_clipped_at_every_edge():
    for left, top, lit in ((-3, 0, 4), (0, -3, 4), (7, 7, 1), (-9, 2, 0), (2, 50, 0), (2, 2, 16)):
        canvas = Canvas(np.zeros((8, 8), np.uint8))
        canvas.stamp(np.ones((4, 4), np.uint8), left, top)
        assert canvas.pixels.sum() == lit


def test_he_folds_away_pose_by_pose():
    sizes = [np.count_nonzero(sprites.folding(pose)) for pose in range(sprites.FOLDING_POSES)]
    assert sizes == sorted(set(sizes), reverse=True)


def timeline(recorder):
    replay = recorder.replay()
    phases = (scene.phase for _, scene in replay_scenes(replay, 0, len(replay.moves)))
    return [(phase.name, len(list(run))) for phase, run in groupby(phases)]


def test_the_pauses_of_a_game_last_as_the_arcades_do():
    runs = timeline(record("N9999", lives=2))
    assert [run for run in runs if run[0] != "PLAY"] == [
        ("PLAYER", 138), ("READY", 120), ("DYING", 220), ("READY", 120), ("DYING", 220),
        ("GAME_OVER", 120),
    ]  # fmt: skip
    assert timeline(record(KEY_PATTERN + "N2", level=19))[2:] == [
        ("PLAY", 2971), ("CLEARED", 120 + 8 * 12 + 18), ("READY", 120), ("PLAY", 1),
    ]  # fmt: skip


def test_a_death_shows_the_catch_and_then_pacman_alone():
    replay = record("N9999", lives=1).replay()
    ending = len(replay.moves)
    scenes = [s for _, s in replay_scenes(replay, ending, ending) if s.phase == Phase.DYING]
    caught = scenes[0].game
    assert caught.pacman.tile in [ghost.tile for ghost in caught.ghosts]
    seen = [colours(draw_scene(scenes[frame]).pixels[MAZE]) for frame in (59, 60, 172, 173)]
    assert [("FF0000" in each, "FFFF00" in each) for each in seen] == [
        (1, 1),
        (0, 1),
        (0, 1),
        (0, 0),
    ]


def test_a_cleared_board_flashes_white_four_times():
    game = gh.Arcade()
    whites = [picture(game, Phase.CLEARED, frame)[24, 50] == palette.WHITE for frame in range(234)]
    assert [len(list(run)) for is_white, run in groupby(whites) if is_white] == [12] * 4


@pytest.mark.parametrize("level", range(1, 19))
def test_intermissions_follow_levels_2_5_9_13_and_17(level):
    recorder = record("N1", level=level)
    set_eaten(recorder.game, 244)
    recorder = type(recorder)(recorder.game)
    recorder.step()
    assert ("INTERMISSION" in dict(timeline(recorder))) == (level in (2, 5, 9, 13, 17))


@pytest.mark.parametrize(
    ("level", "frame", "sprite"),
    [
        (2, 450, sprites.blue_ghost(False, 150)),
        (5, 130, sprites.prop("nail")),
        (5, 599, sprites.prop("scrap")),
        (9, 130, sprites.prop("patched")),
        (17, 400, sprites.prop("bare-0")),
    ],
    ids=range(5),
)
def test_each_intermission_tells_its_story(level, frame, sprite):
    assert holds(picture(gh.Arcade(level=level), Phase.INTERMISSION, frame)[130:180], sprite)
