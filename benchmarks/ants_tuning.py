"""Tune the Ants champion's numbers by self-play, and print the new values for its `Tuning`.

Each game nudges every number up or down at random, and plays that version against the opposite
one. The numbers then move a little towards the winner's. The method is known as SPSA.

benchmarks/run ants_tuning FOLDER --only '*_p0*[02468].map' --most-squares 12000
"""

import random
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import exp

import numpy as np
from ants_maps import Deck, add_map_arguments
from numpy.typing import NDArray

from ghosthouse import ants
from ghosthouse.ants.bots.champion.tuning import tuning_with
from ghosthouse.match.series import core_count

FIXED = {"uses_symmetry", "learning_rate", "squad_rounds", "raze_gain", "front_worth"}
"""Switches, units, and the learning rate, which is better judged by the forecast's errors."""
START = {name: value for name, value in tuning_with({}).items() if name not in FIXED}

USUAL_NUDGE = 0.45
NUDGES = {"ant_worth": 0.2, "crowded_ant_worth": 0.2, "escape_steps": 0.2}
"""As the logarithm of a factor."""
SHIFTS = {"press_surplus": 1.0, "lead_discount": 0.25}
"""For numbers that may pass through 0, the nudge is added."""

FIRST_RATE, LAST_RATE = 0.03, 0.012
GAMES_PER_WORKER = 6
"""Between updates."""
FOUR_PLAYER_SHARE, TURNS = 0.2, (300, 400, 500)

Nudges = NDArray[np.float64]


def numbers_at(nudges: Nudges) -> dict[str, float]:
    return {
        name: start + SHIFTS[name] * nudge
        if name in SHIFTS
        else start * exp(NUDGES.get(name, USUAL_NUDGE) * nudge)
        for (name, start), nudge in zip(START.items(), nudges.tolist(), strict=True)
    }


def champion_at(nudges: Nudges) -> ants.Champion:
    bot = ants.Champion()
    bot._tuning |= numbers_at(nudges)
    return bot


def trial(decks: dict[int, Deck], centre: Nudges, seed: int) -> Nudges:
    """Play one game, and return the way in which it says that the numbers should move."""
    rng, players = random.Random(seed), 2
    way = np.array([rng.choice((-1.0, 1.0)) for _ in START])
    if rng.random() < FOUR_PLAYER_SHARE:
        players = 4
    bots: list[ants.Champion | str] = ["memetix"] * players
    up, down = rng.sample(range(players), 2)
    bots[up], bots[down] = champion_at(centre + way), champion_at(centre - way)
    result = ants.play(*bots, map=decks[players].deal(seed), seed=seed, turns=rng.choice(TURNS))
    if any(result.faults):
        raise RuntimeError(f"Game {seed} had faults: {result.faults}")
    # The score says little of a short game, so the ants that are left count as much.
    alive = Counter(owner for _, _, owner in result.game.ants)
    lead = 2 * (alive[up] - alive[down]) / max(1, alive[up] + alive[down])
    return way * (np.sign(result.score[up] - result.score[down]) + np.clip(lead, -1, 1)) / 2


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    add_map_arguments(parser)
    parser.add_argument("--games", type=int, default=1500)
    options = parser.parse_args()
    decks = {players: Deck(options, players) for players in (2, 4)}
    ants.Champion(), ants.Memetix()  # Compiled once, here.
    path, batch = [np.zeros(len(START))], GAMES_PER_WORKER * core_count()
    with ProcessPoolExecutor(core_count()) as pool:
        for first in range(0, options.games, batch):
            rate = np.interp(first, (0, options.games), (FIRST_RATE, LAST_RATE))
            ways = pool.map(partial(trial, decks, path[-1]), range(first, first + batch))
            path.append(path[-1] + rate * sum(ways))
    settled = np.mean(path[-len(path) // 5 :], axis=0)
    for name, value in numbers_at(settled).items():
        print(f"{name}: Real = {value:.3g}  # Was {START[name]}.")


if __name__ == "__main__":
    main()
