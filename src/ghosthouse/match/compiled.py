"""A game between two built-in bots, which leaves compiled code only between levels, and
to look for Ctrl-C."""

from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from ghosthouse.bots.built_in import BuiltIn, Think
from ghosthouse.bots.mind import Mind
from ghosthouse.bots.sight import look
from ghosthouse.core.events import LEVEL_CLEARED
from ghosthouse.core.geometry import NO_MOVE
from ghosthouse.core.ghosts import MAX_GHOSTS
from ghosthouse.core.kernel import entry_variant, fix_arguments
from ghosthouse.core.orders import FIRST_ORDER, MOVE_COLUMNS, STICK, Moves
from ghosthouse.core.records import RecordArray, new_records, view
from ghosthouse.core.steps import includes
from ghosthouse.core.stopwatch import nanoseconds
from ghosthouse.game import either
from ghosthouse.game.calls import play_row
from ghosthouse.game.game import Game
from ghosthouse.game.settings import Rules, Settings
from ghosthouse.game.starting import new_game
from ghosthouse.match.referee import Tally, fidget, is_finished, note_frame
from ghosthouse.maze.graph import Graph

_STRETCH_FRAMES = 8192
_STRETCH_NANOSECONDS = 100_000_000


def play_compiled(
    game: Game, pacman: BuiltIn, ghosts: BuiltIn, tallies: RecordArray
) -> Iterator[Moves]:
    """Play to the end, yielding the moves a stretch at a time."""
    loop, tally = _loop(game._settings.rules), view(Tally, tallies)
    sides = pacman.new_mind(game), ghosts.new_mind(game), pacman.think(game), ghosts.think(game)
    while not is_finished(tally, game._state):
        moves = _blank_moves()
        frames = loop(game._records, game._layouts, game._atlas.measured, tallies, moves, *sides)
        game._begin_level()
        yield moves[:frames]


def _blank_moves() -> Moves:
    return np.full((_STRETCH_FRAMES, MOVE_COLUMNS), NO_MOVE, np.uint8)


@cache
def _loop(rules: Rules) -> Callable[..., int]:
    game = new_game(Settings(rules=rules))
    graphs, minds, tallies = (new_records(kind, 0) for kind in (Graph, Mind, Tally))
    loop, think = entry_variant(_play_stretch, game._calls.rule_set), (minds, graphs)
    arrays = game._records, game._layouts, graphs, tallies, _blank_moves(), minds, minds
    fix_arguments(loop, *arrays, think, think)
    return loop


def _play_stretch(
    game: RecordArray,
    boards: RecordArray,
    graphs: RecordArray,
    tallies: RecordArray,
    moves: Moves,
    pacman_mind: RecordArray,
    ghosts_mind: RecordArray,
    pacman: Think,
    ghosts: Think,
) -> int:
    """Fill in `moves` with those that count, and return how many frames were played."""
    state, tally = game[0], tallies[0]
    deadline = nanoseconds() + _STRETCH_NANOSECONDS
    for row in range(len(moves)):
        now = nanoseconds()
        if is_finished(tally, state) or now > deadline:
            return row
        if state.frame < tally.wait_frames:
            moves[row, STICK] = fidget(tally, state.frame)
        else:
            look(game, graphs, pacman_mind, False)
            pacman(pacman_mind, graphs)
            moves[row, STICK] = pacman_mind[0].moves[STICK]
            started, now = now, nanoseconds()
            tally.pacman_nanoseconds += now - started
        if either.has_choices(state):
            look(game, graphs, ghosts_mind, True)
            ghosts(ghosts_mind, graphs)
            for index in range(MAX_GHOSTS):
                order = ghosts_mind[0].moves[FIRST_ORDER + index]
                if includes(state.ghosts[index].choices, order):
                    moves[row, FIRST_ORDER + index] = order
            tally.ghosts_nanoseconds += nanoseconds() - now
        events = play_row(game, boards, moves, row)
        note_frame(tally, state, events)
        if events & LEVEL_CLEARED:
            return row + 1
    return len(moves)
