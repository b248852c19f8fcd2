"""When the slower rules next have something to do.

On most half-steps a ghost only goes a pixel along a corridor, far from Pac-Man. So a rule that has
run books its next call, or notes that it has nothing to do. To call one early is always harmless,
so whatever could spoil a booking just calls them all, as an agenda of zeros does.
"""

from typing import Annotated

from ghosthouse.jit import Array, Flag, Int, Long, Record, kernel, lowest_bit, unsigned, widened
from ghosthouse.rules.arcade.speed import PATTERN_BITS
from ghosthouse.rules.common import MAX_GHOSTS

CONTACTS = MAX_GHOSTS
"""Who is called, besides each ghost by its index: the eyes' moves and the test for a hit."""

# Each has a counter within one word, so that one sum moves them all on. It is waiting while its
# count has the bit `_WAITING`, and a booking sets the count to run out of that range on time.
_COUNTER_BITS = 12
_WAITING = 1 << (_COUNTER_BITS - 2)
LONGEST_WAIT_HALF_STEPS = _WAITING
_COUNTER_MASK = (1 << _COUNTER_BITS) - 1
_ONE_EACH = sum(1 << who * _COUNTER_BITS for who in range(CONTACTS + 1))
_GHOSTS_WAITING = _WAITING * (_ONE_EACH >> _COUNTER_BITS)


class Run(Record):
    """A stretch on which a hunter goes straight on at one speed. Its record is left behind."""

    since: Int
    """The clock at the first half-step that the record has yet to take."""
    gait: Int


class Agenda(Record):
    counters: Long
    clock: Int
    """Half-steps in which hunters were free to move."""
    fruit_dots: Int
    """No fruit appears before so many dots are eaten."""
    bare_cell: Int
    """The last in which Pac-Man looked for a dot. Cell 0 is beyond the edge of any maze."""
    are_dots_heeded: Flag
    """Whether Elroy and the house have answered to the count of dots as it stands."""
    runs: Annotated[Array[Run], Run.ctype * MAX_GHOSTS]


@kernel
def call_everyone(agenda: Agenda) -> None:
    agenda.counters = agenda.fruit_dots = agenda.bare_cell = 0
    agenda.are_dots_heeded = False


@kernel
def book(agenda: Agenda, who: int, half_steps: int) -> None:
    """Call it so many half-steps from now, up to the longest wait, and not before."""
    place, count = widened(who) * _COUNTER_BITS, 2 * _WAITING - widened(half_steps)
    agenda.counters = widened(agenda.counters) & ~(_COUNTER_MASK << place) | count << place


@kernel
def is_called(agenda: Agenda, who: int) -> bool:
    """It stays so until it is booked again."""
    return (widened(agenda.counters) >> who * _COUNTER_BITS) & _WAITING == 0


@kernel
def is_any_ghost_called(agenda: Agenda) -> bool:
    return ~widened(agenda.counters) & _GHOSTS_WAITING != 0


@kernel
def first_ghost_called(agenda: Agenda) -> int:
    place = lowest_bit(~widened(agenda.counters) & _GHOSTS_WAITING)
    return unsigned(place) // unsigned(_COUNTER_BITS)


@kernel
def lag_half_steps(agenda: Agenda, run: Run) -> int:
    """No run is longer than a speed pattern, and the clock may wrap."""
    return widened(agenda.clock - run.since) & (PATTERN_BITS - 1)


@kernel
def move_on(agenda: Agenda) -> None:
    agenda.counters += _ONE_EACH
    agenda.clock += 1
