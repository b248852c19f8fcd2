"""A Pac-Man who asks who would get there first: ghosthouse match --pacman examples/careful.py"""

import ghosthouse as gh


def pacman(game: gh.Game) -> gh.Direction | None:
    hunters = [ghost for ghost in game.ghosts if ghost.dangerous]

    def lead(tile: gh.Tile) -> float:
        """How many tiles ahead of the first ghost he would be."""
        steps = [game.distance(ghost, tile, facing=ghost.facing) for ghost in hunters]
        return min(steps, default=99) - game.distance(game.pacman, tile)

    prey = game.nearest(ghost for ghost in game.ghosts if ghost.mode == "frightened")
    goal = prey.tile if prey else game.nearest_dot()
    if goal is None or lead(goal) < 4:
        goal = max(game.junctions + game.energizers, key=lead, default=None)
    return game.direction_to(goal)
