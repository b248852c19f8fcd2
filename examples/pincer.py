"""A ghost team that comes from both sides: ghosthouse match --ghosts examples/pincer.py"""

import ghosthouse as gh


def ghosts(game: gh.Game) -> list[gh.Direction | None]:
    pacman = game.pacman
    chaser = game.nearest(game.ghosts)
    ahead = min(
        game.junctions,
        key=lambda tile: abs(game.distance(pacman, tile, facing=pacman.facing) - 6),
        default=None,
    )

    def order(ghost: gh.Ghost) -> gh.Direction | None:
        if ghost.blue:
            return ghost.direction_from(pacman)
        is_chasing = ghost == chaser or game.distance(ghost, pacman) < 6
        return ghost.direction_to(pacman if is_chasing else ahead)

    return [order(ghost) for ghost in game.ghosts]
