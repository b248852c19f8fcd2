"""Setting up an act's position in the arcade's maze."""

from ghosthouse.arcade.agenda import call_everyone
from ghosthouse.arcade.house import set_out
from ghosthouse.arcade.state import ABSENT
from ghosthouse.core.geometry import STEPS, Direction, Pixel, Tile
from ghosthouse.core.ghosts import GHOST_NAMES
from ghosthouse.game.arcade import Arcade
from ghosthouse.lessons.syllabus import Act, Place
from ghosthouse.maze.dots import take_dot


def staged(act: Act) -> Arcade:
    game = Arcade(act.level, overflow_bug=act.overflow_bug, extra_life=None)
    state = game._state
    if act.pacman:
        (state.pacman.x, state.pacman.y), state.pacman.facing = _stance(act.pacman)
    for index, name in enumerate(GHOST_NAMES):
        ghost, place = state.ghosts[index], act.ghosts.get(name)
        if place is None:
            ghost.activity = ABSENT
        elif place != "home":
            (ghost.x, ghost.y), facing = _stance(place)
            set_out(ghost, facing)
            ghost.next_col, ghost.next_row = place.col, place.row
            ghost.has_stepped_out = True
    _leave_dots(game, act.dots)
    state.wave, state.wave_frames, state.idle_frames = act.wave, act.wave_frames, act.idle_frames
    state.uses_global_counter = act.global_dots is not None
    state.global_dot_counter, state.is_invincible = act.global_dots or 0, act.invincible
    call_everyone(state.agenda)
    return game


def _stance(place: Place) -> tuple[Pixel, Direction]:
    col, row, facing, pixels = place
    direction, (x, y) = Direction[facing.upper()], Tile(col, row).centre
    dx, dy = STEPS[direction]
    return Pixel(x - dx * pixels, y - dy * pixels), direction


def _leave_dots(game: Arcade, count: int) -> None:
    state, plan = game._state, game._plan
    steps = plan.grid.distances_from([game.pacman.tile])
    kept = set(sorted(game.dots, key=steps.__getitem__)[:count])
    for dot, tile in enumerate(plan.dot_tiles):
        if tile not in kept:
            take_dot(state, dot)
    state.dots_eaten = state.dots_seen = state.dots_eaten if count else 0
    state.fruits_shown = 2
