"""Other people's Pac-Men, each as a function that plays a batch of random steps."""

import ctypes
import os
import random
import subprocess
import tarfile
import tempfile
from collections.abc import Callable
from pathlib import Path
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


_PUFFER_DRIVER = """
void *new_games(int count) {
    PacmanEnv *games = calloc(count, sizeof(PacmanEnv));
    float *observations = calloc(count, OBSERVATIONS_COUNT * sizeof(float));
    float *rewards = calloc(count, sizeof(float));
    char *terminals = calloc(count, 1);
    for (int index = 0; index < count; index++) {
        games[index] = (PacmanEnv){
            .max_start_timeout = 49, .frightened_time = 35, .max_mode_changes = 6,
            .scatter_mode_length = 70, .chase_mode_length = 140,
            .observations = observations + index * OBSERVATIONS_COUNT,
            .rewards = rewards + index, .terminals = terminals + index};
        init(games + index);
        c_reset(games + index);
    }
    return games;
}

void step_games(PacmanEnv *games, int count, int *actions) {
    for (int index = 0; index < count; index++) {
        games[index].actions = actions + index;
        c_step(games + index);
    }
}
"""


def puffer_steps(package: Path, games: int = 1024, batches: int = 256) -> Player:
    """PufferLib's C Pac-Man with its usual settings, built from its source package without its
    drawing code. A step is a tile. It is spared its own Python wrapper."""
    with tarfile.open(package) as archive, tempfile.TemporaryDirectory() as folder:
        for member in archive:
            if "/ocean/pacman/" in member.name and member.name.endswith(".h"):
                Path(folder, Path(member.name).name).write_bytes(archive.extractfile(member).read())
        rules = Path(folder, "pacman.h").read_text().partition("typedef struct DirectionSprites")[0]
        source = rules.replace('#include "raylib.h"', "") + _PUFFER_DRIVER
        build = ["cc", "-O2", "-flto", "-shared", "-fPIC", "-x", "c", "-", "-o", "pacman.so"]
        subprocess.run(build, input=source, text=True, cwd=folder, check=True)
        library = ctypes.CDLL(str(Path(folder, "pacman.so")))
    library.new_games.restype = ctypes.c_void_p
    handle = ctypes.c_void_p(library.new_games(games))
    actions = np.random.default_rng(0).integers(4, size=(batches, games), dtype=np.int32)
    pointers = [batch.ctypes.data_as(ctypes.c_void_p) for batch in actions]

    def play() -> None:
        for pointer in pointers:
            library.step_games(handle, games, pointer)

    return Player(play, actions.size)
