def pacman(game):
    return game.direction_to(game.nearest_dot())
