"""One frame of the game. The order of its phases is part of the rules."""

from ghosthouse.jit import Array, kernel
from ghosthouse.jit.rng import scramble
from ghosthouse.rules.arcade.agenda import (
    CONTACTS,
    LONGEST_WAIT_HALF_STEPS,
    book,
    first_ghost_called,
    is_any_ghost_called,
    is_called,
    move_on,
)
from ghosthouse.rules.arcade.bookings import book_contacts, book_hunter, catch_all_up, catch_up
from ghosthouse.rules.arcade.collisions import collide
from ghosthouse.rules.arcade.decisions import make_queued_decisions
from ghosthouse.rules.arcade.eyes import move_eyes
from ghosthouse.rules.arcade.fright import count_fright_down, flash
from ghosthouse.rules.arcade.fruit import run_fruit_timers
from ghosthouse.rules.arcade.ghosts import move_hunter, update_elroy
from ghosthouse.rules.arcade.house import move_in_house, release_by_dots, run_idle_timer
from ghosthouse.rules.arcade.levels import Level, difficulty
from ghosthouse.rules.arcade.lives import lose_life, start_level
from ghosthouse.rules.arcade.maze import ArcadeMaze, maze_for
from ghosthouse.rules.arcade.pacman import move_pacman
from ghosthouse.rules.arcade.speed import HALF_STEPS_PER_FRAME
from ghosthouse.rules.arcade.state import HUNTING, State
from ghosthouse.rules.arcade.waves import run_wave_timer
from ghosthouse.rules.common.events import LEVEL_CLEARED

REVISION = 1
"""Goes up whenever a correction can change a game's course. Replays carry it."""


@kernel
def settle_contacts(state: State, maze: ArcadeMaze) -> bool:
    """Move the eyes, run a freeze or test for a hit, and say whether everybody else must wait."""
    if state.is_caught:
        return True
    catch_all_up(state)
    move_eyes(state, maze)
    if state.freeze_half_steps > 0:
        state.freeze_half_steps -= 1
        return True
    if collide(state):
        return True
    book_contacts(state, maze)
    return False


@kernel
def heed_dots(state: State, maze: ArcadeMaze) -> None:
    if not state.agenda.are_dots_heeded:
        state.agenda.are_dots_heeded = True
        update_elroy(state, maze)
        release_by_dots(state, maze)


@kernel
def move_hunters(state: State, maze: ArcadeMaze) -> None:
    agenda = state.agenda
    while is_any_ghost_called(agenda):
        index = first_ghost_called(agenda)
        if state.ghosts[index].activity == HUNTING:
            catch_up(state, index)
            move_hunter(state, maze, index)
            book_hunter(state, maze, index)
        else:
            book(agenda, index, LONGEST_WAIT_HALF_STEPS)


@kernel
def play_half_step(state: State, maze: ArcadeMaze, stick: int) -> None:
    """No test falls between Pac-Man's move and the ghosts', so two can swap tiles unharmed."""
    if is_called(state.agenda, CONTACTS) and settle_contacts(state, maze):
        return
    move_pacman(state, maze, stick)
    heed_dots(state, maze)
    move_hunters(state, maze)
    count_fright_down(state)
    move_on(state.agenda)


@kernel
def play_frame(state: State, maze: ArcadeMaze, level: Level, stick: int) -> None:
    state.frame += 1
    for _ in range(HALF_STEPS_PER_FRAME):
        play_half_step(state, maze, stick)
    run_idle_timer(state, level)
    if state.freeze_half_steps == 0:
        move_in_house(state, maze)
        flash(state)
    run_wave_timer(state, level)
    run_fruit_timers(state, maze)
    make_queued_decisions(state, maze)


@kernel
def play_frames(state: State, maze: ArcadeMaze, stick: int, frames: int) -> None:
    """Stop at a frame with an event, short of its consequences. If he is caught, it shows how."""
    level = difficulty(state)
    for _ in range(frames):
        play_frame(state, maze, level, stick)
        if state.events | state.is_caught:
            break
    catch_all_up(state)


@kernel
def is_cleared(state: State, maze: ArcadeMaze) -> bool:
    return state.dots_eaten >= maze.dot_quota


@kernel
def start_game(state: State, mazes: Array[ArcadeMaze]) -> None:
    start_level(state, maze_for(mazes, state.level))


@kernel
def reseed(state: State, seed: int) -> None:
    state.scrambled_seed = scramble(seed)


@kernel
def is_over(state: State) -> bool:
    return state.lives == 0


@kernel
def hold(state: State, mazes: Array[ArcadeMaze], stick: int, frames: int) -> int:
    """Advance the game by so many frames, or to the first with events, and return a mask of those.

    A cleared board gives way on the frame after the last dot, even if Pac-Man was caught since.
    """
    if is_over(state):
        return 0
    maze = maze_for(mazes, state.level)
    if is_cleared(state, maze):
        state.frame += 1
        state.level += 1
        start_level(state, maze_for(mazes, state.level))
        return LEVEL_CLEARED
    play_frames(state, maze, stick, frames)
    if state.is_caught and not is_cleared(state, maze):
        lose_life(state, maze)
    events = state.events
    state.events = 0
    state.is_caught = False
    return events
