"""The Ants champion's parts, and the behaviour that should emerge from them."""

import random

import numpy as np
import pytest

from ghosthouse import GhosthouseError, ants
from ghosthouse.ants.bots.catalogue import load_bot
from ghosthouse.ants.bots.champion.analysis import analyse, new_memory
from ghosthouse.ants.bots.champion.battle import FUTURES
from ghosthouse.ants.bots.champion.jobs import JOB_NAMES
from ghosthouse.ants.bots.champion.moves import MOST_EFFORT
from ghosthouse.ants.bots.champion.symmetry import ORIENTATIONS, Evidence, moved, symmetries
from ghosthouse.ants.bots.champion.tuning import WITHOUT
from ghosthouse.ants.bots.champion.workspace import MOST_ANTS
from ghosthouse.ants.maps.map import load_map
from ghosthouse.ants.maps.torus import marked
from ghosthouse.ants.protocol.messages import read_setup, read_views
from ghosthouse.ants.replays.timeline import WAY_STEPS
from ghosthouse.ants.rules.squares import col_of, row_of

from boards import Watched, altered, drawn, own, played

ALL_SEEING = {"view_radius2": 400}


def room(rows, cols, **things):
    """A walled room, with ants `a` and `b` and so on at the squares given."""
    grid = np.pad(np.full((rows - 2, cols - 2), "."), 1, constant_values="%")
    for name, squares in things.items():
        for square in squares:
            grid[square] = {"home": "0", "target": "1", "food": "*"}.get(name, name)
    return " ".join(map("".join, grid))


def looking_at(game, **parts):
    memory = new_memory(game.view(0), parts)
    memory.look(game.view(0))
    return memory


def jobs_in(game, **parts):
    plans = analyse(looking_at(game, **parts))
    pairs = zip(plans.ants.tolist(), plans.jobs, strict=True)
    return {tuple(ant): JOB_NAMES[job] for ant, job in pairs}


def squares_in(records):
    return [(row_of(square), col_of(square)) for square in records["square"].tolist()]


def tracked(memory):
    """Each enemy's square, with the records of what is believed of it."""
    enemies = memory.records["enemies"][0, : memory.work.enemy_count]
    return dict(zip(squares_in(enemies), enemies, strict=True))


@pytest.mark.parametrize("seed", range(6))
def test_it_counts_the_kills_and_losses_of_every_future_as_the_rules_would(seed):
    rng = random.Random(seed)
    halves = ["".join(rng.sample(ant * 10 + "%%*" + "." * 11, 24)) for ant in "ab"]
    ours, theirs = ([half[at : at + 8] for at in range(0, 24, 8)] for half in halves)
    game = drawn(" ".join([*ours, *["." * 8] * 2, *theirs, *["%" * 8] * 4]), **ALL_SEEING)
    plans = analyse(memory := looking_at(game))
    ends = [(*square, 0) for square in ((plans.ants + WAY_STEPS[plans.ways]) % (12, 8)).tolist()]
    posts = memory.records["battle"]["posts"][0, : memory.work.battle.post_count]
    dead = np.zeros((2, *game.water.shape))
    for future in range(FUTURES):
        enemies = [
            (*square, 1) for square in squares_in(posts[posts["futures"] >> future & 1 == 1])
        ]
        for row, col, owner in played(altered(game, ants=ends + enemies), 1).dead:
            dead[owner, row, col] += 1
    assert dead[0] == pytest.approx(plans.deaths * FUTURES)
    assert dead[1] == pytest.approx(plans.kills * FUTURES)
    assert dead.any()


def test_a_squad_steps_in_together_where_no_ant_would_go_alone():
    start = drawn(room(9, 12, a=[(3, 3), (4, 3), (5, 3)], b=[(4, 6)]), **ALL_SEEING)
    game = played(start, 6, ants.Champion())
    assert (len(own(game)), own(game, 1)) == (3, [])


def test_a_lone_ant_keeps_out_of_reach_of_hunters_in_the_open():
    rows = ["." * 21] * 21
    rows[10:12] = "........a....b.......", ".............b......."
    for seed in range(3):
        game = drawn(" ".join(rows), seed=seed, **ALL_SEEING)
        assert own(played(game, 30, ants.Champion(), load_bot("hunter")))


@pytest.mark.parametrize(("opponent", "is_bold"), [("hunter", True), ("memetix", False)])
def test_it_learns_whether_an_opponent_steps_into_an_even_trade(opponent, is_bold):
    duel = drawn(room(9, 13, a=[(4, 4)], b=[(4, 7)]), **ALL_SEEING)
    memory, other = looking_at(duel), load_bot(opponent)

    def chance_of_stepping_in():
        memory.look(duel.view(0))
        return analyse(memory).forecast[4, 6]

    before = chance_of_stepping_in()
    for _ in range(40):
        game = duel.copy()
        memory.look(game.view(0))
        game.step([[], other(game.view(1))])
        memory.look(game.view(0))
    after = chance_of_stepping_in()
    assert 0.15 < before < 0.5
    assert after > 0.8 if is_bold else after < 0.15


def test_a_column_on_the_march_is_followed_ant_by_ant():
    game = drawn("%a......bbb.%", **ALL_SEEING)
    memory = looking_at(game)
    game.step([[], [(0, col, "w") for col in (8, 9, 10)]])
    memory.look(game.view(0))
    assert {square: "nesw"[enemy["last_way"]] for square, enemy in tracked(memory).items()} == {
        (0, col): "w" for col in (7, 8, 9)
    }


@pytest.mark.parametrize("remembers", [True, False])
def test_an_enemy_that_leaves_sight_is_remembered_until_it_comes_back(remembers):
    game = drawn("%a.......b" + "." * 20)
    memory, believed = looking_at(game, memory=remembers), []
    for order in [(0, 9, "e"), (0, 10, "e"), (0, 11, "w"), (0, 10, "w")]:
        game.step([[], [order]])
        memory.look(game.view(0))
        believed.append(list(tracked(memory)))
    assert believed == [*[[(0, 10)] * remembers] * 3, [(0, 9)]]


def test_a_column_that_walks_into_the_fog_is_remembered_whole():
    game = drawn("%a....bbbb" + "." * 20)
    memory = looking_at(game)
    for _ in range(5):
        game.step([[], [(row, col, "e") for row, col in own(game, 1)]])
        memory.look(game.view(0))
    assert sorted(tracked(memory)) == [(0, col) for col in range(10, 14)]


@pytest.mark.parametrize(("enemies", "left"), [([(4, 7)], 0), ([(4, 7), (5, 7)], 2)])
def test_when_a_lone_ant_dies_unwatched_it_works_out_whether_that_was_a_trade(enemies, left):
    game = drawn(room(9, 40, a=[(4, 4), (4, 25)], b=enemies))
    memory = looking_at(game)
    game.step([[], [(*enemy, "w") for enemy in enemies]])
    memory.look(game.view(0))
    assert len(tracked(memory)) == len(own(game, 1)) == left


def test_the_image_of_a_mask_is_the_image_of_its_squares():
    rng = np.random.default_rng(0)
    for orientation in ORIENTATIONS:
        mask, transform = rng.random((7, 7)) < 0.3, orientation._replace(shift=(2, 5))
        expected = marked(transform.of(np.argwhere(mask), mask.shape), mask.shape)
        assert np.array_equal(moved(mask, transform), expected)


@pytest.mark.parametrize("name", ["warren", "meadow", "catacombs"])
def test_it_finds_the_symmetry_that_takes_it_to_each_other_seat(name):
    land = load_map(name)
    ours = marked(np.array(land.hills_of(0)), land.shape)
    theirs = marked(np.array(land.hills)[:, :2], land.shape) & ~ours
    known = Evidence(np.ones(land.shape, bool), land.water, ours, theirs, ~ours & ~theirs)
    found = [each for o in ORIENTATIONS for each in symmetries(o, known)]
    assert np.array_equal(np.any([moved(ours, each) for each in found], axis=0), theirs)


def test_it_infers_water_and_hills_that_it_has_never_seen():
    game, bot = ants.Game.from_map(str(load_map("catacombs")), 1), ants.Champion()
    inferred_hills, inferred_water = set(), np.zeros_like(game.water)
    for _ in range(16):
        played(game, 10, bot)
        plans = analyse(copied(bot._memory, game))
        inferred_hills |= {*map(tuple, plans.inferred_hills.tolist())}
        inferred_water |= plans.inferred_water
    assert inferred_water.sum() > 200
    assert game.water[inferred_water].all()
    assert set() < inferred_hills <= {hill[:2] for hill in load_map("catacombs").hills}


def test_a_hill_that_was_razed_before_it_was_seen_does_not_refute_a_symmetry():
    start = ants.Game.from_map(str(load_map("catacombs")), food=False, early_endings=False)
    land = np.argwhere(~start.water[:70])[::20].tolist()  # Some of the map stays unseen.
    razed = next(hill for hill in start.hills if hill[2] and hill[0] < 70)
    hills = [hill for hill in start.position()["hills"] if tuple(hill[:2]) != razed[:2]]
    scouts = {(*square, 0) for square in land} - {(*hill[:2], 0) for hill in start.hills}
    game = altered(start, turn=200, hills=hills, food=[], ants=sorted(scouts))
    memory = looking_at(game)
    for _ in range(40):
        memory.look(played(game, 1).view(0))
    assert sum(map(len, memory.snapshot().symmetries.values())) == game.players - 1


def copied(memory, game):
    twin = new_memory(game.view(0), {})
    twin.restore(memory.snapshot())
    twin.look(game.view(0))
    return twin


def test_each_piece_of_food_gets_one_ant_and_food_that_an_enemy_will_get_has_none():
    things = {"a": [(2, 8), (8, 8), (5, 10)], "b": [(5, 24)], "food": [(2, 3), (8, 3), (5, 22)]}
    jobs = jobs_in(drawn(room(11, 27, **things), **ALL_SEEING))
    assert [ant for ant, job in jobs.items() if job == "food"] == [(2, 8), (8, 8)]


def test_an_ant_leaves_its_food_to_save_the_hill():
    game = drawn(room(9, 30, home=[(4, 10)], a=[(4, 6)], b=[(4, 15)], food=[(4, 1)]), **ALL_SEEING)
    assert (jobs_in(game), jobs_in(game, guards=False)) == ({(4, 6): "guard"}, {(4, 6): "food"})
    bot = ants.Champion()
    for _ in range(7):
        game.step([bot(game.view(0)), [(row, col, "w") for row, col in own(game, 1)]])
    assert (game.hills, own(game, 1)) == ([(4, 10, 0)], [])


def test_it_walks_over_its_own_hill_when_that_is_the_only_way():
    game = drawn("%a0" + "." * 14 + "*%", **ALL_SEEING)
    assert played(game, 16, ants.Champion()).food == []


def test_a_thick_patch_of_food_gets_an_ant():
    patch = [(row, col) for row in range(2, 7) for col in range(14, 19)]
    assert jobs_in(drawn(room(9, 22, a=[(4, 3)], food=patch), **ALL_SEEING)) == {(4, 3): "food"}


def test_an_open_hill_is_razed_by_the_shortest_way():
    game = drawn(room(9, 30, target=[(2, 7)], a=[(6, 3)], b=[(4, 27)]), **ALL_SEEING)
    assert jobs_in(game) == {(6, 3): "raid"}
    assert played(game, 8, ants.Champion()).hills == []


@pytest.mark.parametrize("storms", [True, False])
def test_with_ants_to_spare_it_storms_a_pass_at_a_loss(storms):
    wall, gap = (f"%{'a' * 14}...{middle * 4}b......%" for middle in "%.")
    rows = [wall, wall, gap, gap[:-2] + "1%", gap, wall, wall, "%" * 30]
    game = drawn(" ".join(rows), **ALL_SEEING)
    assert (played(game, 80, ants.Champion(storming=storms)).hills == []) == storms


def test_what_is_in_the_fog_makes_no_difference():
    game = played(
        ants.Game.from_map(str(load_map("warren")), 3), 30, *map(load_bot, ["greedy"] * 2)
    )
    hidden = ~game.view(0).visible
    other = altered(
        game,
        ants=[ant for ant in game.ants if not hidden[ant[:2]]],
        food=[food for food in game.food if not hidden[food]],
    )
    assert len(other.ants) < len(game.ants)
    assert ants.Champion()(other.view(0)) == ants.Champion()(game.view(0)) != []


def test_a_game_repeats_and_one_bot_can_play_game_after_game():
    bot = ants.Champion()
    first, _, again = (ants.play(bot, "greedy", seed=seed, turns=120).game for seed in (1, 2, 1))
    assert first == again


@pytest.mark.parametrize("name", ["meadow", "warren"])
def test_it_beats_memetix_without_a_collision_or_a_rejected_order(name):
    bot = Watched(ants.Champion())
    result = ants.play("memetix", bot, map=name, seed=1)
    assert (result.rank, result.faults) == ([1, 0], [None, None])
    assert (bot.collisions, result.rejected[1]) == (0, 0)


@pytest.mark.parametrize("seed", range(30))
def test_no_crowd_makes_it_collide(seed):
    rng = random.Random(seed)
    rows, cols = rng.choice([(1, 12), (2, 9), (3, 3), (12, 14), (20, 20)])
    picture = " ".join("".join(rng.choices("aaaaaa...%*bbc", k=cols)) for _ in range(rows))
    game = drawn(
        picture, attack_radius2=rng.choice([0, 1, 5, 25]), view_radius2=rng.choice([1, 77])
    )
    bot = Watched(ants.Champion(**{part: rng.random() < 0.8 for part in WITHOUT}))
    for _ in range(6):
        assert not any(game.step([bot(game.view(0)), *[[]] * (game.players - 1)]))
    assert bot.collisions == 0


def test_ants_beyond_its_limit_stand_still_and_are_not_walked_into():
    rng = random.Random(0)
    halves = ["".join(rng.choices(ant * 4 + ".", k=64)) for ant in "ab" for _ in range(45)]
    game, bot = drawn(" ".join(halves), **ALL_SEEING), Watched(ants.Champion())
    assert len(own(game)) > MOST_ANTS
    assert game.step([orders := bot(game.view(0)), []]) == [[], []]
    assert (bot.collisions, bool(orders)) == (0, True)


def test_the_search_stops_at_its_budget_in_a_melee():
    rng = random.Random(0)
    game = drawn(" ".join("".join(rng.choices("ab.", k=40)) for _ in range(40)), **ALL_SEEING)
    analyse(memory := looking_at(game))
    assert MOST_EFFORT / 2 < memory.work.battle.effort < 1.5 * MOST_EFFORT


def test_an_engine_may_give_no_turn_limit():
    setup = "loadtime 1|turntime 1|rows 1|cols 9|turns 0|viewradius2 77|attackradius2 5"
    lines = iter(f"{setup}|spawnradius2 1|ready|turn 1|a 0 1 0|f 0 4|go".split("|"))
    assert ants.Champion()(next(read_views(lines, read_setup(lines)))) == [(0, 1, "e")]


@pytest.mark.parametrize("bad", [{"lerning": False}, {"learning": "no"}, {"squads": 2}])
def test_a_bad_switch_is_refused(bad):
    with pytest.raises(GhosthouseError, match=next(iter(bad))):
        ants.Champion(**bad)
