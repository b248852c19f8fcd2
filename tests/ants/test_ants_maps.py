"""Reading and generating maps."""

import random
from itertools import combinations

import pytest

from ghosthouse import GhosthouseError, ants
from ghosthouse.ants.maps.map import BUILT_IN_NAMES, load_map, read_map
from ghosthouse.ants.maps.symmetry import Transform, seat_transforms
from ghosthouse.ants.maps.torus import coords

from boards import map_text
from helpers import run

CLEAN = "rows 2\ncols 6\nplayers 2\nm A.%*b.\nm ..%.1a\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", " \t\n\n"),
        CLEAN.replace("rows", "ROWS").replace("players", "Players").replace("m ", "M\t"),
        "My map\n# rows 9\nscore 0 0\n" + CLEAN.strip(),
        "m A.%*b.\nm ..%.1a\nplayers 2\ncols 6\nrows 2",
    ],
    ids=ascii,
)
def test_a_map_as_users_save_it(text, tmp_path):
    (tmp_path / "my.map").write_bytes(text.encode())
    assert str(read_map(text)) == str(load_map(tmp_path / "my.map")) == CLEAN


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("..%.1a", "..%.1", "line 5: this row has 5 squares"),
        ("..%.1a", "..%x1a", "line 5: 'x' in column 3 is not a square"),
        ("..%.1a", "..%.2a", "line 5: '2' in column 4 is for a player past the 2"),
        ("rows 2", "rows 1", "line 5: this row is past the 1"),
        ("rows 2", "rows 3", "line 5: the map stops after 2 of its 3 rows"),
        ("rows 2", "rows two", "line 1: rows must be a whole number"),
        ("cols 6", "cols 99999999999", "line 2: cols must be a whole number from 1 to 256"),
        ("players 2", "players 11", "line 3: players must be"),
        ("players 2", "players 2\nrows 4", "line 4: rows was given before"),
        ("players 2", "", 'no "players" line'),
        (".1a", "..a", "Player 1 has no hill"),
        ("rows 2", "rows 2" + " " * 10**6, "larger than the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_map_is_reported_with_its_line(old, new, message):
    with pytest.raises(GhosthouseError, match=message):
        ants.Game.from_map(CLEAN.replace(old, new), food=False)


def test_only_a_scenario_has_the_files_ants_and_food():
    usual, scenario = (ants.Game.from_map(CLEAN, scenario=on, food=False) for on in (False, True))
    assert (usual.ants, usual.food) == ([(0, 0, 0), (1, 4, 1)], [])
    assert (scenario.ants, scenario.food) == ([(0, 0, 0), (0, 4, 1), (1, 5, 0)], [(0, 3)])


def test_quarter_turns_are_found_and_motions_form_a_group():
    ants_map = read_map(map_text(".0%... .....1 .....% %..... 3..... ...%2.", players=4))
    square = coords([(0, 3)], 2)
    for seed in range(5):
        transforms = seat_transforms(ants_map, random.Random(seed))
        assert {a.after(b, ants_map.shape) for a in transforms for b in transforms} == set(
            transforms
        )
        images = [transform.of(square, ants_map.shape)[0].tolist() for transform in transforms]
        assert images == [[0, 3], [3, 5], [5, 2], [2, 0]]
    assert transforms[0] == Transform()


def walk(start, land, shape):
    steps, queue = {start: 0}, [start]
    for row, col in queue:
        for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            square = ((row + down) % shape[0], (col + right) % shape[1])
            if square in land and square not in steps:
                steps[square] = steps[row, col] + 1
                queue.append(square)
    return steps


def assert_meets_the_contests_constraints(ants_map):
    rows, cols = shape = ants_map.shape
    area, hills = rows * cols, {(row, col): owner for row, col, owner in ants_map.hills}
    assert max(shape) <= 200
    assert (
        max(900 * ants_map.players, 500 * len(hills)) <= area <= min(5000 * ants_map.players, 25000)
    )
    land = {(r, c) for r in range(rows) for c in range(cols) if not ants_map.water[r, c]}
    walks = {hill: walk(hill, land, shape) for hill in hills}
    assert all(len(steps) == len(land) for steps in walks.values())
    for one, other in combinations(hills, 2):
        assert (20 if hills[one] != hills[other] else 1) <= walks[one][other] <= 150
        gaps = [
            min(abs(a - b), side - abs(a - b)) for a, b, side in zip(one, other, shape, strict=True)
        ]
        assert gaps[0] ** 2 + gaps[1] ** 2 > 25
    block = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
    roomy = {
        (r, c) for r, c in land if all(((r + y) % rows, (c + x) % cols) in land for y, x in block)
    }
    assert hills.keys() <= walk(next(iter(hills)), roomy, shape).keys()
    outlooks = [
        sorted(sorted(walks[hill].values()) for hill in ants_map.hills_of(player))
        for player in range(ants_map.players)
    ]
    assert outlooks == outlooks[:1] * ants_map.players


@pytest.mark.parametrize(
    ("players", "style", "hills"),
    [
        (2, "maze", 1),
        (2, "open", 3),
        (3, "maze", 2),
        (4, "open", 1),
        (4, "maze", 1),
        (7, "open", 1),
    ],
)
def test_a_generated_map_is_fair(players, style, hills):
    text = ants.generate_map(11, players, style, hills)
    assert text == ants.generate_map(11, players, style, hills)
    ants_map = read_map(text)
    assert (ants_map.players, len(ants_map.hills)) == (players, players * hills)
    assert 0.05 < ants_map.water.mean() < 0.45
    assert_meets_the_contests_constraints(ants_map)


@pytest.mark.parametrize("name", BUILT_IN_NAMES)
def test_a_built_in_map_is_fair(name):
    assert_meets_the_contests_constraints(load_map(name))


def test_the_map_command():
    assert run("ants", "map", "--seed", 4, "--style", "OPEN").stdout == ants.generate_map(
        4, 2, "open"
    )
    refused = run("ants", "map", "--players", 10, "--hills", 5)
    assert (refused.returncode, "from 1 to 4" in refused.stderr) == (2, True)
