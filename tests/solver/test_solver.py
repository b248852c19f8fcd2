"""Patterns are checked by playing them, as a user would."""

import json
import signal
import subprocess
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image

import ghosthouse as gh
from ghosthouse.match.moves import parse_moves
from ghosthouse.match.replay import open_replay
from ghosthouse.render.export.route import route_map
from ghosthouse.solver.patterns import Search, better_patterns, first_blue_choice, perfect_game

from helpers import COMMAND, ROOT, run, scenario, user_environment
from programs import needs_posix


def played(game, track):
    game, events, facings = game.copy(), [], []
    for stick in track.tolist():
        events += game.step(None if stick == 4 else gh.Direction(stick))
        facings.append(game.pacman.facing)
    return game, events, facings


def first_pattern(game, **search):
    return next(better_patterns(game, Search(**search), lambda: False))


def test_level_21_is_cleared_faster_than_the_best_human_pattern():
    game = gh.Arcade(level=21)
    track = next(
        each for each in better_patterns(game, Search(False), lambda: False) if len(each) < 2601
    )
    end, events, _ = played(game, track)
    assert (end.dots_left, end.score, gh.Event.DEATH in events) == (0, 2600 + 2 * 5000, False)


def test_level_1_is_played_perfectly_and_depends_on_blue_ghosts():
    game = gh.Arcade()
    track = first_pattern(game, is_perfect=True)
    end, events, _ = played(game, track)
    assert (end.dots_left, end.score, gh.Event.DEATH in events) == (0, 14_800, False)
    frame = first_blue_choice(game, track)
    others = [played(gh.Arcade(seed=seed), track[: frame - 1])[0] for seed in range(4)]
    assert len({tuple(ghost.pixel for ghost in other.ghosts) for other in others}) == 1
    assert played(gh.Arcade(seed=1), track)[0].score != 14_800


@pytest.mark.parametrize("maze", [None, gh.Maze.generate(3)], ids=["classic", "generated"])
def test_a_playable_pattern_never_reverses_and_survives_early_turns(maze):
    game = gh.Arcade(level=21, maze=maze)
    track = first_pattern(game, is_perfect=False, is_playable=True)
    end, _, facings = played(game, track)
    assert (end.dots_left, end.lives >= 3) == (0, True)
    assert all(now != before.opposite for before, now in pairwise(facings[4:]))
    early, rng = track.copy(), np.random.default_rng(0)
    for change in np.flatnonzero(np.diff(track)) + 1:
        if change > 12 and len(set(facings[change - 7 : change])) == 1:
            early[change - rng.integers(1, 5) : change] = track[change]
    assert (early != track).sum() > 50
    assert played(game, early)[0] == end


def test_a_small_maze_is_solved_and_a_hopeless_one_is_not():
    game = scenario("#########\n#...P...#\n#########")
    assert played(game, first_pattern(game, is_perfect=True))[0].dots_left == 0
    assert (
        list(better_patterns(scenario("#######\n#P..G.#\n#######"), Search(False), lambda: False))
        == []
    )
    with pytest.raises(gh.GhosthouseError, match="no dots"):
        first_pattern(scenario("#####\n#P  #\n#####"), is_perfect=False)


def test_the_perfect_game():
    replay, warning = open_replay(ROOT / "examples" / "perfect-game.json")
    assert (warning, replay.start, replay.mazes) == (None, None, {})
    assert replay.settings.unusual() == {"lives": 5}
    end = replay.game_after(len(replay.moves))
    assert (end.score, end.level, end.over) == (3_333_360, 256, True)
    assert (replay.moves[:, 1:] == 4).all()


def test_the_last_levels_of_a_perfect_game_are_found():
    game = gh.Arcade(level=254, lives=2, extra_life=None)
    end, _, _ = played(game, perfect_game(game, lambda level: None))
    assert (end.score, end.over) == (2 * 12_600 + 1220 + 5000 + 2 * 90, True)


@pytest.mark.thorough
@needs_posix
def test_ctrl_c_gives_the_best_so_far_as_moves_a_replay_and_a_picture(tmp_path):
    files = ["--record", tmp_path / "game.json", "--out", tmp_path / "route.png"]
    command = [*COMMAND, "solve", "--level", "19", "--seconds", "999", "--json", *files]
    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, env=user_environment(), text=True, **pipes) as solver:
        next(line for line in solver.stderr if "frames, after" in line)
        solver.send_signal(signal.SIGINT)
        found = json.loads(solver.communicate()[0])
    assert (solver.returncode, len(parse_moves(found["moves"]))) == (0, found["frames"])
    last = json.loads(run("trace", "--level", 19, found["moves"]).stdout.splitlines()[-1])
    assert (last["dots_left"], last["score"], found["score"]) == (0, 12_600, 12_600)
    assert open_replay(tmp_path / "game.json")[0].result.score == 12_600
    with Image.open(tmp_path / "route.png") as picture:
        assert len(picture.getcolors(10**5)) > 200


def test_a_rival_search_can_shorten_a_pattern():
    game, rival = gh.Arcade(), Search(is_perfect=True, is_playable=True)
    helped = next(better_patterns(game, Search(True), lambda: False, rival))
    assert np.array_equal(helped, first_pattern(game, **rival._asdict()))
    assert len(helped) < len(first_pattern(game, is_perfect=True))
    assert played(game, helped)[0].score == 14_800


def test_every_panel_of_a_route_shows_the_energizers_that_are_left():
    sheet = np.asarray(route_map(gh.Arcade(), np.full(44, 4, np.uint8)))
    halves = (np.hsplit(half, 2) for half in np.vsplit(sheet, 2))
    corners = [panel[64:112, :48] for half in halves for panel in half]
    assert all(np.array_equal(corner, corners[0]) for corner in corners)
