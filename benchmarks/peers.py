"""Other people's Pac-Men, each as a function that plays a batch of random steps."""

import os
import random
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

os.environ["XLA_FLAGS"] = "--xla_cpu_multi_thread_eigen=false intra_op_parallelism_threads=1"


class Player(NamedTuple):
    play: Callable[[], object]
    steps: int
    """How many one call plays."""


def ale_frames() -> Player:
    """ALE at its fastest: the bare emulator, a frame at a time, with no observation read."""
    from ale_py import ALEInterface, LoggerMode, roms

    ALEInterface.setLoggerMode(LoggerMode.Error)
    ale = ALEInterface()
    ale.loadROM(str(roms.get_rom_path("ms_pacman")))
    actions = random.Random(0).choices(ale.getMinimalActionSet(), k=1000)

    def play() -> None:
        for action in actions:
            ale.act(action)
            if ale.game_over():
                ale.reset_game()

    return Player(play, len(actions))


def vector_steps(envs, batches: int) -> Player:
    """Any of Gymnasium's vector environments."""
    envs.reset(seed=0)
    envs.action_space.seed(0)
    actions = [envs.action_space.sample() for _ in range(batches)]

    def play() -> None:
        for batch in actions:
            envs.step(batch)

    return Player(play, batches * envs.num_envs)


def ale_pictures() -> Player:
    """ALE's own vector environment, at 84 x 84 and four frames a step."""
    from ale_py.vector_env import AtariVectorEnv

    return vector_steps(AtariVectorEnv("ms_pacman", num_envs=16, num_threads=1, stack_num=1), 20)


def jumanji_steps(games: int = 256, steps: int = 200) -> Player:
    """Under scan and vmap. A step is a tile."""
    import jax
    import jumanji
    from jumanji.wrappers import AutoResetWrapper

    env, key = AutoResetWrapper(jumanji.make("PacMan-v1")), jax.random.PRNGKey(0)
    states, _ = jax.vmap(env.reset)(jax.random.split(key, games))
    actions = np.random.default_rng(0).integers(4, size=(steps, games), dtype=np.int32)

    def step(states, batch):
        states, timestep = jax.vmap(env.step)(states, batch)
        return states, timestep.reward

    run = jax.jit(lambda states: jax.lax.scan(step, states, actions))
    return Player(lambda: jax.block_until_ready(run(states)), games * steps)
