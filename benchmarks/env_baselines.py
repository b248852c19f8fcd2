"""What the built-in bots score in the environments, when asked once a step as an agent is.

Run it with `benchmarks/run env_baselines`.
"""

import statistics

import gymnasium as gym

import ghosthouse.envs  # noqa: F401
from ghosthouse.bots.built_in import BuiltIn
from ghosthouse.bots.catalogue import Side

EPISODES = 50
PACMEN = ("nearest-pill", "starter", "phantom-menace", "gravity")
TEAMS = ("random", "arcade", "legacy2", "memetix")
SETTINGS = ({"frameskip": 1}, {"frameskip": 4, "repeat_action_probability": 0.25})


def episode_return(env: gym.Env, side: Side, name: str | None, seed: int) -> float:
    env.reset(seed=seed)
    env.action_space.seed(seed)
    player, total, is_done = name and BuiltIn(side, name).join(env.unwrapped.game), 0.0, False
    while not is_done:
        moves = player(env.unwrapped.game) if player else None
        action = (
            env.action_space.sample() if not moves else moves if side == Side.GHOSTS else moves[0]
        )
        _, reward, is_terminated, is_truncated, _ = env.step(action)
        total, is_done = total + reward, is_terminated or is_truncated
    return total


def main() -> None:
    print("| Environment | Player | `frameskip=1` | 4, sticky |\n|---|---|---|---|")
    for kind, side, names in (
        ("PacMan", Side.PACMAN, PACMEN),
        ("Versus", Side.PACMAN, PACMEN),
        ("Ghosts", Side.GHOSTS, TEAMS),
    ):
        for name in (None, *names):
            cells = []
            for keywords in SETTINGS if name is None or side == Side.PACMAN else SETTINGS[:1]:
                env = gym.make(f"ghosthouse/{kind}-v0", **keywords)
                returns = [episode_return(env, side, name, seed) for seed in range(EPISODES)]
                error = statistics.stdev(returns) / EPISODES**0.5
                cells.append(f"{statistics.fmean(returns):,.0f} ± {error:,.0f}")
            label = f"`{name}`" if name else "random actions"
            print(f"| `{kind}-v0` | {label} | {' | '.join([*cells, ''][:2])} |", flush=True)


if __name__ == "__main__":
    main()
