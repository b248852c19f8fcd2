"""`ghosthouse trace`: playing moves, and printing each frame as JSON."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from ghosthouse.base.errors import GhosthouseError, quoted
from ghosthouse.cli import options
from ghosthouse.cli.terminal import print_json, tell

if TYPE_CHECKING:
    from ghosthouse.game.game import Game
    from ghosthouse.match.moves import Track

_MOVES_HELP = 'Moves such as "L57 D21", a file of them, or - for standard input.'


def trace(
    moves: Annotated[list[str], Argument(help=_MOVES_HELP, metavar="MOVES")],
    rules: options.Rules = None,
    maze: options.Maze = None,
    level: options.Level = None,
    seed: options.Seed = None,
    lives: options.Lives = None,
    extra_life: options.ExtraLife = None,
    hard: options.Hard = None,
    overflow_bug: options.OverflowBug = None,
    record: Annotated[
        Path | None, Option(help="Also save the game as a replay.", metavar="FILE")
    ] = None,
) -> None:
    """Play moves, and print a line of JSON for each frame.

    A move is U, D, L, R or N (none) and the number of frames to hold it for.
    """
    settings = options.game_settings(
        rules=rules,
        level=level,
        seed=seed,
        lives=lives,
        extra_life=extra_life,
        hard=hard,
        overflow_bug=overflow_bug,
    )
    track = read_moves(" ".join(moves))

    from ghosthouse.base.geometry import NO_MOVE
    from ghosthouse.game.starting import new_game
    from ghosthouse.match.recorder import Recorder
    from ghosthouse.match.replay import check_replaceable
    from ghosthouse.rules.settings import Settings

    if record:
        check_replaceable(record)
    recorder = Recorder(new_game(Settings(**settings), options.load_maze(maze)))
    for move in track.tolist():
        if recorder.game.over:
            tell(f"The game ended on frame {recorder.frames}, before the moves did.")
            break
        recorder.step(None if move == NO_MOVE else move)
        print_json(_frame_facts(recorder.game))
    if record:
        recorder.replay().save(record)


def read_moves(given: str) -> "Track":
    """Parse moves that are given as text, as a file's name, or as - for standard input."""
    from ghosthouse.base.files import read_stream, read_text
    from ghosthouse.match.moves import MAX_FILE_BYTES, parse_moves

    if given == "-":
        source = "standard input"
        text = read_stream(sys.stdin.buffer, source, MAX_FILE_BYTES)
    elif _names_a_file(given):
        source, text = given, read_text(Path(given), MAX_FILE_BYTES)
    else:
        source, text = quoted(given), given
    track = parse_moves(text, source)
    if not len(track):
        raise GhosthouseError(f"{source} has no moves. Write some, as in L57 D21.")
    return track


def _names_a_file(given: str) -> bool:
    """Whether to read this as a file, so that a missing one is not reported as a bad move."""
    looks_like_one = Path(given).suffix[1:].isalpha() or os.sep in given
    return os.path.exists(given) or (looks_like_one and "#" not in given)


def _frame_facts(game: "Game") -> dict[str, Any]:
    return {
        "frame": game.frame,
        "level": game.level,
        "score": game.score,
        "lives": game.lives,
        "dots_left": game.dots_left,
        "pacman": game.pacman.pixel,
        "ghosts": [
            {"name": ghost.name, "pixel": ghost.pixel, "mode": ghost.mode, "target": ghost.target}
            for ghost in game.ghosts
        ],
    }
