"""What must hold in any game, on the arcade's maze and on awkward ones."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ghosthouse as gh
from ghosthouse.game.game import engine_of
from ghosthouse.game.starting import new_game
from ghosthouse.rules.arcade.maze import cell_at
from ghosthouse.rules.arcade.state import EYES
from ghosthouse.rules.common.positions import position_of

from awkward import HOUSES, random_maze
from helpers import wander

Event = gh.Event
FRUIT_POINTS = [100, 300, 500, 500, 700, 700, 1000, 1000, 2000, 2000, 3000, 3000, 5000]
LONGEST_FREEZE_FRAMES = 4 * 60


seeds = st.integers(0, 2**32)
classic_games = st.builds(
    gh.Arcade,
    level=st.sampled_from([1, 1, 2, 3, 5, 9, 14, 17, 21, 255, 256]),
    seed=seeds,
    lives=st.integers(1, 9),
    hard=st.booleans(),
    overflow_bug=st.booleans(),
)
mazes = st.builds(random_maze, seeds) | st.sampled_from(HOUSES).map(gh.Maze.from_text)
games = classic_games | st.builds(gh.Arcade, maze=mazes, seed=seeds, lives=st.just(30))


def steps(game, seed, frames=1500):
    """Play with wandering moves and, in half of all games, random orders for the ghosts."""
    chance = random.Random(seed)
    for move in wander(game, seed, frames):
        orders = [chance.choice([*gh.Direction, None]) for _ in game.ghosts] if seed % 2 else None
        yield move, orders, game.step(move, orders)


@given(games, seeds)
def test_nobody_is_ever_in_a_wall_or_stuck(game, seed):
    last_moved = {}
    for _ in steps(game, seed):
        grid = engine_of(game).info.grid
        assert game.pacman.tile in engine_of(game).info.floor, f"\n{game}"
        for ghost in game.ghosts:
            if ghost.mode in ("scatter", "chase", "frightened"):
                assert ghost.tile in grid.exits, f"\n{game}"
                assert ghost.pixel.x % 8 == 3 or ghost.pixel.y % 8 == 4
                assert set(ghost.choices) <= set(grid.exits[ghost.next_tile])
            else:
                assert ghost.tile in grid.exits or grid[ghost.tile] in "-H", f"\n{game}"
            pixel, since = last_moved.get(ghost.name, (None, 0))
            if (
                ghost.pixel != pixel
                or engine_of(game).state.freeze_half_steps
                or engine_of(game).state.wave_frames < 2
            ):
                last_moved[ghost.name] = ghost.pixel, game.frame
            else:
                assert game.frame - since < 6, f"{ghost} is stuck\n{game}"


@given(games, seeds)
def test_an_eaten_ghost_always_gets_home_and_out_again(game, seed):
    for _, _, events in steps(game, seed):
        if Event.GHOST_EATEN in events:
            fork = game.copy()
            engine_of(fork).state.pacman.patterns[:] = [0, 0]
            engine_of(fork).state.dots_seen = engine_of(fork).state.dots_eaten
            ghost, seen = fork.ghosts[engine_of(fork).state.last_eaten], []
            while ghost.mode not in ("scatter", "chase") and Event.DEATH not in fork.step():
                seen.append(ghost.mode)
                assert seen.count("eyes") < 400 + LONGEST_FREEZE_FRAMES, f"\n{fork}"
                assert len(seen) < 1500, f"\n{fork}"
                if (
                    engine_of(fork).state.dots_eaten
                    >= engine_of(fork).setup.maze_set.views[0].dot_quota
                ):
                    break


@given(games, seeds)
def test_nothing_leaks_across_a_death_or_a_new_level(game, seed):
    lasting = {"frame", "score", "lives", "level", "extra_life_score"}
    of_the_level = {"dots", "dots_eaten", "dots_left", "dots_seen", "fruits_shown"}
    for _, _, events in steps(game, seed, 2500):
        if Event.LEVEL_CLEARED in events or events[-1:] == (Event.DEATH,):
            if game.level > 256:
                return
            fresh = gh.Arcade(
                game.level,
                engine_of(game).settings.seed,
                maze=game.maze,
                hard=engine_of(game).settings.hard,
                overflow_bug=engine_of(game).settings.overflow_bug,
            )
            now, expected = position_of(engine_of(game).state), position_of(engine_of(fresh).state)
            kept = set(lasting)
            if Event.DEATH in events:
                kept |= of_the_level
                expected["uses_global_counter"] = True
                for ghost in now["ghosts"]:
                    ghost["dot_counter"] = 0
            assert {name for name in now if now[name] != expected[name]} <= kept


@given(classic_games, seeds)
def test_nothing_leaks_into_a_new_game(game, seed):
    untouched = game.copy()
    for _ in steps(game, seed, 500):
        pass
    assert new_game(engine_of(game).settings) == untouched != game


@given(games, seeds, st.integers(0, 1000))
def test_a_copy_plays_on_identically_and_leaves_the_original_alone(game, seed, frames):
    for _ in steps(game, seed, frames):
        pass
    fork, witness = game.copy(), game.copy()
    played = list(steps(fork, seed + 1, 500))
    assert game == witness
    assert [game.step(move, orders) for move, orders, _ in played] == [e for _, _, e in played]
    assert game == fork


@given(games, seeds)
def test_the_score_and_the_lives_are_the_sum_of_the_events(game, seed):
    score, lives, chain = 0, game.lives, 0
    for _, _, events in steps(game, seed, 2500):
        # Within a frame, a ghost can be eaten just after an energizer but never just before.
        for event in events:
            chain = 200 if event == Event.ENERGIZER else chain
            fruit = FRUIT_POINTS[min(game.level, 13) - 1]
            points = {Event.DOT: 10, Event.ENERGIZER: 50, Event.FRUIT: fruit}
            score += chain if event == Event.GHOST_EATEN else points.get(event, 0)
            chain *= 2 if event == Event.GHOST_EATEN else 1
            lives += (event == Event.EXTRA_LIFE) - (event == Event.DEATH)
        assert (game.score, game.lives) == (score, lives)
        assert game.over == (Event.GAME_OVER in events)
    assert game.dots_left == len(game.dots) + len(game.energizers)


@pytest.mark.parametrize("seed", range(60))
def test_eyes_take_the_shortest_way_home_in_other_mazes(seed):
    start = gh.Arcade(maze=random_maze(seed), lives=99)
    for ghost in start.ghosts[:1]:
        grid, home = engine_of(start).info.grid, ghost.tile
        distances = grid.distances_from([home])
        # Within a tunnel nobody decides anything, so eyes that are in one carry on through it.
        for tile in (
            t
            for t in distances
            if not cell_at(engine_of(start).setup.maze_set.views[0], *t).is_tunnel_end
        ):
            for way, neighbour in grid.exits[tile].items():
                game = start.copy()
                record = engine_of(game).state.ghosts[0]
                record.x, record.y = tile.centre
                record.facing = record.plan = way
                record.activity = EYES
                engine_of(game).state.freeze_half_steps, engine_of(game).state.last_eaten = 10**6, 1
                for _ in range(4 * (1 + distances[neighbour])):
                    assert game.ghosts[0].mode == "eyes"
                    game.step()
                assert game.ghosts[0].mode != "eyes", f"\n{game}"
