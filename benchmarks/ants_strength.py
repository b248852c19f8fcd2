"""How well Memetix plays, and what its three refinements are worth.

Run it with `benchmarks/run ants_strength FOLDER [BOT...]`. It plays on the folder's two-player
maps, each seed from both seats, against the usual opponents or else those that are named.
"""

import statistics
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from ghosthouse import ants
from ghosthouse.ants.maps.map import load_map
from ghosthouse.match.series import core_count

GAMES = 100
SAMPLES = ("hunter", "greedy", "lefty")
ABLATIONS = ("memetix:mud=off", "memetix:trades=off", "memetix:pushing=off")
T_95 = 2.01
"""Student's t for the 50 pairs."""


class Watched(ants.Memetix):
    """Counts the times that it sends two ants to one square."""

    collisions = 0

    def __call__(self, view: ants.View) -> list[ants.Order]:
        orders = super().__call__(view)
        moves = {(row, col): view.ahead((row, col), way) for row, col, way in orders}
        self.collisions += len(view.my_ants) - len({moves.get(ant, ant) for ant in view.my_ants})
        return orders


def play(maps: list[Path], opponent: str, number: int) -> tuple[float, int, int]:
    """Memetix's points, from 1 for a win to 0, its collisions and its rejected orders."""
    (seed, seat), bot = divmod(number, 2), Watched()
    bots = (opponent, bot) if seat else (bot, opponent)
    result = ants.play(*bots, map=maps[seed % len(maps)], seed=seed)
    assert result.faults == [None, None]
    lead = result.score[seat] - result.score[1 - seat]
    return 0.5 if lead == 0 else float(lead > 0), bot.collisions, result.rejected[seat]


def main(folder: Path, opponents: list[str]) -> None:
    maps = [path for path in sorted(folder.glob("*.map")) if load_map(path).players == 2]
    print(f"On {', '.join(path.stem for path in maps)}\n")
    print(
        "| Against | Won | Drawn | Lost | Points, % | Collisions | Rejected |\n" + "|---" * 7 + "|"
    )
    with ProcessPoolExecutor(core_count()) as pool:
        for opponent in opponents:
            games = pool.map(partial(play, maps, opponent), range(GAMES))
            points, collisions, rejected = zip(*games, strict=True)
            pairs = [50 * sum(pair) for pair in zip(points[::2], points[1::2], strict=True)]
            margin = T_95 * statistics.stdev(pairs) / len(pairs) ** 0.5
            tally = " | ".join(str(Counter(points)[outcome]) for outcome in (1, 0.5, 0))
            share = f"{statistics.fmean(pairs):.0f} ± {margin:.0f}"
            faults = f"{sum(collisions)} | {sum(rejected)}"
            print(f"| `{opponent}` | {tally} | {share} | {faults} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2:] or [*SAMPLES, *ABLATIONS])
