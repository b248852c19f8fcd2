"""Teach Pac-Man to play, with Stable-Baselines3's PPO, in a few minutes on a CPU.

pip install ".[rl]" stable-baselines3 matplotlib
python examples/learning/ppo.py
"""

import time

import gymnasium as gym
import matplotlib.pyplot as plt
import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

ENV = "ghosthouse.envs:ghosthouse/PacMan-v0"
RULES = {"frameskip": 8, "repeat_action_probability": 0.25}
ROUNDS, ROUND_STEPS = 12, 131_072
UNSEEN_SEED, TEST_GAMES = 1_000_000, 200


def training_env() -> gym.Env:
    """It learns from single lives, and from rewards that are squashed to about 1."""
    env = gym.make(ENV, terminal_on_life_loss=True, **RULES)
    return gym.wrappers.TransformReward(env, lambda points: (points / 100) ** 0.5)


def mean_score(policy) -> float:
    """Over whole games, on seeds that training never uses."""
    envs = gym.vector.SyncVectorEnv([lambda: gym.make(ENV, **RULES)] * TEST_GAMES)
    observations, _ = envs.reset(seed=UNSEEN_SEED)
    scores, is_playing = np.zeros(TEST_GAMES), np.ones(TEST_GAMES, bool)
    while is_playing.any():
        observations, rewards, terminated, truncated, _ = envs.step(policy(observations))
        scores += rewards * is_playing
        is_playing &= ~(terminated | truncated)
    return scores.mean()


torch.set_num_threads(1)
started, rng = time.time(), np.random.default_rng(0)
baseline = mean_score(lambda observations: rng.integers(5, size=len(observations)))
model = PPO(
    "MlpPolicy",
    make_vec_env(training_env, n_envs=64, seed=0),
    n_steps=128,
    batch_size=512,
    n_epochs=4,
    learning_rate=7e-4,
    gamma=0.98,
    ent_coef=0.01,
    policy_kwargs={"net_arch": [128, 128], "activation_fn": torch.nn.ReLU},
    seed=0,
)
minutes, scores = [0.0], [baseline]
for _ in range(ROUNDS):
    model.learn(ROUND_STEPS, reset_num_timesteps=False)
    scores.append(mean_score(lambda observations: model.predict(observations)[0]))
    minutes.append((time.time() - started) / 60)
    print(
        f"{minutes[-1]:4.1f} min: {scores[-1]:5.0f}, {scores[-1] / baseline:.1f} x random",
        flush=True,
    )

plt.figure(figsize=(6.4, 3.2), layout="constrained")
plt.plot(minutes, scores, marker="o", label="PPO")
plt.axhline(baseline, color="grey", label="random")
plt.axhline(3 * baseline, color="grey", linestyle=":", label="3 x random")
plt.gca().set(xlabel="minutes", ylabel="mean score on unseen seeds", ylim=0)
plt.legend()
plt.savefig("ppo.png")
