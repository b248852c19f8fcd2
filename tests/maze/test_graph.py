import math
import random
import tracemalloc
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ghosthouse as gh
from ghosthouse.game.game import engine_of
from ghosthouse.maze.graph.graph import FAR_STEPS

from awkward import awkward_maze
from helpers import DOWN, LEFT, RIGHT, UP, play, shared
from plain_versus import links_of, steps_from


@pytest.mark.parametrize(
    ("rules", "level", "counts"),
    [
        ("versus", 1, (1293, 220, 4, 38, 978, 498)),
        ("versus", 2, (1319, 240, 4, 36, 973, 493)),
        ("versus", 3, (1380, 238, 4, 44, 1060, 525)),
        ("versus", 4, (1298, 234, 4, 38, 978, 487)),
        ("versus-2012", 4, (1309, 234, 4, 40, 989, 487)),
        ("versus-2012", 5, (1293, 220, 4, 38, 978, 498)),
    ],
)
def test_nodes_pills_and_junctions_are_the_frameworks(rules, level, counts):
    game = gh.Versus(level, rules=rules)
    graph = engine_of(game).pathfinder.graph
    junctions = sum(len(links) > 2 for links in links_of(graph))
    assert junctions == len(game.junctions)
    found = graph.node_count, len(game.dots), len(game.energizers), junctions
    assert (*found, graph.start, graph.lair_exits[0]) == counts


@pytest.mark.parametrize(("level", "name"), list(enumerate("abcd", start=1)))
def test_the_mazes_are_the_references(level, name):
    rows = shared(f"rules/versus-mazes/{name}.txt").read_text().splitlines()
    ours = engine_of(gh.Versus(level, rules="versus-2012")).info.grid.rows
    assert [row.replace("H", " ").replace("P", " ") for row in ours] == rows


def check_distances(game, chance, samples):
    links = links_of(engine_of(game).pathfinder.graph)
    for start in chance.sample(range(len(links) - 1), min(samples, len(links) - 1)):
        for heading in (None, *range(4)):
            expected = steps_from(links, start, heading)
            goals = {*chance.choices(range(len(links)), k=40), *list(expected)[:30]}
            goals |= {*list(steps_from(links, start))[:30]} if heading == 0 else set()
            code = 4 if heading is None else heading
            for goal in goals:
                assert engine_of(game).pathfinder.steps(start, code, goal) == expected.get(
                    goal, FAR_STEPS
                )


@pytest.mark.parametrize("game", [gh.Arcade, *(lambda n=n: gh.Versus(n) for n in range(1, 5))])
def test_distances_equal_a_plain_search(game):
    check_distances(game(), random.Random(1), 12)


@given(st.integers(0, 9999), st.sampled_from([gh.Arcade, gh.Versus]))
def test_so_they_do_with_dead_ends_rings_and_rooms(seed, kind):
    check_distances(kind(maze=awkward_maze(seed)), random.Random(seed), 8)


@given(st.integers(0, 9999), st.sampled_from([gh.Arcade, gh.Versus]))
def test_a_path_is_a_walk_of_that_length(seed, kind):
    game, chance = kind(maze=awkward_maze(seed) if seed % 4 else None), random.Random(seed)
    start, goal = chance.choices(game.tiles, k=2)
    facing = chance.choice([None, *gh.Direction])
    path, tiles = game.path(start, goal, facing=facing), game.distance(start, goal, facing=facing)
    assert (path is None) == (tiles == math.inf)
    if path is not None:
        walk = [start, *path]
        assert walk[-1] == goal
        assert all(after in game.neighbours(tile).values() for tile, after in pairwise(walk))
        assert len(path) == tiles if kind is gh.Arcade else len(path) >= tiles


def test_questions_about_the_classic_maze():
    game = gh.Arcade()
    assert (len(game.tiles), len(game.junctions)) == (304, 34)
    assert game.legal_moves == (RIGHT, LEFT)
    assert game.neighbours((1, 1)) == {RIGHT: (2, 1), DOWN: (1, 2)}
    assert game.distance((1, 1), (6, 5)) == 9
    assert game.distance((0, 14), (27, 14)) == 5
    assert game.distance((2, 1), (1, 1), facing=RIGHT) == 17
    assert game.path((1, 1), (1, 3)) == [(1, 2), (1, 3)]
    assert (game.nearest_dot(), game.nearest_dot((1, 3))) == ((12, 23), (1, 3))
    assert (game.nearest(game.energizers), game.farthest(game.energizers)) == ((1, 23), (26, 3))
    assert (game.direction_to((26, 23)), game.direction_from((12, 23))) == (RIGHT, RIGHT)
    assert game.nearest(game.ghosts) == game.ghosts[0] != game.copy().ghosts[0]


@pytest.mark.parametrize("kind", [gh.Arcade, gh.Versus])
def test_a_wall_or_a_ghost_in_the_house_has_no_paths(kind):
    game = kind()
    for place in ((0, 0), (10**30, -5), game.ghosts[3]):
        assert game.distance(game.pacman, place) == game.distance(place, place) == math.inf
        assert game.path(place, (1, 1)) is game.direction_to(place) is game.nearest([place]) is None
        assert game.nearest_dot(place) is game.direction_from(place) is None
    assert game.direction_to(None) is None
    for junk in ("up", (1, 2, 3), (1.5, 2), None):
        with pytest.raises(gh.GhosthouseError, match="is not a place"):
            game.distance(junk, (1, 1))


def test_in_versus_play_an_actor_can_be_between_tiles_and_tunnels_are_short():
    game = gh.Versus()
    assert (game.pacman.pixel, game.distance(game.pacman, (12, 23))) == ((111, 188), 1.5)
    assert game.distance((0, 8), (27, 8)) == 0.25
    assert game.neighbours((0, 8)) == {RIGHT: (1, 8), LEFT: (27, 8)}
    play(game, 7, LEFT)
    assert (game.pacman.tile, game.legal_moves) == ((12, 23), (RIGHT, LEFT))
    assert game.direction_to((12, 26)) == RIGHT
    game.step(RIGHT)
    assert game.direction_to((12, 26)) == DOWN != UP


@pytest.mark.thorough
def test_the_largest_maze_is_measured_in_under_200_mb():
    rows = ["." * 64] * 63 + ["P" + "." * 62 + "G"]
    game = gh.Arcade(maze=gh.Maze.from_text("\n".join(rows)))
    gh.Arcade().distance((1, 1), (1, 2))
    tracemalloc.start()
    try:
        assert game.distance((0, 0), (32, 60)) == 32 + 8
        assert tracemalloc.get_traced_memory()[1] < 200e6
    finally:
        tracemalloc.stop()


def test_a_maze_of_the_contests_keeps_its_nodes_when_it_is_given_by_itself():
    assert engine_of(gh.Versus(maze=gh.Versus(3).maze)).pathfinder.graph.node_count == 1380
