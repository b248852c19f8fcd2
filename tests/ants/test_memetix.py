"""Memetix's parts, and the behaviour that should emerge from them."""

import random
from itertools import product

import numpy as np
import pytest

from ghosthouse import GhosthouseError, ants
from ghosthouse.ants.bots.memetix import workspace
from ghosthouse.ants.bots.memetix.bot import evaluate
from ghosthouse.ants.maps.map import load_map
from ghosthouse.ants.maps.torus import beside

from boards import Watched, altered, drawn, own, played

ALL_SEEING = {"view_radius2": 400}
NOTHING_ELSE = {"unexplored": 0, "expired": 0}


def thinking(game, stood=None, **weights):
    """The memory of a new bot that has studied the position."""
    memory = ants.Memetix(**weights)._look(game.view(0))
    for square, turns in (stood or {}).items():
        memory.grid("stood")[square] = turns
    evaluate(memory, is_everywhere=True)
    return memory


def pulls(picture, **weights):
    game = drawn(picture, **ALL_SEEING)
    return thinking(game, **NOTHING_ELSE | weights).grid("gravity")[0].tolist()


def test_a_pull_falls_with_the_square_of_the_distance_and_stops_short_of_the_ant():
    assert pulls("%..*..a.a%") == pytest.approx([0, 8 / 9, 2, 8, 2, 8 / 9, 0, 0, 0, 0])
    assert pulls("%1..a.a.%") == pytest.approx([0, 16, 4, 16 / 9, 1, 16 / 25, 0, 0, 0])


def test_food_that_an_enemy_is_nearer_to_does_not_pull():
    assert pulls("%b..*..a%")[4] == 8
    assert pulls("%b.*...a%")[3] == 0


def test_an_enemy_pulls_only_when_it_is_outnumbered():
    assert pulls("%b.....aa%")[1] == 1
    assert pulls("%bb....aa%")[1] == 0
    assert pulls("%b.....aaaa..bbbb%")[1] == 1


def test_a_hill_calls_defenders_when_an_enemy_is_near_or_they_are_too_few():
    def calls(picture):
        return pulls(picture, enemy_ant=0)[picture.index("0")] == 3

    assert calls("%aaaa0...b%")
    assert not calls("%aaaa0....b%")
    assert calls("%a.......0.....bb%")


def test_unexplored_and_expired_squares_pull():
    game = drawn("%...a..............", view_radius2=4)
    assert thinking(game, expired=0).grid("gravity")[0, [2, 6]].tolist() == [3, 3]
    bot, seen = ants.Memetix(unexplored=0, expired=1), []
    for order in ["o 0 4 e", "", "", "", ""]:
        memory = bot._look(game.view(0))
        evaluate(memory, is_everywhere=True)
        seen.append(memory.grid("gravity")[0, 2])
        game.step([[order], []])
    assert seen == [0, 0, 0, 1, 1]


def test_food_and_hills_are_remembered_out_of_sight_and_ants_are_not():
    game, bot = drawn("%*1b.....a...........", view_radius2=64), ants.Memetix()
    bot._look(game.view(0))
    for col in (9, 10, 11):
        game.step([[(0, col, "e")], []])
    memory = bot._look(game.view(0))
    assert memory.grid("content")[0, 1:4].tolist() == [
        workspace.FOOD,
        workspace.LAND,
        workspace.LAND,
    ]
    assert memory.grid("hill")[0, 2] == workspace.ENEMY_HILL


def test_mud_sends_the_search_round_a_jam():
    game = drawn("%%%%%%%% %1.a..a% %.%%%%.% %......%", **ALL_SEEING)

    def way(**weights):
        gravity = thinking(game, {(1, 3): 9}, **NOTHING_ELSE | weights).grid("gravity")
        return "through" if gravity[1, 5] > gravity[2, 6] else "round"

    assert (way(mud=False), way()) == ("through", "round")


def test_standing_time_belongs_to_the_square_for_as_long_as_any_of_our_ants_is_on_it():
    game, bot, times = drawn("%.aa..%", **ALL_SEEING), ants.Memetix(), []
    for moves in [[], [], [(0, 2, "e"), (0, 3, "e")], [(0, 3, "w")], [(0, 2, "e")], []]:
        times.append(bot._look(game.view(0)).grid("stood")[0, 2:5].tolist())
        game.step([moves, []])
    assert times == [[0, 0, 0], [1, 1, 0], [2, 2, 0], [0, 3, 0], [0, 0, 1], [0, 0, 2]]


def test_the_quick_pull_beside_ants_equals_a_search_from_every_square():
    game, bot, compared = ants.Game.from_map(str(load_map("warren")), 2), ants.Memetix(), 0
    for _ in range(6):
        played(game, 12, bot)
        memory = bot._look(game.view(0))
        ours = memory.grid("content") == workspace.OWN_ANT
        quick, slow = (
            (evaluate(memory, is_everywhere=on), memory.grid("gravity")[ours | beside(ours)])[1]
            for on in (False, True)
        )
        assert quick == pytest.approx(slow)
        compared += np.count_nonzero(slow)
        played(game, 1)
    assert compared > 50


def plain_marks(view):
    """Try every way in which the ants could move."""

    def options(ant):
        squares = [ant, *(view.ahead(ant, way) for way in "nesw")]
        return [square for square in squares if not view.water[square] and square not in view.food]

    def most(side, centre):
        near = [[s for s in options(ant) if view.distance2(s, centre) <= 5] for ant in side]
        return max(len(set(squares)) for squares in product(*filter(None, near)))

    marks, posts = {}, {post for enemy in view.enemy_ants for post in options(enemy)}
    for square in {square for ant in view.my_ants for square in options(ant)}:
        friends = [most(view.my_ants, post) for post in posts if view.distance2(post, square) <= 5]
        if friends and (lead := min(friends) - most(view.enemy_ants, square)) <= 0:
            marks[square] = workspace.DEATH if lead else workspace.TRADE
    return marks


@pytest.mark.parametrize("seed", range(12))
def test_combat_marks_are_those_of_trying_every_move(seed):
    rng = random.Random(seed)
    halves = [rng.sample(ant * 5 + "%%%%*" + "." * 14, 24) for ant in "ab"]
    rows = ["".join(half[at : at + 6]) + "..." for half in halves for at in range(0, 24, 6)]
    game = drawn(" ".join(rows), **ALL_SEEING)
    marks = thinking(game).grid("marks")
    expected = plain_marks(game.view(0))
    assert {
        tuple(square): marks[tuple(square)] for square in np.argwhere(marks).tolist()
    } == expected
    assert expected


def test_three_ants_on_a_diagonal_do_not_all_fit_the_two_squares_open_to_them():
    # Ours would have two enemies on (2, 2), though three could each step into range of it.
    game = drawn(
        "%%%%%%%%%% %.a....... %a........ %....b.... %...b..... %..b...... %.........",
        **ALL_SEEING,
    )
    marks = thinking(game).grid("marks")
    found = {tuple(square): marks[tuple(square)] for square in np.argwhere(marks).tolist()}
    assert found == plain_marks(game.view(0))


def test_a_forced_ant_prefers_a_trade_to_dying():
    game = drawn("%%%%%%%%% %%b%%%%%% %%%%a.%b% %%b%%%%%%", **ALL_SEEING)
    assert thinking(game).grid("marks")[2, 4:6].tolist() == [workspace.DEATH, workspace.TRADE]
    assert ants.Memetix()(game.view(0)) == [(2, 4, "e")]


@pytest.mark.parametrize(
    ("idle", "turn", "grows", "weights", "attacks"),
    [
        (32, 100, True, {}, True),
        (31, 100, True, {}, False),
        (32, 100, False, {}, False),
        (16, 950, True, {}, True),
        (15, 950, True, {}, False),
        (32, 100, True, {"trades": False}, False),
    ],
)
def test_lines_are_broken_by_a_growing_colony_with_idle_ants(idle, turn, grows, weights, attacks):
    cells = "%a" * (idle - 1) + "%." + "%" * 2
    game = altered(drawn(f"{cells}1b...a%", **ALL_SEEING), turn=turn)
    bot = ants.Memetix(**weights)
    assert bot(game.view(0)) == []
    game = altered(game, turn=turn + 1, ants=game.ants + [(0, 2 * idle - 1, 0)] * grows)
    assert bool(bot(game.view(0))) == attacks


def test_a_pushed_ant_steps_aside_or_trades_but_never_goes_back_or_to_its_death():
    def moves(picture, **weights):
        bot = ants.Memetix(**NOTHING_ELSE | weights, enemy_ant=0)
        return bot(drawn(picture, **ALL_SEEING).view(0))

    pocket = "%%%%%%%%%% %aa...b1%% %%.%%%%%%%"
    assert moves(pocket, pushing=False) == []
    assert moves(pocket) == [(1, 1, "e"), (1, 2, "s")]
    assert moves("%%%%%%%%%% %aa...b1%% %%%%%%%%%%") == [(1, 1, "e"), (1, 2, "e")]
    assert moves("%%%%%.b%%% %aa...b1%% %%%%%.b%%%") == []


def test_ties_are_broken_at_random_and_add_nothing():
    def move(seed):
        game = drawn("..... ..... ..a.. ..... .....", seed=seed)
        assert not thinking(game).grid("gravity").any()
        return tuple(ants.Memetix()(game.view(0)))

    assert len(set(map(move, range(40)))) == 5


def test_two_ants_at_a_junction_take_different_branches():
    rows = ["." * 61, "%" * 30 + "." + "%" * 30, *["%" * 30 + "a" + "%" * 30] * 2, *["%" * 61] * 20]
    for seed in range(5):
        (_, left), (_, right) = own(played(drawn(" ".join(rows), seed=seed), 16, ants.Memetix()))
        assert left < 25 < 35 < right


def test_a_conquered_area_keeps_about_one_ant_on_patrol():
    """A room, and a long way from it to a hill that can't be taken."""
    rows = ["%" + "." * 14 + "%" * 85] * 14 + ["%" * 100] * 10
    rows[6] = "%" + "aaaaaaaa" + "." * 86 + "bbb1%"
    game, bot, in_room = drawn(" ".join(rows)), ants.Memetix(), []
    played(game, 200, bot)
    for _ in range(100):
        in_room.append(sum(col < 25 for _, col in own(played(game, 1, bot))))
    assert 0.5 <= np.mean(in_room) <= 2
    game = altered(game, food=[(12, 2)])
    assert played(game, 40, bot).hives[0] == 1


def test_early_on_an_ant_ignores_an_enemy_that_it_cannot_outnumber():
    rows = ["." * 60] * 40
    rows[20] = "." * 25 + "a....b" + "." * 29
    game, bot = drawn(" ".join(rows)), ants.Memetix()
    played(game, 60, bot)
    assert len(game.ants) == 2
    assert (bot._memory.grid("content") != workspace.UNSEEN).sum() > 4 * 241


def test_later_it_picks_off_the_weak_enemy_first_with_few_losses():
    rows = ["%" * 31, *["%" + "." * 29 + "%"] * 9]
    for row in (3, 4, 5, 6, 7):
        rows[row] = "%bb" + "." * 12 + "a" + "." * 14 + "%"
    rows[5] = rows[5][:-4] + "b..%"
    for seed in range(6):
        start = drawn(" ".join(rows), seed=seed, **ALL_SEEING)
        game = played(start.copy(), 60, ants.Memetix())
        assert own(game, 1) == [(row, col) for row, col in own(start, 1) if col < 3]
        assert len(own(game)) >= 4


@pytest.mark.parametrize("opponent", ["hunter", "greedy", "lefty", "random", "hold"])
def test_it_beats_a_sample_bot_without_a_collision_or_a_rejected_order(opponent):
    bot = Watched(ants.Memetix())
    result = ants.play(opponent, bot, map="meadow", seed=1)
    assert (result.rank, result.faults) == ([1, 0], [None, None])
    assert (bot.collisions, result.rejected[1]) == (0, 0)


@pytest.mark.parametrize("seed", range(10))
def test_no_crowd_makes_it_collide(seed):
    rng = random.Random(seed)
    rows, cols = rng.choice([(1, 12), (2, 9), (3, 3), (12, 14)])
    picture = " ".join("".join(rng.choices("aaaaaa..%*b", k=cols)) for _ in range(rows))
    game = drawn(picture, attack_radius2=rng.choice([0, 1, 5]))
    bot = Watched(ants.Memetix(pushing=seed % 3 > 0))
    for _ in range(6):
        assert game.step([bot(game.view(0)), []]) == [[], []]
    assert bot.collisions == 0


@pytest.mark.parametrize("bad", [{"mudd": False}, {"mud": "no"}, {"food": -1}, {"food_ants": 0.5}])
def test_a_bad_weight_is_refused(bad):
    with pytest.raises(GhosthouseError, match=next(iter(bad))):
        ants.Memetix(**bad)
