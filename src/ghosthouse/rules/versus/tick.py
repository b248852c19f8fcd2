"""One tick of the versus game. The order of its phases is part of the rules."""

from ghosthouse.jit import Array, kernel
from ghosthouse.jit.rng import has_luck
from ghosthouse.maze.graph.graph import Graph
from ghosthouse.rules.common.events import ENERGIZER, MODE_SWITCH
from ghosthouse.rules.common.state import award_extra_life
from ghosthouse.rules.versus.contacts import settle_contacts
from ghosthouse.rules.versus.editions import edition, level_ticks_left
from ghosthouse.rules.versus.ghosts import move_ghosts, open_choices, reverse_ghosts, run_timers
from ghosthouse.rules.versus.lives import end_level, graph_for, run_out_of_time
from ghosthouse.rules.versus.pacman import eat_dot, move_pacman
from ghosthouse.rules.versus.state import State

REVERSAL_CHANCE = 0.0015


@kernel
def move_everyone(state: State, graph: Graph, stick: int, reversal_chance: float) -> None:
    """Move Pac-Man, eat, and move the ghosts. An energizer reverses them, and so may chance."""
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
    """Play one tick, without any change of level. Bots look ahead with this."""
    move_everyone(state, graph, stick, reversal_chance)
    settle_contacts(state, graph)
    run_timers(state, graph)
    if not state.is_over:
        award_extra_life(state)
    state.frame += 1
    state.level_ticks += 1
    open_choices(state, graph)


@kernel
def step(state: State, graphs: Array[Graph], stick: int) -> int:
    """Advance the game by a tick, and return a mask of its events.

    A maze with no dots is never cleared: it has to be outlasted.
    """
    if state.is_over:
        return 0
    graph = graph_for(graphs, state.level)
    play_tick(state, graph, stick, REVERSAL_CHANCE)
    if state.frame >= edition(state).game_ticks:
        run_out_of_time(state)
    elif (state.dots_left == 0 and graph.dot_count > 0) or level_ticks_left(state) <= 0:
        end_level(state, graphs)
    events = state.events
    state.events = 0
    return events


@kernel
def play_frames(state: State, graphs: Array[Graph], stick: int, ticks: int) -> int:
    """Play so many ticks, or up to the first with events, and return a mask of those."""
    for _ in range(ticks):
        events = step(state, graphs, stick)
        if events:
            return events
    return 0
