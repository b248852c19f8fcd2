"""A speed-up that skips some rules while they have nothing to do. It never changes a game.

On most half-steps a ghost only goes one pixel along a corridor, far from Pac-Man. So `frame.py`
wraps those rules in the functions below, which note when each must next run. Without that, the
rules take about 1.5 times as long.

No rule has to tell the agenda anything. It cancels its notes by itself when a ghost's activity or
colour changes, when Elroy or the global counter does, after any event but a dot, and whenever
Python steps the game. docs/architecture.md lists what it takes for granted. The tests play games
with and without it, and compare them.
"""

from collections.abc import Callable

from ghosthouse.jit import kernel, lowest_bit, offset_of_pair, two_bytes_at, unsigned, widened
from ghosthouse.maze.steps import STEP_X, STEP_Y, includes, past_centre, within_tile, without
from ghosthouse.rules.arcade.collisions import CLEAR_PIXELS
from ghosthouse.rules.arcade.eyes import is_eyes
from ghosthouse.rules.arcade.ghosts import gait_of
from ghosthouse.rules.arcade.maze import OFF_SCREEN_PIXELS, ArcadeMaze, cell_under, is_on_screen
from ghosthouse.rules.arcade.speed import PATTERN_BITS, half_steps_within, take_half_steps
from ghosthouse.rules.arcade.state import HUNTING, Agenda, Ghost, State
from ghosthouse.rules.common import MAX_GHOSTS

# There is a 12-bit counter for each ghost and one for contacts, all in one word, so that a single
# sum moves them all on. One is waiting while it has the bit `_WAITING`, and due otherwise.
_CONTACTS = MAX_GHOSTS
_COUNTER_BITS = 12
_COUNTER_MASK = (1 << _COUNTER_BITS) - 1
_WAITING = _LONGEST_WAIT_HALF_STEPS = 1 << (_COUNTER_BITS - 2)
_ONE_EACH = sum(1 << who * _COUNTER_BITS for who in range(_CONTACTS + 1))
_GHOSTS_WAITING = _WAITING * (_ONE_EACH >> _COUNTER_BITS)
_ACTIVITY_AND_BLUE = offset_of_pair(Ghost, "activity", "is_blue")
_ELROY_AND_COUNTER = offset_of_pair(State, "elroy", "uses_global_counter")

Rule = Callable[[State, ArcadeMaze], None]


def only_near_ghosts(
    rule: Callable[[State, ArcadeMaze], bool],
) -> Callable[[State, ArcadeMaze], bool]:
    """Skip the rules of eyes and collisions while there are no eyes and no ghost is near."""

    def run_if_due(state: State, maze: ArcadeMaze) -> bool:
        if (widened(state.agenda.counters) >> _CONTACTS * _COUNTER_BITS) & _WAITING:
            return False
        catch_up(state)
        if rule(state, maze):
            return True
        _book(state.agenda, _CONTACTS, _calm_half_steps(state, maze))
        return False

    return kernel(run_if_due)


def only_at_centres(rule: Callable[[State, ArcadeMaze, int], None]) -> Rule:
    """Run a rule for each hunter, except on the way from one tile's centre to the next.

    Meanwhile the ghost's `x` and `y` fall behind. `catch_up` brings them up to date.
    """

    def run_where_due(state: State, maze: ArcadeMaze) -> None:
        agenda = state.agenda
        while _ghosts_due(agenda):
            index = unsigned(lowest_bit(_ghosts_due(agenda))) // unsigned(_COUNTER_BITS)
            _catch_up_with(state, index)
            agenda.runs[index].is_running = state.ghosts[index].activity == HUNTING
            if agenda.runs[index].is_running:
                rule(state, maze, index)
                _book_run(state, maze, index)
            else:
                _book(agenda, index, _LONGEST_WAIT_HALF_STEPS - 1)
        agenda.counters += _ONE_EACH
        agenda.clock += 1

    return kernel(run_where_due)


def only_after_changes(rule: Rule, slot: int) -> Rule:
    """Skip a rule until a dot is eaten or the ghosts change. Each rule needs a slot of its own."""

    def run_if_due(state: State, maze: ArcadeMaze) -> None:
        if includes(state.agenda.stale_slots, slot):
            state.agenda.stale_slots = without(state.agenda.stale_slots, slot)
            rule(state, maze)
            notice_changes(state)

    return kernel(run_if_due)


@kernel
def catch_up(state: State) -> None:
    """Bring every hunter's pixel up to date."""
    for index in range(MAX_GHOSTS):
        if state.agenda.runs[index].is_running:
            _catch_up_with(state, index)


@kernel
def cancel(state: State) -> None:
    """Make every rule run on the next half-step. That is always harmless."""
    state.agenda.counters, state.agenda.stale_slots = 0, -1


@kernel
def notice_changes(state: State) -> None:
    """Cancel the notes that a rule has spoilt since this was last called."""
    agenda, fingerprint = state.agenda, two_bytes_at(state, _ELROY_AND_COUNTER)
    for index in range(MAX_GHOSTS):
        fingerprint = fingerprint << 12 ^ two_bytes_at(state.ghosts[index], _ACTIVITY_AND_BLUE)
    if (fingerprint != agenda.fingerprint) | (state.dots_eaten != agenda.dots_eaten):
        if fingerprint != agenda.fingerprint:
            cancel(state)
        agenda.fingerprint, agenda.dots_eaten = fingerprint, state.dots_eaten
        agenda.stale_slots = -1


@kernel
def _ghosts_due(agenda: Agenda) -> int:
    return ~widened(agenda.counters) & _GHOSTS_WAITING


@kernel
def _book(agenda: Agenda, who: int, skipped_half_steps: int) -> None:
    place, count = widened(who) * _COUNTER_BITS, 2 * _WAITING - 1 - widened(skipped_half_steps)
    agenda.counters = widened(agenda.counters) & ~(_COUNTER_MASK << place) | count << place


@kernel
def _catch_up_with(state: State, index: int) -> None:
    ghost, run = state.ghosts[index], state.agenda.runs[index]
    # No run is longer than a speed pattern, and the clock may wrap.
    half_steps = widened(state.agenda.clock - run.since) & (PATTERN_BITS - 1)
    pixels = take_half_steps(ghost.patterns, run.gait, half_steps if run.is_running else 0)
    ghost.x += pixels * STEP_X[unsigned(ghost.facing)]
    ghost.y += pixels * STEP_Y[unsigned(ghost.facing)]
    run.since = state.agenda.clock


@kernel
def _book_run(state: State, maze: ArcadeMaze, index: int) -> None:
    """Let a hunter run to its next centre, unless it will change speed or leave the screen."""
    ghost, run = state.ghosts[index], state.agenda.runs[index]
    pixels = within_tile(-past_centre(ghost.x, ghost.y, ghost.facing))
    x = ghost.x + pixels * STEP_X[unsigned(ghost.facing)]
    y = ghost.y + pixels * STEP_Y[unsigned(ghost.facing)]
    is_steady = cell_under(maze, ghost.x, ghost.y).is_slow == cell_under(maze, x, y).is_slow
    if not (is_steady and is_on_screen(maze, x, y) and ghost.has_stepped_out):
        pixels = 0
    run.since, run.gait = state.agenda.clock + 1, gait_of(state, maze, index)
    _book(state.agenda, index, half_steps_within(ghost.patterns, run.gait, pixels))


@kernel
def _calm_half_steps(state: State, maze: ArcadeMaze) -> int:
    """Count the half-steps in which no ghost can come near enough to hit Pac-Man."""
    pacman, least_pixels = state.pacman, _LONGEST_WAIT_HALF_STEPS
    for index in range(MAX_GHOSTS):
        ghost = state.ghosts[index]
        across = _gap_pixels(ghost.x, pacman.x, maze.width_pixels)
        down = _gap_pixels(ghost.y, pacman.y, maze.height_pixels)
        least_pixels = min(least_pixels, 0 if is_eyes(ghost) else max(across, down))
    return max(least_pixels - CLEAR_PIXELS, 0) >> 1  # Each of the two can come a pixel nearer.


@kernel
def _gap_pixels(one: int, other: int, span_pixels: int) -> int:
    """Measure a gap along one axis, straight or by way of a tunnel."""
    straight = abs(one - other)
    return min(straight, span_pixels + 2 * OFF_SCREEN_PIXELS - straight)
