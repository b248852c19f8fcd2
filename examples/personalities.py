"""Two new personalities: ghosthouse play --ghosts examples/personalities.py

Blinky and Inky are not mentioned, so they stay as they are in the arcade.
"""

import ghosthouse as gh


def pinky(game: gh.Game, ghost: gh.Ghost) -> gh.Tile | None:
    """He aims at the dot that Pac-Man will want next, but goes to his corner as usual."""
    return game.nearest_dot() if ghost.mode == "chase" else None


class Clyde:
    """He patrols between places that he picks at random. A class can remember."""

    def __init__(self) -> None:
        self.goal: gh.Tile | None = None

    def __call__(self, game: gh.Game, ghost: gh.Ghost) -> gh.Tile:
        if self.goal is None or game.distance(ghost, self.goal) < 4:
            self.goal = game.rng.choice(game.tiles)
        return self.goal
