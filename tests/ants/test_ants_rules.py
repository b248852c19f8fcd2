"""The rules, against a plain twin and in the corners that the recordings leave out."""

import copy
import pickle
import random
from collections import Counter

import numpy as np
import pytest
from plain_ants import PlainAnts

from ghosthouse import GhosthouseError, ants
from ghosthouse.ants.maps.map import load_map
from ghosthouse.ants.maps.torus import steps_from

from boards import altered, drawn, map_text, own
from helpers import SAMPLES

WARREN = str(load_map("warren"))


def random_orders(game, rng):
    return [
        [
            f"o {row} {col} {rng.choice('nesw')}"
            for row, col in own(game, player)
            if rng.random() < 0.8
        ]
        for player in range(game.players)
    ]


def played(game, turns, seed=0):
    rng = random.Random(seed)
    for _ in range(turns):
        game.step(random_orders(game, rng))
    return game


@pytest.mark.parametrize("seed", range(30))
def test_random_boards_play_as_the_twin_does(seed):
    rng = random.Random(seed)
    rows, cols = rng.choice([(1, 9), (2, 2), (3, 70), (11, 13), (6, 130), (4, 256)])
    players = rng.randint(2, 4) if rows * cols > 4 else 2
    marks = rng.choices("." * 9 + "%%*" + "abcd"[:players], k=rows * cols)
    for player, place in enumerate(rng.sample(range(rows * cols), players)):
        marks[place] = str(player)
    picture = " ".join("".join(marks[row * cols :][:cols]) for row in range(rows))
    radii = {
        "view_radius2": rng.choice([1, 55, 77, 400]),
        "attack_radius2": rng.choice([0, 2, 5, 25]),
        "gather_radius2": rng.choice([0, 1, 2]),
    }
    text = map_text(picture, players)
    game = ants.Game.from_map(text, scenario=True, food=False, early_endings=False, **radii)
    twin = PlainAnts(game.position())
    for _ in range(5):
        orders = random_orders(game, rng)
        game.step(orders)
        twin.step(orders)
        assert game.ants == sorted((*square, owner) for square, owner in twin.ants.items())
        assert (game.food, game.hives, game.scores) == (sorted(twin.food), twin.hive, twin.score)
        for player, sight in enumerate(twin.sight):
            view = game.view(player)
            assert set(map(tuple, np.argwhere(view.visible).tolist())) == sight
            assert {*view.my_ants, *view.enemy_ants} == sight & twin.ants.keys()
            assert set(view.food) == sight & twin.food


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("  O\t+0  01 E \r", None),
        ("# o 0 1 e", None),
        ("", None),
        ("go", "unknown action"),
        ("oo 0 1 e", "unknown action"),
        ("é\udc80\0", "unknown action"),
        ("o", "incorrectly formatted order"),
        ("o 0 1 e e", "incorrectly formatted order"),
        ("o 0 1.0 e", "invalid row or col"),
        ("o - 1 e", "invalid row or col"),
        ("o 0 1 east", "invalid direction"),
        (f"o {'9' * 5000} 1 e", "out of bounds"),
        ("o -2 1 e", "out of bounds"),
        ("o -1 1 e", "not player ant"),
        ("o 0 1 w", "move blocked"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_line_is_judged(line, reason):
    rejected = drawn("%a......b. ..........").step([[line], []])
    assert rejected == [[(line.strip().lower(), reason)] if reason else [], []]


def test_orders_may_be_lines_tuples_or_one_text_and_a_mistake_changes_nothing():
    start = drawn("aa........b....")
    outcomes = []
    for orders in (
        ["o 0 0 w", (0, 1, "e")],
        iter([ants.Order(0, 0, "w"), "o 0 1 e"]),
        "o 0 0 w\no 0 1 e",
    ):
        game = start.copy()
        game.step([orders, None])
        outcomes.append(own(game))
    assert outcomes == [[(0, 2), (0, 14)]] * 3
    for bad in ([[]], "ab", [["o 0 0 w"], [7]], [["o 0 0 w"], 7], None):
        game = start.copy()
        with pytest.raises(GhosthouseError):
            game.step(bad)
        game.step([[], []])
        assert game.ants == start.ants


def test_strict_mode_drops_for_any_rejection_but_a_blocked_move():
    game = drawn("%A.....B.....C.....", strict=True)
    game.step([["o 0 1 w"], ["o 0 7 e", "junk"], []])
    assert (game.status, game.scores) == (["survived", "invalid", "survived"], [1, 0, 1])
    assert own(game, 1) == [(0, 8)]  # The contest's engine drops it after taking its orders.


def test_a_strict_drop_that_ends_the_game_voids_no_order():
    game = drawn("A.....B......", strict=True, early_endings=True)
    game.step([["o 0 0 e"], ["junk", "o 0 6 e"]])
    assert (game.cutoff, game.ants) == ("lone survivor", [(0, 1, 0), (0, 7, 1)])


def test_strict_mode_spares_a_player_whose_orders_are_not_read():
    game = drawn("A.....B......", strict=True, early_endings=True)
    game.drop(1, "timeout")
    assert (game.step([["junk"], []]), game.status) == ([[], []], ["survived", "timeout"])
    game = drawn("A.....B.....2.....", strict=True)
    game.step([[], [], ["junk"]])
    assert game.status[2] == "eliminated"


def test_a_drop_that_ends_the_game_voids_everyones_orders():
    for picture, is_over in (("A.....B......", True), ("A.....B.....C......", False)):
        game = drawn(picture, early_endings=True)
        game.drop(1, "timeout")
        game.step([["o 0 0 e"], *[[]] * (game.players - 1)])
        assert (game.over, own(game)) == (is_over, [(0, 0 if is_over else 1)])


def test_tied_hills_are_chosen_evenly():
    def first_born(seed):
        game = altered(drawn("0.0.......B.....", seed=seed), hive=[1, 0])
        game.step([[], []])
        return own(game)[0]

    assert 20 <= Counter(map(first_born, range(60)))[0, 0] <= 40


@pytest.mark.parametrize("seed", range(3))
def test_food_comes_at_the_nominal_rate_times_the_share_of_land_and_is_fair(seed):
    game = ants.Game.from_map(WARREN, seed, early_endings=False, gather_radius2=0)
    supply, at_first = game._engine.supply, len(game.food)
    assert 2 * supply.visible <= at_first <= max((~game.water).sum() // supply.start, 10)
    for _ in range(900):
        game.step([[], []])
    due = 900 * 2 * supply.rate / supply.turn * (~game.water).mean()
    assert len(game.food) - at_first == pytest.approx(due, rel=0.15)
    walks = [steps_from(hill[:2], ~game.water) for hill in game.hills]
    first, second = (sorted(walk[food] for food in game.food) for walk in walks)
    assert first == second
    assert first[0] > 0


def test_dealt_food_waits_until_its_square_is_free():
    game = altered(drawn("a........b......"), dealer={"owed": [[0, 0, 2]]})
    game.step([[], []])
    assert game.food == []
    game.step([["o 0 0 e"], []])
    assert game.food == [(0, 0)]
    game.step([[], []])
    assert (game.food, game.hives) == ([(0, 0)], [1, 0])


def test_a_lopsided_map_needs_random_food():
    text = map_text("0%......... ......1....")
    with pytest.raises(GhosthouseError, match="random food"):
        ants.Game.from_map(text)
    assert ants.Game.from_map(text, food="random").food


@pytest.mark.parametrize("turns", [0, 1, 120])
def test_a_restored_game_goes_on_exactly(turns, tmp_path):
    game = played(ants.Game.from_map(str(load_map("catacombs")), 5, turns=200), turns)
    game.drop(3, "timeout")
    game.save(tmp_path / "position.json")
    twins = [
        ants.Game.load(tmp_path / "position.json"),
        pickle.loads(pickle.dumps(game)),
        copy.deepcopy(game),
    ]
    for twin in twins:
        assert str(twin.view(1)) == str(game.view(1))
        assert np.array_equal(twin.view(1)._sighting.water, game.view(1)._sighting.water)
    played(game, 80, seed=1)
    for twin in twins:
        assert twin != game
        assert played(twin, 80, seed=1) == game
    assert ants.Game.from_position(game.position()).cutoff == game.cutoff


def test_the_first_version_of_a_position_opens():
    game = ants.Game.load(SAMPLES / "ants-position-1.json")
    assert (game.turn, len(game.ants), game.scores, game.hives) == (50, 10, [1, 1], [0, 0])


@pytest.mark.parametrize(
    "change",
    [
        {"ants": [[0, 99, 0]]}, {"ants": [[-1, 1, 0]]}, {"ants": [[0, 0, 0]]},
        {"ants": [[0, 1, 2]]},
        {"ants": [[0, 2, 0], [0, 2, 1]]}, {"food": [[0, 1]]}, {"hive": [1]}, {"hive": [-1, 0]},
        {"dropped": [5]}, {"dominant": 7}, {"players": 11}, {"map": []}, {"map": ["..", "."]},
        {"map": ["." * 257]}, {"dealer": {"dealt": 1}}, {"dealer": {"owed": [[9, 9, 1]]}},
        {"seats": [{"met": [0]}, {}]}, {"seats": [{"seen": "AAAA"}, {}]},
        {"hills": [[0, 3, 0, 2, 0]]},
        {"dead": [[0, 2, 0]] * 11}, {"scores": [1, 1]}, {"settings": {"turns": 0}},
    ],
    ids=str,
)  # fmt: skip
def test_an_impossible_position_is_refused(change):
    with pytest.raises(GhosthouseError, match="The position is wrong"):
        altered(drawn("%A....B..."), **change)


def test_a_view_holds_nothing_from_beyond_the_fog():
    near = drawn("A" + "." * 20 + "%*.Bb" + "." * 14)
    far = drawn("A" + "." * 12 + "b%%1" + "." * 23)
    assert pickle.dumps(near.view(0)) == pickle.dumps(far.view(0))
    assert str(near.view(0)) == "A" + "." * 8 + "?" * 23 + "." * 8
