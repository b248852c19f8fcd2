"""A Pac-Man in two lines: ghosthouse match --pacman examples/greedy.py"""

import ghosthouse as gh


def pacman(game: gh.Game) -> gh.Direction | None:
    return game.direction_to(game.nearest_dot())
