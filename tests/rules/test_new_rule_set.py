"""Adding a rule set takes its own code and one entry in the catalogue, and nothing else."""

import pickle

import gymnasium as gym
import pytest

import ghosthouse as gh
import ghosthouse.envs
from ghosthouse.game.game import engine_of
from ghosthouse.match.replay import open_replay
from ghosthouse.rules.catalogue import RULE_SETS, RuleSet

from helpers import LEFT

STATUES = RuleSet(
    name="statues",
    summary="the ghosts never leave the lair",
    state="statues:State",
    kernels="statues",
    engine="ghosthouse.rules.versus.engine:VersusEngine",
    frames_per_second=10,
)


@pytest.fixture(autouse=True)
def one_entry(monkeypatch):
    monkeypatch.setitem(RULE_SETS, STATUES.name, STATUES)


def test_it_is_played_recorded_and_drawn(tmp_path):
    path = tmp_path / "replay.json"
    game = gh.play(lambda game: LEFT, "random", rules="statues", max_ticks=300, record=path).game
    assert (game.rules, game.frame) == ("statues", 300)
    assert game.score == 10 * engine_of(game).state.meals > 0
    assert {ghost.mode for ghost in game.ghosts} == {"waiting"}
    replay, warning = open_replay(path)
    assert (replay.game_after(300), warning) == (game, None)
    assert pickle.loads(pickle.dumps(game)) == game
    assert game._repr_png_().startswith(b"\x89PNG")
    with pytest.raises(gh.GhosthouseError, match="statues rules have no hard setting"):
        gh.play(rules="statues", hard=True)


@pytest.mark.thorough
def test_built_in_bots_and_environments_take_it():
    assert gh.play("nearest-pill", "random", rules="statues", max_ticks=3000).game.dots_left == 0
    env = gym.make("ghosthouse/Versus-v0", rules="statues", opponent="random")
    env.reset(seed=0)
    assert sum(env.step(int(LEFT))[1] for _ in range(20)) == env.unwrapped.game.score > 0
