"""Collisions: when Pac-Man and a ghost meet, and what comes of it."""

from ghosthouse.base.geometry import TILE_PIXELS
from ghosthouse.jit import kernel
from ghosthouse.maze.steps import tile_of
from ghosthouse.rules.arcade.state import EYES, HUNTING, Ghost, PacMan, State, award
from ghosthouse.rules.common import BLINKY, CLYDE, GHOST_POINTS
from ghosthouse.rules.common.events import GHOST_EATEN

FREEZE_HALF_STEPS = 120  # The hit included. The arcade's lasts 55 to 60 frames.
REACH_PIXELS = 3
BOX_PIXELS = 6
CLEAR_PIXELS = max(TILE_PIXELS, REACH_PIXELS + 1, BOX_PIXELS)
"""A ghost that is this far from Pac-Man along either axis can't hit him."""
NOBODY = -1


@kernel
def is_frozen(state: State) -> bool:
    """Whether play stands still because a ghost has just been eaten."""
    return state.freeze_half_steps > 0


@kernel
def shares_tile(pacman: PacMan, ghost: Ghost) -> bool:
    """Whether two are on one tile. A ghost counts as in the house until its first step outside."""
    is_same_tile = tile_of(ghost.x) == tile_of(pacman.x) and tile_of(ghost.y) == tile_of(pacman.y)
    return is_same_tile and ghost.has_stepped_out


@kernel
def is_within_reach(pacman: PacMan, ghost: Ghost) -> bool:
    """Whether a ghost is close enough for the extra test that fright adds.

    The arcade's sums are unsigned, so the reach extends only downwards and to the left.
    """
    return 0 <= ghost.y - pacman.y <= REACH_PIXELS and 0 <= pacman.x - ghost.x <= REACH_PIXELS


@kernel
def boxes_overlap(pacman: PacMan, ghost: Ghost) -> bool:
    return max(abs(ghost.x - pacman.x), abs(ghost.y - pacman.y)) < BOX_PIXELS


@kernel
def touches(state: State, ghost: Ghost) -> bool:
    """Whether a ghost touches Pac-Man. Endless goes by boxes, which nobody can pass through."""
    if state.is_endless:
        return boxes_overlap(state.pacman, ghost)
    return shares_tile(state.pacman, ghost)


@kernel
def ghost_hit(state: State) -> int:
    """Find the ghost that Pac-Man hits, or NOBODY. The first counts, from Clyde back to Blinky."""
    for index in range(CLYDE, BLINKY - 1, -1):
        ghost = state.ghosts[index]
        if ghost.activity == HUNTING and touches(state, ghost):
            return index
    if state.fright_half_steps > 0:
        for index in range(CLYDE, BLINKY - 1, -1):
            ghost = state.ghosts[index]
            if ghost.activity == HUNTING and is_within_reach(state.pacman, ghost):
                return index
    return NOBODY


@kernel
def eat_ghost(state: State, index: int) -> None:
    """Turn a ghost into eyes, score it, and start the freeze."""
    ghost = state.ghosts[index]
    ghost.activity = EYES
    ghost.choices = 0
    state.ghosts_eaten = min(state.ghosts_eaten + 1, len(GHOST_POINTS))
    state.last_eaten = index
    state.freeze_half_steps = FREEZE_HALF_STEPS - 1
    award(state, GHOST_EATEN, GHOST_POINTS[state.ghosts_eaten - 1])


@kernel
def collide(state: State) -> bool:
    """Eat a blue ghost that is hit, or be caught by any other. Say whether there was a hit."""
    index = ghost_hit(state)
    if index == NOBODY or (state.is_invincible and not state.ghosts[index].is_blue):
        return False
    if state.ghosts[index].is_blue:
        eat_ghost(state, index)
    else:
        state.is_caught = True
    return True
