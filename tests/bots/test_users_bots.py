import itertools
import pickle
import sys

import numba
import numpy as np
import pytest

import ghosthouse as gh
from ghosthouse import kernels
from ghosthouse.bots.catalogue import Side
from ghosthouse.bots.loading import find_bot
from ghosthouse.bots.python_bots import hints_about
from ghosthouse.game.game import engine_of
from ghosthouse.match.replay import open_replay

from helpers import LEFT, RIGHT, ROOT, UP, play, wander

RULES = ["arcade", "versus", "versus-2012"]


def greedy(game):
    return game.direction_to(game.nearest_dot())


def chasers(game):
    return [ghost.direction_to(game.pacman) for ghost in game.ghosts]


def test_the_samples_written_in_python_play_as_the_compiled_ones():
    for seed in range(3):
        compiled = gh.play("nearest-pill", "aggressive", rules="versus-2012", seed=seed)
        assert gh.play(greedy, chasers, rules="versus-2012", seed=seed) == compiled


@pytest.mark.parametrize("rules", RULES)
def test_a_bot_cannot_change_the_real_game(rules):
    def vandal(answer):
        def bot(game):
            reply = answer(game)
            play(game, 3, UP)
            game.reseed(5)
            engine_of(game).state.score = 99_999
            return reply

        return bot

    honest = gh.play(greedy, chasers, rules=rules, max_ticks=700)
    assert gh.play(vandal(greedy), vandal(chasers), rules=rules, max_ticks=700).game == honest.game


def test_a_bot_cannot_foresee_a_random_reversal(tmp_path):
    foreseen = set()

    def seer(game):
        if gh.Event.MODE_SWITCH in game.copy().step():
            foreseen.add(game.frame)

    maze = gh.Maze.from_text("########\n#P#G   #\n########")
    gh.play(seer, rules="versus", maze=maze, max_ticks=20_000, record=tmp_path / "game.json")
    game, real = open_replay(tmp_path / "game.json")[0].new_game(), set()
    for frame in range(20_000):
        is_foreseen_exactly = gh.Event.MODE_SWITCH in game.copy().step()
        assert (gh.Event.MODE_SWITCH in game.step()) == is_foreseen_exactly
        real |= {frame} if is_foreseen_exactly else set()
    assert min(len(real), len(foreseen)) > 15
    assert len(real & foreseen) <= 1


def test_a_class_is_made_once_a_game_and_its_random_numbers_follow_the_seed():
    draws = []

    class Dicey:
        def __init__(self):
            draws.append([])

        def __call__(self, game):
            draws[-1].append(game.rng.random())

    for seed in (1, 1, 2):
        gh.play(Dicey, rules="versus", seed=seed, max_ticks=5)
    assert draws[0] == draws[1] != draws[2]
    assert (len(draws), len(set(draws[0]))) == (3, 5)


@pytest.mark.parametrize("rules", RULES)
def test_a_team_is_asked_only_when_a_ghost_has_a_choice(rules):
    asked = []
    gh.play("starter", lambda game: asked.append(any(g.choices for g in game.ghosts)), rules=rules)
    assert set(asked) == {True}


def test_a_personality_that_keeps_the_usual_target_changes_nothing():
    usual = {
        name: lambda game, ghost: ghost.target for name in ("blinky", "Pinky", "inky", "clyde")
    }
    mine, theirs = gh.play("starter", usual, seed=4), gh.play("starter", seed=4)
    assert (mine, str(mine.game)) == (theirs, str(theirs.game))


def test_a_personality_steers_only_its_own_ghost():
    def clyde(game, ghost):
        assert (ghost.name, ghost.dangerous) == ("clyde", True)
        return 26, 0

    usual, mine = (
        gh.play(lambda game: RIGHT, team, level=5, max_ticks=240) for team in ("arcade", clyde)
    )
    assert [g.pixel for g in usual.game.ghosts[:3]] == [g.pixel for g in mine.game.ghosts[:3]]
    assert mine.game.ghosts[3].tile.col > 14 > usual.game.ghosts[3].tile.col


def raises(game):
    return 1 / 0 if game.frame >= 70 else None


class Broken:
    def __init__(self):
        raise KeyError("no")


class Mute:
    def move(self):
        pass


def pinky(game, ghost):
    return "there"


@pytest.mark.parametrize(
    ("sides", "message"),
    [
        (
            {"pacman": raises},
            rf"bots.py, line {raises.__code__.co_firstlineno + 1}: ZeroDiv.*tick 70",
        ),
        ({"pacman": lambda game: sys.exit(3)}, "SystemExit: 3"),
        ({"pacman": lambda: None}, "line .*takes 0 positional"),
        ({"pacman": lambda game: game.distance(1, 2)}, "bots.py, line .*1 is not a place"),
        ({"pacman": lambda game: "up"}, "line .*'up' is not a move"),
        ({"pacman": lambda game: True}, "True is not a move"),
        ({"pacman": lambda game: [UP]}, "is not a move"),
        ({"pacman": Broken}, "line .*KeyError: 'no'"),
        ({"pacman": Mute}, "line .*no __call__"),
        ({"ghosts": lambda game: UP}, "not a list of 4 moves"),
        ({"ghosts": lambda game: itertools.repeat(UP)}, "not a list of 4 moves"),
        ({"ghosts": lambda game: dict.fromkeys(range(4), UP)}, "not a list of 4 moves"),
        ({"ghosts": lambda game: (1 // 0 for _ in range(4))}, "line .*ZeroDivisionError"),
        ({"ghosts": pinky}, "line .*'there' is not a tile"),
    ],
)
def test_a_bot_that_fails_is_reported_with_its_line_seed_and_tick(sides, message):
    with pytest.raises(gh.GhosthouseError, match=message) as caught:
        gh.play(**sides, rules="versus", seed=7)
    assert "(seed 7, tick " in str(caught.value)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"pacman": "startr"}, "Did you mean starter"),
        ({"ghosts": "gravity"}, "Unknown ghost team"),
        ({"ghosts": {"sue": greedy}}, "Unknown ghost"),
        ({"pacman": 5}, "must be a plain function"),
        ({"pacman": "nowhere.py"}, "Can't read nowhere.py"),
        ({"pacman": "no.such:bot"}, "No module named"),
        ({"pacman": "math:bot"}, "has nothing called bot"),
        ({"live": 3}, "Did you mean lives"),
        ({"max_ticks": 0}, "max_ticks must be"),
        ({"rules": "versus", "hard": True}, "no hard setting"),
    ],
)
def test_a_mistake_in_naming_a_bot(arguments, message):
    with pytest.raises(gh.GhosthouseError, match=message):
        gh.play(**arguments)


def test_a_file_as_notepad_saves_it_with_a_class_and_a_module_beside_it(tmp_path):
    (tmp_path / "my_taste.py").write_text("WAY = 1")
    lines = ["from ghosthouse import *", "from my_taste import WAY", "class PacMan:"]
    lines += ["    def __call__(self, game): return WAY  # Zoë", "other = lambda game: 3"]
    (tmp_path / "my bot.PY").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    for name, facing in (("", RIGHT), (":other", LEFT)):
        result = gh.play(f"{tmp_path}/my bot.PY{name}", rules="versus", max_ticks=3)
        assert result.game.pacman.facing == facing


@pytest.mark.parametrize("rules", RULES[:2])
@pytest.mark.parametrize("path", sorted((ROOT / "examples").glob("*.py")), ids=lambda p: p.stem)
def test_an_example_does_far_better_than_chance(path, rules):
    options = {"rules": rules, "max_ticks": 900}
    if "--pacman" in path.read_text():
        assert (
            gh.play(path, "random", **options).score
            > 2 * gh.play("random", "random", **options).score
        )
    else:
        options["max_ticks"] = 9000
        assert (
            gh.play("starter", path, **options).ticks
            < gh.play("starter", "random", **options).ticks
        )


@numba.njit
def survey(game, move, order):
    fork = kernels.copy(game)
    kernels.order(fork, 0, order)
    events = kernels.step(fork, move)
    kernels.copy_into(fork, game)
    counters = kernels.score(game), kernels.lives(game), kernels.level(game), kernels.frame(game)
    here, last = kernels.pacman_tile(game), kernels.ghost_count(game) - 1
    ghost = (
        kernels.ghost_tile(game, 0),
        kernels.is_edible(game, last),
        kernels.is_dangerous(game, 0),
    )
    maze = (
        kernels.distance(game, here, (1, 1)),
        kernels.has_dot(game, (1, 20)),
        kernels.dots_left(game),
    )
    return events, counters, here, ghost, maze, kernels.legal_moves(game), kernels.choices(game, 0)


@pytest.mark.parametrize("kind", [gh.Arcade, gh.Versus])
def test_a_users_kernel_sees_and_steps_what_python_does(kind):
    game = kind(seed=2, lives=2)
    handle = kernels.of(game)
    for move in wander(game, 1, 1500):
        found = survey(handle, kernels.NO_MOVE if move is None else int(move), int(UP))
        events, blinky = game.step(move, [UP, None, None, None]), game.ghosts[0]
        tile = found[3][0] if blinky.mode == "waiting" else blinky.tile
        assert found == (
            sum(events),
            (game.score, game.lives, game.level, game.frame),
            game.pacman.tile,
            (tile, game.ghosts[3].mode == "frightened", blinky.dangerous),
            (game.distance(game.pacman.tile, (1, 1)), (1, 20) in game.dots, game.dots_left),
            sum(1 << way for way in game.legal_moves),
            sum(1 << way for way in blinky.choices),
        )
    assert kernels.is_over(handle) == game.over


def test_nothing_unchecked_reaches_the_rules_from_a_users_kernel():
    handle = kernels.of(gh.Versus())
    with pytest.raises(ValueError, match="A move is"):
        survey(handle, 5, 0)
    with pytest.raises(IndexError, match="A ghost is"):
        kernels.choices(handle, -1)
    with pytest.raises(ValueError, match="same mazes"):
        kernels.copy_into(handle, kernels.of(gh.Versus(maze=gh.Maze.classic())))
    assert not kernels.has_dot(handle, (500, -500))


def test_a_bot_is_not_asked_between_the_last_dot_and_the_next_board():
    def by_distance(game):
        ahead = game.neighbours(game.pacman)
        return min(ahead, key=lambda way: game.distance(ahead[way], game.nearest_dot()))

    maze = gh.Maze.from_text("######\n#P...#\n#.##.#\n#....#\n######")
    for rules in RULES:
        assert gh.play(by_distance, rules=rules, maze=maze, max_ticks=400).level > 2


def test_a_personality_overrules_the_team_in_its_file(tmp_path):
    (tmp_path / "both.py").write_text("def ghosts(game): pass\ndef inky(game, ghost): 1 / 0")
    with pytest.raises(gh.GhosthouseError, match="line 2: ZeroDivisionError"):
        gh.play("starter", tmp_path / "both.py", rules="versus")


def test_ctrl_c_tells_where_a_bot_was():
    def stuck(game):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt, match=r"bots.py, line .*seed 0, tick 0"):
        gh.play(stuck)


def test_a_handle_whose_tables_have_moved_is_refused():
    with pytest.raises(ValueError, match="can't be pickled"):
        kernels.distance(pickle.loads(pickle.dumps(kernels.of(gh.Versus()))), (1, 1), (1, 2))


@pytest.mark.parametrize("wrap", [lambda plain: plain, numba.njit], ids=["plain", "compiled"])
@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda game: kernels.step(game, None), "NO_MOVE"),
        (lambda game: kernels.order(game, 0, "left"), "NO_MOVE"),
        (lambda game: kernels.choices(game, None), "from 0 to 3"),
        (lambda game: kernels.has_dot(game, None), "a column and a row"),
        (lambda game: kernels.reseed(game, None), "whole number"),
        (lambda game: kernels.lives(3), "kernels.of"),
    ],
)
def test_a_wrong_kind_of_argument_to_a_kernel_gets_a_short_message(wrap, mistake, advice):
    with pytest.raises((gh.GhosthouseError, numba.TypingError), match=advice) as caught:
        wrap(mistake)(kernels.of(gh.Versus()))
    assert len(str(caught.value)) < 800


def test_a_game_in_the_place_of_a_handle_is_refused():
    for score in (kernels.score, numba.njit(lambda game: kernels.score(game) + 1)):
        with pytest.raises((gh.GhosthouseError, numba.TypingError), match=r"kernels\.of\(game\)"):
            score(gh.Arcade())


def test_kernels_take_keywords_and_a_move_that_was_none_at_first():
    @numba.njit
    def scores(game):
        results = np.zeros(4, np.int64)
        for way in range(4):
            results[way] = hold(kernels.copy(game), way)
        return results

    @numba.njit
    def hold(game, way):
        move = None
        for _ in range(31):
            if move is not None:
                kernels.step(game, direction=move)
            move = way
        return kernels.score(game)

    games = [gh.Versus() for _ in gh.Direction]
    for game, way in zip(games, gh.Direction, strict=True):
        for _ in range(30):
            game.step(way)
    assert scores(kernels.of(gh.Versus())).tolist() == [game.score for game in games]


@pytest.mark.parametrize(
    ("source", "near"),
    [
        ("def Clide(game, ghost): ...", "clyde"),
        ("class Gohsts: ...", "ghosts"),
        ("def pac_man(game): ...", "pacman"),
        ("def pinkie(game, ghost): ...\npinky = pinkie", None),
        ("def pinky_aim(game): ...\ndef inky(game, ghost): return pinky_aim(game)", None),
        ("def main(): ...\ndef distance(): ...", None),
    ],
)
def test_an_unused_function_with_nearly_a_bots_name_is_pointed_out(tmp_path, source, near):
    (tmp_path / "me.py").write_text(f"def blinky(game, ghost): ...\n{source}")
    hints = hints_about([find_bot(tmp_path / "me.py", Side.GHOSTS)])
    assert [hint.split()[-1] for hint in hints] == ([f"{near}?"] if near else [])


def test_an_error_inside_generated_code_is_placed_on_the_users_line(tmp_path):
    (tmp_path / "me.py").write_text("def pacman(game):\n    eval('1 / 0')")
    with pytest.raises(gh.GhosthouseError, match=r"me\.py, line 2: ZeroDivisionError"):
        gh.play(tmp_path / "me.py")
