"""One tick of the game. The order of its phases is part of the rules."""

from ghosthouse.jit import Array, kernel
from ghosthouse.jit.rng import has_luck, seed_dice
from ghosthouse.maze.graph.graph import Graph
from ghosthouse.rules.common.events import ENERGIZER, MODE_SWITCH
from ghosthouse.rules.common.state import award_extra_life
from ghosthouse.rules.versus.contacts import settle_contacts
from ghosthouse.rules.versus.ghosts import move_ghosts, open_choices, reverse_ghosts, run_timers
from ghosthouse.rules.versus.lives import end_level, graph_for, run_out_of_time, start_level
from ghosthouse.rules.versus.pacman import eat_dot, move_pacman
from ghosthouse.rules.versus.state import State
from ghosthouse.rules.versus.timers import GAME_TICKS_2012, level_ticks_left

REVISION = 1
"""Goes up whenever a correction can change a game's course. Replays carry it."""

REVERSAL_CHANCE = 0.0015


@kernel
def move_everyone(state: State, graph: Graph, stick: int, reversal_chance: float) -> None:
    """An energizer reverses the ghosts, and now and then chance does."""
    move_pacman(state.pacman, graph, stick)
    eat_dot(state, graph)
    is_forced = state.events & ENERGIZER != 0
    is_due = is_forced or (state.level_ticks > 1 and has_luck(state.dice, reversal_chance))
    if not (is_due and reverse_ghosts(state, graph)):
        move_ghosts(state, graph)
    elif not is_forced:
        state.events |= MODE_SWITCH


@kernel
def play_tick(state: State, graph: Graph, stick: int, reversal_chance: float) -> None:
    """A tick, short of any change of level."""
    move_everyone(state, graph, stick, reversal_chance)
    settle_contacts(state, graph)
    run_timers(state, graph)
    if not state.is_over:
        award_extra_life(state)
    state.frame += 1
    state.level_ticks += 1
    open_choices(state, graph)


@kernel
def start_game(state: State, graphs: Array[Graph]) -> None:
    start_level(state, graph_for(graphs, state.level))


@kernel
def reseed(state: State, seed: int) -> None:
    seed_dice(state.dice, seed)


@kernel
def is_over(state: State) -> bool:
    return state.is_over


@kernel
def step(state: State, graphs: Array[Graph], stick: int) -> int:
    """Advance the game by a tick, and return a mask of its events.

    A maze with no dots is never cleared: it has to be outlasted.
    """
    if state.is_over:
        return 0
    graph = graph_for(graphs, state.level)
    play_tick(state, graph, stick, REVERSAL_CHANCE)
    if state.is_2012 and state.frame >= GAME_TICKS_2012:
        run_out_of_time(state)
    elif (state.dots_left == 0 and graph.dot_count > 0) or level_ticks_left(state) <= 0:
        end_level(state, graphs)
    events = state.events
    state.events = 0
    return events


@kernel
def hold(state: State, graphs: Array[Graph], stick: int, ticks: int) -> int:
    """Play so many ticks, or up to the first with events, and return a mask of those."""
    for _ in range(ticks):
        events = step(state, graphs, stick)
        if events:
            return events
    return 0
