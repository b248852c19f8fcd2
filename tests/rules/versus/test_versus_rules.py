import copy
import pickle
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ghosthouse as gh
from ghosthouse.game.game import engine_of
from ghosthouse.rules.common.engine import PACMAN
from ghosthouse.rules.versus import editions

from awkward import awkward_maze
from helpers import LEFT, RIGHT, UP, frames_until, play
from plain_versus import Plain

Event = gh.Event
RULES = st.sampled_from(["versus", "versus-2012"])


def raid(game, chance):
    """Moves that eat energizers, ghosts and whole boards, and now and then make no sense."""
    goal = game.nearest(ghost for ghost in game.ghosts if ghost.blue) or game.nearest_dot()
    move = game.direction_to(goal) if chance.random() < 0.95 else chance.choice([*range(4), None])
    orders = []
    for ghost in game.ghosts:
        is_free = not ghost.choices or (ghost.facing in ghost.choices)
        orders.append(chance.choice([*range(4), None] if is_free else ghost.choices))
    return move, orders


@pytest.mark.parametrize("rules", ["versus", "versus-2012"])
@pytest.mark.parametrize(("level", "lives"), [(1, 30), (6, 20), (16, 12), (3, 2)])
def test_every_tick_equals_the_plain_rules(rules, level, lives):
    game, chance, seen = gh.Versus(level, level, rules=rules, lives=lives), random.Random(1), set()
    plain = Plain(game)
    while not game.over and game.frame < 5000:
        move, orders = raid(game, chance)
        events = game.step(move, orders)
        plain.step(move, orders, Event.MODE_SWITCH in events)
        seen.update(events)
        node = engine_of(game).node_of(PACMAN)
        assert (game.score, game.lives, game.level - 1, game.over, node) == (
            plain.score, plain.lives, plain.level, plain.over, plain.node,
        )  # fmt: skip
        assert [(g.blue_frames, g.waiting_frames, g.choices) for g in game.ghosts] == [
            (g.edible, g.lair, plain.choices(g)) for g in plain.ghosts
        ]
        lair = engine_of(game).pathfinder.graph.lair
        assert [engine_of(game).node_of(g._index) for g in game.ghosts] == [
            lair if g.lair else g.node for g in plain.ghosts
        ]
    assert seen >= {Event.DOT, Event.DEATH}
    assert level > 1 or seen == set(Event) - {Event.FRUIT, Event.GAME_OVER}


def test_timers_shrink_by_the_frameworks_float():
    states = [engine_of(gh.Versus(level)).state for level in (1, 2, 3, 4, 5, 6, 16)]
    assert list(map(editions.edible_ticks, states)) == [200, 179, 161, 145, 131, 118, 41]
    assert editions.edible_ticks(engine_of(gh.Versus(8, rules="versus-2012")).state) == 179
    assert [ghost.waiting_frames for ghost in gh.Versus().ghosts] == [40, 60, 80, 100]


def outlast(rules):
    """Keep the ghosts in their lair until the end."""
    game = gh.Versus(rules=rules, extra_life=None)
    while not game.over:
        for ghost in engine_of(game).state.ghosts:
            ghost.lair_ticks = 4000
        play(game, 1000)
    return game


def test_surviving_all_16_levels_is_worth_40480():
    game = outlast("versus")
    assert (game.score, game.level, game.frame, game.lives) == (40_480, 16, 48_000, 3)
    assert game.step(LEFT) == ()


def test_in_2012_the_clock_ends_the_game_and_only_lives_are_paid_for():
    game = outlast("versus-2012")
    eaten_on_the_way_left = 12 + 3 + 7 + 0 + 12 + 3
    assert (game.frame, game.level, game.lives) == (24_000, 6, 3)
    assert game.score == 3 * 800 + 10 * eaten_on_the_way_left


def test_a_ghost_has_a_heading_on_leaving_the_lair_only_in_2011():
    for rules, choices in (("versus", ()), ("versus-2012", (RIGHT, LEFT))):
        game = gh.Versus(rules=rules)
        assert frames_until(game, lambda game=game: game.ghosts[0].dangerous) == 40
        assert (game.ghosts[0].pixel, game.ghosts[0].choices) == ((111, 92), choices)


def test_reversals_come_at_the_stated_rate():
    reversals = ticks = 0
    for seed in range(30):
        game = gh.Versus(seed=seed, maze=gh.Maze.from_text("#######\n#P#G  #\n#######"))
        play(game, 40)
        reversals, ticks = reversals + play(game, 2900).count(Event.MODE_SWITCH), ticks + 2900
    assert reversals == pytest.approx(0.0015 * ticks, abs=3 * (0.0015 * ticks) ** 0.5)


def test_a_maze_without_dots_has_to_be_outlasted():
    game = gh.Versus(maze=gh.Maze.from_text("####\n#P #\n####"))
    assert frames_until(game, lambda: game.level == 2) == 3000


@given(st.integers(0, 9999), RULES)
def test_on_any_maze_everyone_stays_on_the_floor_and_ghosts_keep_moving(seed, rules):
    game, chance = (
        gh.Versus(seed=seed, rules=rules, maze=awkward_maze(seed), lives=9),
        random.Random(seed),
    )
    floor, idle = set(game.tiles), [0] * len(game.ghosts)
    while not game.over and game.frame < 400:
        before = [engine_of(game).node_of(ghost._index) for ghost in game.ghosts]
        game.step(*raid(game, chance))
        assert game.pacman.tile in floor
        for index, ghost in enumerate(game.ghosts):
            assert ghost.mode == "waiting" or {ghost.tile, ghost.next_tile} <= floor
            is_idle = ghost.mode != "waiting" and engine_of(game).node_of(index) == before[index]
            idle[index] = (
                idle[index] + 1 if is_idle and min(game.maze.width, game.maze.height) > 1 else 0
            )
            assert idle[index] < 4


@given(st.integers(0, 9999), RULES, st.sampled_from([copy.copy, copy.deepcopy, pickle.dumps]))
def test_a_copy_plays_on_identically_until_it_is_reseeded(seed, rules, fork_by):
    game = gh.Versus(seed=seed, rules=rules, lives=50)
    play(game, 100 + seed % 100, UP)
    fork, other = fork_by(game), game.copy()
    fork = pickle.loads(fork) if isinstance(fork, bytes) else fork
    other.reseed(seed + 1)
    assert play(fork, 600) == play(game, 600)
    play(other, 600)
    assert fork == game != other


def test_deepcopy_and_pickle_keep_a_bots_random_numbers_apart():
    game = gh.Versus(seed=3)
    forks = copy.deepcopy(game), pickle.loads(pickle.dumps(game)), gh.Arcade(seed=3), game
    assert len({fork.rng.random() for fork in forks}) == 1
    assert game.copy().rng is game.rng


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"rules": "versus2012"}, "Did you mean versus-2012"),
        ({"rules": "arcade"}, "Use Arcade"),
        ({"level": 17}, "from 1 to 16"),
        ({"maze": "a.txt"}, "must be a Maze"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(gh.GhosthouseError, match=message):
        gh.Versus(**settings)
