"""The kernels that Python calls. Each takes a game as an array that holds its one state record.

Numba takes an array from Python several times faster than it takes a bare record.
"""

from ghosthouse.game import either
from ghosthouse.jit import RecordArray, entry_variant, kernel, widened
from ghosthouse.maze.graph import steering
from ghosthouse.rules.common import FIRST_ORDER, MAX_GHOSTS, STICK
from ghosthouse.rules.common.events import LEVEL_CLEARED
from ghosthouse.rules.common.state import Moves, give_order


def _start(game: RecordArray, boards: RecordArray) -> None:
    either.start_game(game[0], boards)


def _hold(game: RecordArray, boards: RecordArray, stick: int, frames: int) -> int:
    return int(either.hold(game[0], boards, stick, frames))


def _play_moves(game: RecordArray, boards: RecordArray, moves: Moves) -> int:
    """Stop at the end of a level, and return how many rows were played."""
    for row in range(len(moves)):
        if play_row(game, boards, moves, row) & LEVEL_CLEARED:
            return row + 1
    return len(moves)


def _nearest_dot(game: RecordArray, graphs: RecordArray, board: int, node: int) -> int:
    return steering.nearest_dot(game[0], graphs[board], node, widened(0))


class Calls:
    """Those kernels, compiled for one rule set."""

    def __init__(self, rule_set: str) -> None:
        self.rule_set = rule_set
        self.start = entry_variant(_start, rule_set)
        self.hold = entry_variant(_hold, rule_set)
        self.play_moves = entry_variant(_play_moves, rule_set)
        self.nearest_dot = entry_variant(_nearest_dot, rule_set)


ARCADE, VERSUS = Calls("arcade"), Calls("versus")
_arcade_hold, _versus_hold = ARCADE.hold, VERSUS.hold

# Numba can inline a function here, but not a compiled kernel, hence the lambdas.
hold = either.by_rules(
    lambda game, boards, stick, frames: _arcade_hold(game, boards, stick, frames),  # noqa: PLW0108
    lambda game, boards, stick, frames: _versus_hold(game, boards, stick, frames),  # noqa: PLW0108
)
"""For other kernels. It takes the compiled rules from the cache, which saves many seconds."""


@kernel
def step(game: RecordArray, boards: RecordArray, stick: int) -> int:
    return widened(hold(game, boards, stick, widened(1)))


@kernel
def play_row(game: RecordArray, boards: RecordArray, moves: Moves, row: int) -> int:
    """Step with both sides' moves."""
    for index in range(MAX_GHOSTS):
        give_order(game[0].ghosts[index], widened(moves[row, FIRST_ORDER + index]))
    return int(step(game, boards, widened(moves[row, STICK])))
