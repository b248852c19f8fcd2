"""The speed of Ants on the contest's maps, beside the same rules in plain Python.

Run it with `benchmarks/run ants_speed FOLDER`, where the folder holds the two maps named below.
"""

import random
import statistics
import sys
import time
from itertools import product
from pathlib import Path

import numpy as np
from figures import ROUNDS, repeated, report
from plain_ants import PlainAnts

from ghosthouse import ants
from ghosthouse.ants.bots.catalogue import load_bot
from ghosthouse.ants.maps.torus import UNREACHED, steps_from

DEMO_MAP, LARGEST_MAP = "maze_04p_01.map", "cell_maze_p08_04.map"
SCRIPT_TURNS, REPEATS = 20, 250
MARCHING_ANTS = 126
"""For each player. Some fall in the first battles, and about 350 move in an average turn."""
BOT_TURNS, BOT_ANTS = 200, 500


def crowded(text: str, counts: list[int], seed: int, spread: int) -> ants.Game:
    """Each player's ants are strewn over the `spread` times as many squares nearest its hill."""
    game, rng = ants.Game.from_map(text, seed, early_endings=False), random.Random(seed)
    position, taken = game.position(), {*game.food, *(hill[:2] for hill in game.hills)}
    position["ants"] = []
    for (row, col, owner), count in zip(game.hills, counts, strict=True):
        steps = steps_from((row, col), ~game.water)
        land = [tuple(square) for square in np.argwhere(steps != UNREACHED).tolist()]
        nearest = sorted(set(land) - taken, key=lambda square: (steps[square], square))
        chosen = rng.sample(nearest[: spread * count], count)
        position["ants"] += [(*square, owner) for square in chosen]
        taken.update(chosen)
    return ants.Game.from_position(position)


def marching_orders(view: ants.View, rng: random.Random) -> list[str]:
    """Every ant that can moves at random, to a square that no other will be on."""
    lines, taken = [], {*view.my_ants, *view.food}
    for ant in view.my_ants:
        for way in rng.sample("nesw", 4):
            if (square := view.ahead(ant, way)) not in taken and not view.water[square]:
                taken ^= {ant, square}
                lines.append(str(ants.Order(*ant, way)))
                break
    return lines


def measure_turns(text: str) -> None:
    start, rng = crowded(text, [MARCHING_ANTS] * 4, 0, 2), random.Random(0)
    game, script = start.copy(), []
    for _ in range(SCRIPT_TURNS):
        script.append([marching_orders(game.view(player), rng) for player in range(4)])
        game.step(script[-1])

    def turns_per_second(make, repeats: int) -> float:
        seconds = 0.0
        for _ in range(repeats):
            step, began = make().step, time.perf_counter()
            for orders in script:
                step(orders)
            seconds += time.perf_counter() - began
        return repeats * len(script) / seconds

    rounds = [
        (
            turns_per_second(start.copy, REPEATS),
            turns_per_second(lambda: PlainAnts(start.position()), 1),
        )
        for _ in range(ROUNDS)
    ]
    moving = statistics.fmean(sum(map(len, orders)) for orders in script)
    report(f"Turns/s, {moving:.0f} ants moving", [ours for ours, _ in rounds], "{:,.0f}")
    report("The same in plain Python", [plain for _, plain in rounds], "{:,.0f}")
    report("Times plain Python", [ours / plain for ours, plain in rounds], "{:,.0f}")


def setup_seconds(text: str) -> float:
    began = time.perf_counter()
    ants.Game.from_map(text)
    return time.perf_counter() - began


def measure_bot(bot: str, name: str, text: str) -> None:
    """It has 500 ants in every turn that is timed, and faces 500 shared among its like."""
    players, percentiles = ants.Game.from_map(text).players, []
    for seed in range(3):
        game = crowded(text, [BOT_ANTS, *[500 // (players - 1)] * (players - 1)], seed, 3)
        bots, times_ms = [load_bot(bot) for _ in range(players)], []
        for _ in range(BOT_TURNS):
            game = _reinforced(game, seed)
            views, began = [game.view(player) for player in range(players)], time.perf_counter()
            own = bots[0](views[0])
            times_ms.append(1000 * (time.perf_counter() - began))
            game.step([own, *(each(view) for each, view in zip(bots[1:], views[1:], strict=True))])
        percentiles.append(float(np.percentile(times_ms, 99)))
    report(f"`{bot}` on {name}, ms at the 99th percentile", percentiles, "{:.1f}")


def _reinforced(game: ants.Game, seed: int) -> ants.Game:
    view = game.view(0)
    if (missing := BOT_ANTS - len(view.my_ants)) <= 0:
        return game
    free = [
        square for square in map(tuple, np.argwhere(view.visible).tolist()) if view.is_free(square)
    ]
    position = game.position()
    position["ants"] += [(*square, 0) for square in random.Random(seed).sample(free, missing)]
    return ants.Game.from_position(position)


def main(folder: Path) -> None:
    maps = {name: (folder / name).read_text() for name in (DEMO_MAP, LARGEST_MAP)}
    print("| Figure | Median | Range |\n|---|---|---|")
    measure_turns(maps[DEMO_MAP])
    setups = repeated(lambda: setup_seconds(maps[LARGEST_MAP]))
    report("Setting up the largest map, s", setups, "{:.3f}")
    for bot, (name, text) in product(("memetix", "champion"), maps.items()):
        measure_bot(bot, name.removesuffix(".map"), text)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__))
