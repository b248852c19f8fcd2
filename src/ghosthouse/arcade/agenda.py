"""When the slower rules next have something to do.

On most half-steps a ghost only goes a pixel along a corridor, far from Pac-Man. So a rule that has
run books its next call, or notes that it has nothing to do. To call one early is always harmless,
so whatever could spoil a booking just calls them all, as an agenda of zeros does.
"""

from ctypes import c_int64
from typing import Annotated

from ghosthouse.core.bits import lowest_bit
from ghosthouse.core.ghosts import MAX_GHOSTS
from ghosthouse.core.kernel import kernel, widened
from ghosthouse.core.records import Array, Flag, Int, Record

CONTACTS = MAX_GHOSTS
"""Who is called, besides each ghost by its index: the eyes' moves and the test for a hit."""

LONGEST_WAIT_HALF_STEPS = 127

_BYTE_BITS = 8
_ONE_EACH = sum(1 << who * _BYTE_BITS for who in range(CONTACTS + 1))
_ONE_PER_GHOST = _ONE_EACH >> _BYTE_BITS


class Run(Record):
    """A stretch on which a hunter goes straight on at one speed. Its record is left behind."""

    since: Int
    """The clock at the first half-step that the record has yet to take."""
    gait: Int


class Agenda(Record):
    waits: Annotated[int, c_int64]
    """The half-steps until each is called. With a byte each, one sum counts them all down."""
    clock: Int
    """Half-steps in which hunters were free to move."""
    fruit_dots: Int
    """No fruit appears before so many dots are eaten."""
    bare_cell: Int
    """The last in which Pac-Man looked for a dot."""
    are_dots_heeded: Flag
    """Whether Elroy and the house have answered to the count of dots as it stands."""
    runs: Annotated[Array[Run], Run.ctype * MAX_GHOSTS]


@kernel
def call_everyone(agenda: Agenda) -> None:
    agenda.waits = agenda.fruit_dots = agenda.bare_cell = 0
    agenda.are_dots_heeded = False


@kernel
def book(agenda: Agenda, who: int, half_steps: int) -> None:
    """Call it so many half-steps from now, and not before."""
    place, wait = widened(who) * _BYTE_BITS, min(half_steps, LONGEST_WAIT_HALF_STEPS)
    agenda.waits = widened(agenda.waits) & ~(LONGEST_WAIT_HALF_STEPS << place) | wait << place


@kernel
def is_called(agenda: Agenda, who: int) -> bool:
    return (widened(agenda.waits) >> who * _BYTE_BITS) & LONGEST_WAIT_HALF_STEPS == 0


@kernel
def _waiting(agenda: Agenda) -> int:
    """A one in each byte that is above zero, since only that carries into its top bit."""
    carried = widened(agenda.waits) + LONGEST_WAIT_HALF_STEPS * _ONE_EACH
    return (carried >> (_BYTE_BITS - 1)) & _ONE_EACH


@kernel
def is_any_ghost_called(agenda: Agenda) -> bool:
    return ~_waiting(agenda) & _ONE_PER_GHOST != 0


@kernel
def first_called(agenda: Agenda) -> int:
    return lowest_bit(~_waiting(agenda) & _ONE_EACH) // _BYTE_BITS


@kernel
def move_on(agenda: Agenda) -> None:
    """One that was called after its turn in this half-step stays called."""
    agenda.waits -= _waiting(agenda)
    agenda.clock += 1
