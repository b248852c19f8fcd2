"""Pac-Man meeting a ghost."""

from ghosthouse.jit import kernel
from ghosthouse.maze.steps import tile_of
from ghosthouse.rules.arcade.state import EYES, HUNTING, Ghost, PacMan, State, award
from ghosthouse.rules.common import BLINKY, CLYDE, GHOST_POINTS
from ghosthouse.rules.common.events import GHOST_EATEN

FREEZE_HALF_STEPS = 120  # The hit included. The arcade's lasts 55 to 60 frames.
REACH_PIXELS = 3
BOX_PIXELS = 6
NOBODY = -1


@kernel
def shares_tile(pacman: PacMan, ghost: Ghost) -> bool:
    """A ghost counts as in the house until its first step outside."""
    return tile_of((ghost.x ^ pacman.x) | (ghost.y ^ pacman.y)) == 0 and ghost.has_stepped_out


@kernel
def is_within_reach(pacman: PacMan, ghost: Ghost) -> bool:
    """The arcade's sums are unsigned, so the reach extends only downwards and to the left."""
    return 0 <= ghost.y - pacman.y <= REACH_PIXELS and 0 <= pacman.x - ghost.x <= REACH_PIXELS


@kernel
def boxes_overlap(pacman: PacMan, ghost: Ghost) -> bool:
    return max(abs(ghost.x - pacman.x), abs(ghost.y - pacman.y)) < BOX_PIXELS


@kernel
def touches(state: State, ghost: Ghost) -> bool:
    """Endless goes by boxes, which nobody can pass through."""
    return (
        boxes_overlap(state.pacman, ghost) if state.is_endless else shares_tile(state.pacman, ghost)
    )


@kernel
def ghost_hit(state: State) -> int:
    """Only the first hit counts, from Clyde back to Blinky. Fright adds a test by pixels."""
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
    ghost = state.ghosts[index]
    ghost.activity = EYES
    ghost.choices = 0
    state.ghosts_eaten = min(state.ghosts_eaten + 1, len(GHOST_POINTS))
    state.last_eaten = index
    state.freeze_half_steps = FREEZE_HALF_STEPS - 1
    award(state, GHOST_EATEN, GHOST_POINTS[state.ghosts_eaten - 1])


@kernel
def collide(state: State) -> bool:
    """A blue ghost is eaten and any other kills. The result says whether there was a hit."""
    index = ghost_hit(state)
    if index == NOBODY or (state.is_invincible and not state.ghosts[index].is_blue):
        return False
    if state.ghosts[index].is_blue:
        eat_ghost(state, index)
    else:
        state.is_caught = True
    return True
