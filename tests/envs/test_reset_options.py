"""The options of `reset`, in every environment."""

import gymnasium as gym
import numpy as np
import pytest

import ghosthouse as gh
from ghosthouse import envs

MAKERS = {
    "single": lambda **keywords: gym.make("ghosthouse/PacMan-v0", **keywords),
    "vector": lambda **keywords: gym.make_vec("ghosthouse/PacMan-v0", 2, **keywords),
    "parallel": envs.parallel_env,
    "in turn": envs.env,
    "ants": envs.ants_parallel_env,
}


@pytest.mark.parametrize("keywords", [{}, {"maze": "train"}, {"rules": "versus"}], ids=str)
def test_an_episode_with_options_is_that_of_an_environment_made_with_them(keywords):
    asked, made = MAKERS["single"](**keywords), MAKERS["single"](level=5, lives=1, **keywords)
    first = asked.reset(seed=1, options={"level": 5, "lives": 1})
    assert (first[1]["level"], first[1]["lives"]) == (5, 1)
    np.testing.assert_equal(first, made.reset(seed=1))
    is_over = False
    while not is_over:
        np.testing.assert_equal(step := asked.step(3), made.step(3))
        is_over = step[2]
    assert asked.unwrapped.game.level == 5
    np.testing.assert_equal(asked.reset(seed=1), MAKERS["single"](**keywords).reset(seed=1))


def test_a_vector_gives_the_options_to_the_games_in_the_mask_and_not_to_an_autoreset():
    vector = MAKERS["vector"](max_episode_steps=2)
    vector.reset(seed=0)
    vector.reset(options={"level": 5, "reset_mask": np.array([False, True])})
    levels = [vector.step([4, 4])[-1]["level"].tolist() for _ in range(3)]
    assert levels == [[1, 5], [1, 5], [1, 1]]


def test_pettingzoo_takes_them_too():
    parallel, in_turn = MAKERS["parallel"](), MAKERS["in turn"]()
    in_turn.reset(options={"level": 5})
    infos = parallel.reset(options={"level": 5})[1]
    assert infos["ghost_0"]["level"] == in_turn.infos["pacman_0"]["level"] == 5


def test_ants_takes_its_settings_for_one_game():
    env = MAKERS["ants"]()
    for options, agents_left in (({"turns": 1}, 0), (None, 2)):
        env.reset(seed=0, options=options)
        env.step({})
        assert len(env.agents) == agents_left


@pytest.mark.parametrize("name", MAKERS)
def test_a_bad_option_is_refused(name):
    env, key = MAKERS[name](), "turns" if name == "ants" else "level"
    with pytest.raises(gh.GhosthouseError, match="Unknown option 'nonsense'"):
        env.unwrapped.reset(options={key: 5, "nonsense": 1})
    with pytest.raises(gh.GhosthouseError, match=f"{key} must be a whole number"):
        env.unwrapped.reset(options={key: 0})
