"""One frame of the arcade game. The order of its phases is part of the rules."""

from ghosthouse.jit import Array, kernel
from ghosthouse.rules.arcade import agenda, ghosts, house
from ghosthouse.rules.arcade.collisions import collide, is_frozen
from ghosthouse.rules.arcade.decisions import make_queued_decisions
from ghosthouse.rules.arcade.eyes import move_eyes
from ghosthouse.rules.arcade.fright import count_fright_down, flash
from ghosthouse.rules.arcade.fruit import run_fruit_timers
from ghosthouse.rules.arcade.house import move_in_house, run_idle_timer
from ghosthouse.rules.arcade.levels import Level, difficulty
from ghosthouse.rules.arcade.lives import is_cleared, is_over, lose_life, start_next_level
from ghosthouse.rules.arcade.maze import ArcadeMaze, maze_for
from ghosthouse.rules.arcade.pacman import move_pacman
from ghosthouse.rules.arcade.speed import HALF_STEPS_PER_FRAME
from ghosthouse.rules.arcade.state import State
from ghosthouse.rules.arcade.waves import run_wave_timer
from ghosthouse.rules.common.events import DOT


@kernel
def play_frame(state: State, maze: ArcadeMaze, level: Level, stick: int) -> None:
    """Play one frame: two half-steps, then the timers, then the ghosts' decisions."""
    state.frame += 1
    for _ in range(HALF_STEPS_PER_FRAME):
        play_half_step(state, maze, stick)
    run_idle_timer(state, level)
    if not is_frozen(state):
        move_in_house(state, maze)
        flash(state)
    run_wave_timer(state, level)
    run_fruit_timers(state, maze)
    make_queued_decisions(state, maze)


@kernel
def play_half_step(state: State, maze: ArcadeMaze, stick: int) -> None:
    """Move everyone by up to a pixel.

    Nothing is tested between Pac-Man's move and the ghosts', so two can swap tiles unharmed.
    """
    if move_eyes_and_collide(state, maze):
        return
    move_pacman(state, maze, stick)
    agenda.notice_changes(state)  # Not a rule: it only lets the agenda skip idle ones.
    update_elroy(state, maze)
    move_hunters(state, maze)
    count_fright_down(state)
    release_by_dots(state, maze)


@agenda.only_near_ghosts
@kernel
def move_eyes_and_collide(state: State, maze: ArcadeMaze) -> bool:
    """Play the first three phases of a half-step. Say whether a freeze or a hit ends it there."""
    if state.is_caught:
        return True
    move_eyes(state, maze)
    if is_frozen(state):
        state.freeze_half_steps -= 1
        return True
    return collide(state)


move_hunters = agenda.only_at_centres(ghosts.move_hunter)
update_elroy = agenda.only_after_changes(ghosts.update_elroy, slot=0)
release_by_dots = agenda.only_after_changes(house.release_by_dots, slot=1)


@kernel
def play_until_event(state: State, maze: ArcadeMaze, stick: int, frames: int) -> None:
    """Play some frames, or up to the first with an event. A caught Pac-Man stays where he is."""
    level = difficulty(state)
    for _ in range(frames):
        play_frame(state, maze, level, stick)
        if state.events | state.is_caught:
            break
    agenda.catch_up(state)


@kernel
def play_frames(state: State, mazes: Array[ArcadeMaze], stick: int, frames: int) -> int:
    """Play as `play_until_event` does, with deaths and new levels, and return the events.

    A cleared board gives way on the frame after the last dot, even if Pac-Man was caught since.
    """
    if is_over(state):
        return 0
    maze = maze_for(mazes, state.level)
    if is_cleared(state, maze):
        state.frame += 1
        start_next_level(state, mazes)
    else:
        play_until_event(state, maze, stick, frames)
        if state.is_caught and not is_cleared(state, maze):
            lose_life(state, maze)
    events, state.events, state.is_caught = state.events, 0, False
    if events & ~DOT:
        agenda.cancel(state)
    return events
