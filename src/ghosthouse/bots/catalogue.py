"""The built-in bots by name. Importing this compiles nothing."""

from enum import StrEnum
from typing import NamedTuple


class Side(StrEnum):
    """Each is also what a bot for that side is called in its file."""

    PACMAN = "pacman"
    GHOSTS = "ghosts"

    @property
    def noun(self) -> str:
        return "Pac-Man bot" if self == Side.PACMAN else "ghost team"


class Listing(NamedTuple):
    kernel: str
    """Its module in this package, and its name there."""
    summary: str
    arcade_kernel: str | None = None
    """Another, if it has one for the arcade's rules."""


ARCADE_TEAM, ENDLESS_TEAM, CHAMPION = "arcade", "astar", "champion"

# fmt: off
CATALOGUE = {
    Side.PACMAN: {
        "random": Listing("sample_pacmen.random", "any move, at every tick"),
        "random-nonrev": Listing("sample_pacmen.random_nonrev", "any move but back"),
        "nearest-pill": Listing("sample_pacmen.nearest_pill", "the nearest dot, come what may"),
        "starter": Listing("sample_pacmen.starter", "flees ghosts, hunts blue ones, eats dots"),
        "spooks": Listing("spooks_pacman.spooks", "only runs to the safest place"),
        "phantom-menace": Listing("phantom_menace.pacman", "eats while he has a refuge"),
        "gravity": Listing("gravity.gravity", "falls towards whatever pulls hardest"),
        CHAMPION: Listing(
            "champion.pacman.pacman", "searches ahead for the most points", "champion.arcade.pacman"
        ),
    },
    Side.GHOSTS: {
        ARCADE_TEAM: Listing("arcade_team.arcade", "the four personalities of 1980"),
        "random": Listing("sample_teams.random", "any turn"),
        "aggressive": Listing("sample_teams.aggressive", "straight at him, even when blue"),
        "legacy": Listing("sample_teams.legacy", "three ways of chasing, and a wanderer"),
        "legacy2": Listing("sample_teams.legacy2", "chase, spread out, and shun energizers"),
        "starter": Listing("sample_teams.starter", "chase, and flee when threatened"),
        ENDLESS_TEAM: Listing("astar.astar", "plan by A*, and prefer cleared corridors"),
        "spooks": Listing("spooks_team.spooks", "one chases, two cut off, one stands guard"),
        "phantom-menace": Listing("phantom_menace.ghosts", "a taxi firm that covers his ways out"),
        "memetix": Listing("memetix.ghosts", "leave him as little room as they can"),
        CHAMPION: Listing("champion.ghosts.ghosts", "search ahead for what pays him least"),
    },
}
# fmt: on
