"""Monte Carlo search, compiled: ghosthouse match --pacman examples/rollouts.py"""

import numba
import numpy as np

import ghosthouse as gh
from ghosthouse import kernels

ROLLOUTS, FRAMES_AHEAD, DEATH_COST = 30, 80, 2000


@numba.njit
def any_of(ways):
    """One of the directions in a mask."""
    while True:
        way = np.random.randint(4)
        if ways >> way & 1:
            return way


@numba.njit
def rollout(fork, move):
    """Wander, with a new direction on each tile but never back, and count the points."""
    tile, points = kernels.pacman_tile(fork), -kernels.score(fork)
    for frame in range(FRAMES_AHEAD):
        if kernels.step(fork, move) & gh.Event.DEATH:
            return -DEATH_COST + frame
        ways = kernels.legal_moves(fork)
        if kernels.pacman_tile(fork) != tile or not ways >> move & 1:
            tile, move = kernels.pacman_tile(fork), any_of(ways & ~(1 << (move ^ 2)) or ways)
    return points + kernels.score(fork)


@numba.njit
def best_outcome(game, move, seed):
    np.random.seed(seed)
    fork, best = kernels.copy(game), -DEATH_COST
    for _ in range(ROLLOUTS):
        kernels.copy_into(game, fork)
        best = max(best, rollout(fork, move))
    return best


def pacman(game: gh.Game) -> gh.Direction | None:
    handle, seed = kernels.of(game), game.rng.getrandbits(32)
    greedy = game.direction_to(game.nearest_dot())
    outcomes = {move: best_outcome(handle, move, seed) for move in game.legal_moves}
    if outcomes.get(greedy, -1) >= 0 and max(outcomes.values()) < outcomes[greedy] + 100:
        return greedy
    return max(outcomes, key=outcomes.get, default=None)
