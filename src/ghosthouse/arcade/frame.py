"""One frame of the game. The order of its phases is part of the rules."""

from ghosthouse.arcade.agenda import (
    CONTACTS,
    LONGEST_WAIT_HALF_STEPS,
    book,
    first_ghost_called,
    is_any_ghost_called,
    is_called,
    move_on,
)
from ghosthouse.arcade.boards import layout_for
from ghosthouse.arcade.bookings import book_contacts, book_hunter, catch_all_up, catch_up
from ghosthouse.arcade.collisions import collide
from ghosthouse.arcade.decisions import make_queued_decisions
from ghosthouse.arcade.eyes import move_eyes
from ghosthouse.arcade.fright import count_fright_down, flash
from ghosthouse.arcade.fruit import run_fruit_timers
from ghosthouse.arcade.ghosts import move_hunter, rouse_elroy
from ghosthouse.arcade.house import move_in_house, release_by_dots, run_idle_timer
from ghosthouse.arcade.levels import Level, difficulty
from ghosthouse.arcade.lives import lose_life, start_level
from ghosthouse.arcade.pacman import move_pacman
from ghosthouse.arcade.speed import HALF_STEPS_PER_FRAME
from ghosthouse.arcade.state import HUNTING, State
from ghosthouse.arcade.waves import run_wave_timer
from ghosthouse.core.events import LEVEL_CLEARED
from ghosthouse.core.kernel import kernel
from ghosthouse.core.records import Array
from ghosthouse.core.rng import scramble
from ghosthouse.maze.layout import Layout

REVISION = 1
"""Goes up whenever a correction can change a game's course. Replays carry it."""


@kernel
def settle_contacts(state: State, layout: Layout) -> bool:
    """Move the eyes, run a freeze or test for a hit, and say whether everybody else must wait."""
    if state.is_caught:
        return True
    catch_all_up(state)
    move_eyes(state, layout)
    if state.freeze_half_steps > 0:
        state.freeze_half_steps -= 1
        return True
    if collide(state):
        return True
    book_contacts(state, layout)
    return False


@kernel
def heed_dots(state: State, layout: Layout) -> None:
    if not state.agenda.are_dots_heeded:
        state.agenda.are_dots_heeded = True
        rouse_elroy(state, layout)
        release_by_dots(state, layout)


@kernel
def move_hunters(state: State, layout: Layout) -> None:
    agenda = state.agenda
    while is_any_ghost_called(agenda):
        index = first_ghost_called(agenda)
        if state.ghosts[index].activity == HUNTING:
            catch_up(state, index)
            move_hunter(state, layout, index)
            book_hunter(state, layout, index)
        else:
            book(agenda, index, LONGEST_WAIT_HALF_STEPS)


@kernel
def play_half_step(state: State, layout: Layout, stick: int) -> None:
    """No test falls between Pac-Man's move and the ghosts', so two can swap tiles unharmed."""
    if is_called(state.agenda, CONTACTS) and settle_contacts(state, layout):
        return
    move_pacman(state, layout, stick)
    heed_dots(state, layout)
    move_hunters(state, layout)
    count_fright_down(state)
    move_on(state.agenda)


@kernel
def play_frame(state: State, layout: Layout, level: Level, stick: int) -> None:
    state.frame += 1
    for _ in range(HALF_STEPS_PER_FRAME):
        play_half_step(state, layout, stick)
    run_idle_timer(state, level)
    if state.freeze_half_steps == 0:
        move_in_house(state, layout)
        flash(state)
    run_wave_timer(state, level)
    run_fruit_timers(state, layout)
    make_queued_decisions(state, layout)


@kernel
def play_frames(state: State, layout: Layout, stick: int, frames: int) -> None:
    """Stop at a frame with an event, short of its consequences. If he is caught, it shows how."""
    level = difficulty(state)
    for _ in range(frames):
        play_frame(state, layout, level, stick)
        if state.events | state.is_caught:
            break
    catch_all_up(state)


@kernel
def is_cleared(state: State, layout: Layout) -> bool:
    return state.dots_eaten >= layout.dot_quota


@kernel
def start_game(state: State, layouts: Array[Layout]) -> None:
    start_level(state, layout_for(layouts, state.level))


@kernel
def reseed(state: State, seed: int) -> None:
    state.scrambled_seed = scramble(seed)


@kernel
def is_over(state: State) -> bool:
    return state.lives == 0


@kernel
def hold(state: State, layouts: Array[Layout], stick: int, frames: int) -> int:
    """Advance the game by so many frames, or to the first with events, and return a mask of those.

    A cleared board gives way on the frame after the last dot, even if Pac-Man was caught since.
    """
    if is_over(state):
        return 0
    layout = layout_for(layouts, state.level)
    if is_cleared(state, layout):
        state.frame += 1
        state.level += 1
        start_level(state, layout_for(layouts, state.level))
        return LEVEL_CLEARED
    play_frames(state, layout, stick, frames)
    if state.is_caught and not is_cleared(state, layout):
        lose_life(state, layout)
    events = state.events
    state.events = 0
    state.is_caught = False
    return events
