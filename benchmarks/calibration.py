"""What the contest's sample bots scored on its Java framework: mean/standard deviation."""

from typing import NamedTuple

_TEAMS = ("random", "aggressive", "legacy", "legacy2", "starter")
_TABLES = {
    # Framework 2.1.2, 1,000 games each
    ("versus", 1000): """
        random         308/486      88/31      85/30     103/34     89/31
        random-nonrev  1760/805     1348/861   1447/777  -          1128/515
        nearest-pill   5128/2743    4201/1090  4156/609  1854/623   -
        starter        33256/13446  5448/2047  -         3440/1455  3078/1383
    """,
    # Framework 6.2, 500 games each
    ("versus-2012", 500): """
        random         524/215      194/71     195/108   215/73     192/68
        random-nonrev  1814/690     1593/1090  1522/802  -          1170/592
        nearest-pill   4439/2642    2648/977   3568/715  1949/598   -
        starter        31616/15420  5723/1569  -         4232/1308  3932/1647
    """,
}


class Cell(NamedTuple):
    rules: str
    games: int
    pacman: str
    ghosts: str
    mean_score: int
    sd_score: int

    def tolerance(self, our_games: int) -> float:
        """Three standard errors of the difference between two means."""
        return float(3 * self.sd_score * (1 / self.games + 1 / our_games) ** 0.5)


CALIBRATION = [
    Cell(rules, games, pacman, ghosts, *map(int, text.split("/")))
    for (rules, games), table in _TABLES.items()
    for pacman, *texts in map(str.split, table.strip().splitlines())
    for ghosts, text in zip(_TEAMS, texts, strict=True)
    if text != "-"
]
