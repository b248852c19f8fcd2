"""Each lesson is played, and what it claims must happen."""

import json
from itertools import groupby, pairwise

import pytest
from PIL import Image

import ghosthouse as gh
from ghosthouse.game.game import engine_of
from ghosthouse.lessons.catalogue import lessons
from ghosthouse.lessons.player import ActPlayer
from ghosthouse.render.overlay.view2d import draw_with_overlay
from ghosthouse.render.scenes import Phase
from ghosthouse.render.view2d.buttons import Button

from helpers import BLINKY, CLYDE, INKY, LEFT, PINKY, RIGHT, UP, run, sees


def played(name, act):
    """A copy of the game after each frame, and whether it ended in a death."""
    lesson = lessons()[name]
    scenes = ActPlayer(lesson, lesson.acts[act]).scenes()
    games = {s.game.frame: (s.game.copy(), s.phase) for s in scenes}
    return [game for game, _ in games.values()], Phase.DYING in {p for _, p in games.values()}


def tiles(games, index):
    return [tile for tile, _ in groupby(game.ghosts[index].tile for game in games)]


def gap(game, index=BLINKY):
    return game.distance(game.ghosts[index], game.pacman)


def reversals(games, index):
    facings = [game.ghosts[index].facing for game in games]
    return [frame for frame, (a, b) in enumerate(pairwise(facings)) if a == b.opposite]


def test_a_ghost_reaches_a_target_on_the_floor_and_circles_one_in_a_wall():
    assert (21, 1) in tiles(played("tiles", 0)[0], BLINKY)
    loop = tiles(played("tiles", 1)[0], BLINKY)[-36:]
    assert (loop[:18], {(1, 1), (6, 5)} <= set(loop)) == (loop[18:], True)


def test_the_short_sighted_turn_takes_26_tiles_where_8_would_do():
    games, _ = played("short-sighted", 0)
    walk = tiles(games, BLINKY)
    assert walk.index((23, 29)) - walk.index((24, 26)) == 26
    assert games[0].distance((24, 26), (23, 29)) == 8


def test_each_ghost_circles_a_block_in_its_own_corner():
    games, is_caught = played("scatter", 0)
    for index, corner in enumerate([(26, 1), (1, 1), (26, 29), (1, 29)]):
        walk = tiles(games, index)
        first, second = [place for place, tile in enumerate(walk) if tile == corner][:2]
        assert walk[first : len(walk) - (second - first)] == walk[second:]
    assert not is_caught


def test_a_switch_reverses_them_even_if_it_lasts_a_frame_or_comes_in_the_house():
    games, _ = played("waves", 0)
    assert all(90 <= reversals(games, index)[0] <= 99 for index in (BLINKY, PINKY))
    games, _ = played("waves", 1)
    assert [game.ghosts[BLINKY].mode for game in games].count("scatter") == 1
    assert len(reversals(games, BLINKY)) == 1
    inkies = [game.ghosts[INKY] for game in played("waves", 2)[0]]
    outside = [way for way, _ in groupby(inky.facing for inky in inkies if inky.dangerous)]
    assert outside[:2] == [LEFT, RIGHT]


def test_blinky_aims_at_pacman_and_as_elroy_does_so_in_scatter_and_faster():
    games, is_caught = played("blinky", 0)
    assert not is_caught
    assert all(game.ghosts[BLINKY].target == game.pacman.tile for game in games)
    games, _ = played("blinky", 1)
    aims = {
        (engine_of(g).state.elroy, g.ghosts[0].mode, g.ghosts[0].target == g.pacman.tile)
        for g in games
    }
    assert aims == {(0, "scatter", False), (1, "scatter", True), (2, "scatter", True)}


def test_pinky_aims_up_and_left_only_with_the_bug_and_does_swerve():
    for act, shift in ((0, -4), (1, 0)):
        for game in played("pinky", act)[0]:
            assert game.ghosts[PINKY].target == game.pacman.tile.ahead(UP, 4).ahead(RIGHT, shift)
    games, is_caught = played("pinky", 2)
    swerve = next(game for game in games if game.ghosts[PINKY].facing != LEFT)
    assert (is_caught, {game.pacman.facing for game in games}) == (False, {RIGHT})
    assert 0 < swerve.ghosts[PINKY].tile.col - swerve.pacman.tile.col <= 4


def test_inky_aims_wide_when_blinky_is_far_and_close_when_he_is_near():
    def spread(game):
        (col, row), pacman = game.ghosts[INKY].target, game.pacman.tile
        return abs(col - pacman.col) + abs(row - pacman.row)

    far, near = (played("inky", act)[0] for act in (0, 1))
    assert min(map(spread, far[:40])) > 15 > 8 >= max(map(spread, near))


def test_clyde_circles_a_pacman_who_stands_still_except_in_his_own_corner():
    games, is_caught = played("clyde", 0)
    assert {game.ghosts[CLYDE].target for game in games} == {(26, 1), (0, 31)}
    for _ in range(5000):
        assert gh.Event.DEATH not in games[-1].step()
    assert (is_caught, played("clyde", 1)[1]) == (False, True)


def test_the_three_escapes():
    games, is_caught = played("escapes", 0)
    decisions = {game.ghosts[BLINKY].explain().reason for game in games}
    assert ("no-up tile" in decisions, (12, 10) in tiles(games, BLINKY)) == (True, False)
    assert (is_caught, games[-1].pacman.tile.row < 11) == (False, True)
    games, is_caught = played("escapes", 1)
    steps = [(a.pacman.pixel, b.pacman.pixel) for a, b in pairwise(games)]
    turns = len(list(groupby(game.pacman.facing for game in games))) - 1
    cut = sum(min(abs(a.x - b.x), abs(a.y - b.y)) for a, b in steps)
    assert (is_caught, turns >= 6, 3 * turns <= cut <= 4 * turns) == (False, True, True)
    games, is_caught = played("escapes", 2)
    assert (is_caught, gap(games[-1]) >= gap(games[0]) + 4) == (False, True)


def test_pacman_does_pass_through_and_a_pixel_later_does_not():
    games, is_caught = played("pass-through", 0)
    pairs = [(game.pacman.tile, game.ghosts[BLINKY].tile) for game in games]
    assert not is_caught
    assert any(before == after[::-1] for before, after in pairwise(pairs))
    assert played("pass-through", 1)[1]


def test_ghosts_leave_at_their_counts_and_the_trap_holds_them():
    games, _ = played("house", 0)
    left_at = [next(g.dots_left for g in games if g.ghosts[i].mode != "waiting") for i in (1, 2, 3)]
    assert [240 - dots for dots in left_at] == [0, 30, 90]
    games, _ = played("house", 1)
    assert {ghost.mode for game in games for ghost in game.ghosts[1:]} == {"waiting"}
    assert games[0].dots_left - games[-1].dots_left > 35


@pytest.mark.parametrize("lesson", lessons().values(), ids=list(lessons()))
def test_a_lessons_words_leave_room_for_its_ghosts(lesson):
    for act in lesson.acts:
        playing = ActPlayer(lesson, act)
        for playing.is_open_ended in (False, True):
            scene = next(playing.scenes())
            content = playing.overlay_content(scene)
            content.buttons = [Button("A long button", None)] * 6
            canvas = draw_with_overlay(scene, None, content)
            ghost = content.ghosts[-1].ghost
            assert sees(canvas, f"{ghost.name}: {ghost.mode}")


def test_the_command_lists_them_and_renders_one_with_no_display(tmp_path):
    listed = json.loads(run("learn", "--list", "--json").stdout)
    assert (len(listed), listed[5]["name"], set(listed[0])) == (11, "pinky", {"name", "title"})
    assert run("learn", "2", "--out", tmp_path / "x.gif", "--scale", 1).returncode == 0
    with Image.open(tmp_path / "x.gif") as film:
        assert (film.size, film.n_frames) == ((480, 288), 155)
    assert "Did you mean pinky" in run("learn", "pinkie").stderr
