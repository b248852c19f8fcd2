"""Which dots are on the board."""

from ghosthouse.arcade.state import State
from ghosthouse.core.kernel import kernel
from ghosthouse.maze.layout import NO_DOT, Layout


@kernel
def has_dot(state: State, dot: int) -> bool:
    return dot != NO_DOT and (int(state.dots[dot >> 3]) >> (dot & 7)) & 1 != 0


@kernel
def put_dot(state: State, dot: int) -> None:
    if not has_dot(state, dot):
        state.dots[dot >> 3] |= 1 << int(dot & 7)
        state.dots_left += 1


@kernel
def take_dot(state: State, dot: int) -> None:
    state.dots[dot >> 3] ^= 1 << int(dot & 7)
    state.dots_left -= 1
    state.dots_eaten += 1


@kernel
def fill_board(state: State, layout: Layout) -> None:
    for byte in range(len(state.dots)):
        state.dots[byte] = 0
    state.dots_left = state.dots_eaten = 0
    for dot in range(layout.dot_count):
        put_dot(state, dot)


@kernel
def return_dots(state: State, layout: Layout) -> None:
    """On the split screen, the dots among the garbage come back after each death."""
    for index in range(layout.returning_count):
        put_dot(state, layout.returning_dots[index])
