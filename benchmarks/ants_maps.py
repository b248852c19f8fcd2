"""Dealing maps from a folder of the contest's, so that each kind is played equally often."""

import random
import re
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from pathlib import Path

from ghosthouse import GhosthouseError
from ghosthouse.ants.maps.map import load_map


def add_map_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="holds the maps, at any depth")
    parser.add_argument("--only", default="*.map", help="a pattern, such as '*_p0*[13579].map'")
    parser.add_argument("--least-squares", type=int, default=0, help="skip smaller maps")
    parser.add_argument("--most-squares", type=int, default=10**6, help="skip larger maps")


def kind_of(path: Path) -> str:
    """`cell_maze_p02_14.map` is a `cell_maze`."""
    return re.sub(r"_?p?\d.*", "", path.stem)


class Deck:
    """The chosen maps for one number of players."""

    def __init__(self, options: Namespace, players: int) -> None:
        kinds = defaultdict(list)
        for path in sorted(options.folder.rglob(options.only), key=lambda path: path.name):
            found = load_map(path)
            is_sized = options.least_squares <= found.water.size <= options.most_squares
            if found.players == players and is_sized:
                kinds[kind_of(path)].append(path)
        if not kinds:
            raise GhosthouseError(f"{options.folder} has no such map for {players} players.")
        self._piles = [random.Random(0).sample(pile, len(pile)) for pile in kinds.values()]

    def deal(self, number: int) -> Path:
        place, kind = divmod(number, len(self._piles))
        return self._piles[kind][place % len(self._piles[kind])]
