"""A Pac-Man who tries each move on copies: ghosthouse match --pacman examples/search.py"""

import ghosthouse as gh

FRAMES_AHEAD = 40


def outlook(game: gh.Game, move: gh.Direction) -> float:
    """Make a move, keep going, and suppose that the ghosts give chase."""
    fork = game.copy()
    for frame in range(FRAMES_AHEAD):
        orders = [ghost.direction_to(fork.pacman) for ghost in fork.ghosts]
        if gh.Event.DEATH in fork.step(move, orders):
            return frame - 1000
        if move not in fork.legal_moves:
            onward = [way for way in fork.legal_moves if way != move.opposite]
            move = onward[0] if onward else move.opposite
    return 0


def pacman(game: gh.Game) -> gh.Direction | None:
    greedy = game.direction_to(game.nearest_dot())
    if greedy and outlook(game, greedy) == 0:
        return greedy
    return max(game.legal_moves, key=lambda move: outlook(game, move), default=None)
