"""The environments' speed beside their peers', measured turn about in one run.

Run it with `benchmarks/run env_speed [pufferlib-3.0.0.tar.gz]`.
Rates are per second of processor time, on one core.
"""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import gymnasium as gym
import peers
from figures import ROUNDS, report
from peers import Player, vector_steps

import ghosthouse.envs  # noqa: F401
from ghosthouse.match.bench import seconds_per_call

ENV = "ghosthouse/PacMan-v0"
ROUND_SECONDS = 0.4
THREADED_GAMES = 16_384
THREADED_ROUNDS = 81  # Wall time is noisier than processor time.

MEMORY = f"""
import sys, gymnasium, psutil, ghosthouse.envs
def play(count):
    envs = gymnasium.make_vec({ENV!r}, count, copy=False)
    envs.reset(seed=0)
    envs.step([0] * count)
    return envs, psutil.Process().memory_info().rss
(_, before), (_, after) = play(1), play(int(sys.argv[1]))
print((after - before) / int(sys.argv[1]))
"""


def batch(games: int = 1024, batches: int = 256, name: str = ENV, **keywords) -> Player:
    return vector_steps(gym.make_vec(name, games, copy=False, **keywords), batches)


def single(name: str = ENV) -> Player:
    env = gym.make(name)
    env.reset(seed=0)
    actions = [env.action_space.sample() for _ in range(5000)]

    def play() -> None:
        for action in actions:
            if env.step(action)[2]:
                env.reset()

    return Player(play, len(actions))


def compare_on_one_core() -> None:
    players = {
        "ALE, frames/s": peers.ale_frames(),
        "ALE's vector environment, steps/s": peers.ale_pictures(),
        "Jumanji, 256 games, steps/s": peers.jumanji_steps(),
        "`features`, `frameskip=8`, steps/s": batch(frameskip=8),
        "`grayscale`, steps/s": batch(batches=32, obs_type="grayscale"),
        "`grid`, steps/s": batch(batches=32, obs_type="grid"),
        "`Versus-v0`, steps/s": batch(batches=64, name="ghosthouse/Versus-v0"),
        "One game through `gym.make`, steps/s": single(),
    }
    ale, ale_vector, jumanji, features, grayscale, *_ = players
    ratios = {
        "`features`, times ALE's frames": (features, ale),
        "`features`, times Jumanji": (features, jumanji),
        "`grayscale`, times ALE's vector environment": (grayscale, ale_vector),
    }
    if len(sys.argv) > 1:
        puffer = "PufferLib, 1,024 games, steps/s"
        players[puffer] = peers.puffer_steps(Path(sys.argv[1]))
        ratios["`features`, times PufferLib"] = (features, puffer)
    rates = {label: [] for label in players}
    for _ in range(ROUNDS):
        for label, (play, steps) in players.items():
            rates[label].append(steps / seconds_per_call(play, ROUND_SECONDS))
    for label, values in rates.items():
        report(label, values, "{:,.0f}")
    for label, (ours, theirs) in ratios.items():
        report(label, [a / b for a, b in zip(rates[ours], rates[theirs], strict=True)], "{:.2f}")


def compare_threads() -> None:
    """The baseline is two threads that never meet, with half of the games each."""

    def wall_seconds(*players: Player) -> float:
        began = time.perf_counter()
        with ThreadPoolExecutor(len(players)) as pool:
            list(pool.map(lambda player: player.play(), players))
        return time.perf_counter() - began

    for games in (1024, THREADED_GAMES):
        steps = 2**18 // games
        one, two = (batch(games, steps, frameskip=8, num_threads=n) for n in (1, 2))
        halves = [batch(games // 2, steps, frameskip=8) for _ in range(2)]
        rounds = [
            (wall_seconds(one), wall_seconds(two), wall_seconds(*halves))
            for _ in range(THREADED_ROUNDS)
        ]
        report(f"Two threads over one, {games:,} games", [a / b for a, b, _ in rounds], "{:.2f}")
        report("The same for two separate halves", [a / c for a, _, c in rounds], "{:.2f}")


def main() -> None:
    print("| Figure | Median | Range |\n|---|---|---|")
    compare_threads()
    for games in (1000, 10_000, 100_000):
        size = subprocess.check_output([sys.executable, "-c", MEMORY, str(games)])
        print(f"| Bytes a game, of {games:,} | {float(size):,.0f} | |")
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    compare_on_one_core()


if __name__ == "__main__":
    main()
