"""How well Ants bots play. Each seed and map is played once from every seat.

benchmarks/run ants_strength FOLDER memetix "exec:COMMAND"
benchmarks/run ants_strength FOLDER hunter --bot memetix --bot memetix:mud=off
benchmarks/run ants_strength FOLDER "exec:COMMAND" memetix memetix --together
"""

import statistics
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections import Counter
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from ants_maps import Deck, add_map_arguments, kind_of
from scipy.stats import sem, t

from ghosthouse import GhosthouseError, ants
from ghosthouse.ants.bots.catalogue import find_entrant
from ghosthouse.match.series import core_count

TURN_MS, LOAD_MS = 5000, 30_000


class Outcome(NamedTuple):
    """One game. The lists are in the order in which the bots were given, whatever their seats."""

    kind: str
    ranks: list[float]
    """From 1. Players that tie share their places."""
    ant_shares: list[float]
    """Of the ants that are alive at the end."""

    @property
    def points(self) -> float:
        """For the first of two players: 1 for a win, and a half for a draw."""
        return 2 - self.ranks[0]


def play(bots: list[str], deck: Deck, turns: int, number: int) -> Outcome:
    seed, first_seat = divmod(number, len(bots))
    seats = [(first_seat + place) % len(bots) for place in range(len(bots))]
    seated, path = [bots[seats.index(seat)] for seat in range(len(bots))], deck.deal(seed)
    result = ants.play(*seated, map=path, seed=seed, turns=turns, turn_ms=TURN_MS, load_ms=LOAD_MS)
    if any(result.faults):  # A win by the opponent's crash would measure nothing.
        raise GhosthouseError(f"Game {number} on {path.name} had faults: {result.faults}")
    alive = Counter(owner for _, _, owner in result.game.ants)
    ranks = [rank + (1 + result.rank.count(rank)) / 2 for rank in result.rank]
    news = [(result.score[seat], alive[seat], round(result.think_ms[seat])) for seat in seats]
    print(path.stem, f"turn {result.turns}, (score, ants, ms):", *news, file=sys.stderr)
    shares = [alive[seat] / max(1, alive.total()) for seat in seats]
    return Outcome(kind_of(path), [ranks[seat] for seat in seats], shares)


def series(pool: Executor, options: Namespace, bots: list[str]) -> list[Outcome]:
    for bot in bots:
        find_entrant(bot)  # Compiled once, here.
    games = options.games - options.games % len(bots)
    if games < 2 * len(bots):
        raise GhosthouseError(f"A margin of error needs at least {2 * len(bots)} games.")
    return [*pool.map(partial(play, bots, Deck(options, len(bots)), options.turns), range(games))]


def with_margin(values: list[float], players: int, form: str) -> str:
    """The mean and its 95% interval. The games of one seed count as one observation."""
    means = [statistics.fmean(values[at : at + players]) for at in range(0, len(values), players)]
    margin = t.ppf(0.975, len(means) - 1) * sem(means)
    return f"{statistics.fmean(means):{form}} ± {margin:{form}}"


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def report_duels(pool: Executor, options: Namespace) -> None:
    print_row("Bot", "Against", "Won", "Drawn", "Lost", "Points", "Share of ants", "Points by kind")
    print("|---" * 8 + "|")
    for bot in options.bot:
        for opponent in options.opponents:
            games = series(pool, options, [bot, opponent])
            points = [game.points for game in games]
            by_kind = [
                f"{kind} {statistics.fmean(g.points for g in games if g.kind == kind):.0%}"
                for kind in sorted({game.kind for game in games})
            ]
            print_row(
                f"`{bot}`",
                f"`{opponent}`",
                *(points.count(outcome) for outcome in (1, 0.5, 0)),
                with_margin(points, 2, ".0%"),
                with_margin([game.ant_shares[0] for game in games], 2, ".0%"),
                ", ".join(by_kind),
            )


def report_together(pool: Executor, options: Namespace) -> None:
    print_row("Bot", "Mean rank", "Share of ants")
    print("|---" * 3 + "|")
    for bots in ([bot, *options.opponents] for bot in options.bot):
        games = series(pool, options, bots)
        for place, bot in enumerate(bots):
            ranks = with_margin([game.ranks[place] for game in games], len(bots), ".2f")
            shares = with_margin([game.ant_shares[place] for game in games], len(bots), ".0%")
            print_row(f"`{bot}`", ranks, shares)


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    add_map_arguments(parser)
    parser.add_argument("opponents", nargs="+", help="each is played in turn")
    parser.add_argument("--together", action="store_true", help="play them all in each game")
    parser.add_argument("--bot", action="append", help="a bot to measure (default: champion)")
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--turns", type=int, default=1000)
    parser.add_argument("--workers", type=int, default=core_count(), help="games at a time")
    options = parser.parse_args()
    options.bot = options.bot or ["champion"]
    with ProcessPoolExecutor(options.workers) as pool:
        try:
            (report_together if options.together else report_duels)(pool, options)
        except GhosthouseError as error:
            pool.shutdown(cancel_futures=True)
            sys.exit(str(error))


if __name__ == "__main__":
    main()
