"""`ghosthouse solve`: searching for patterns."""

import os
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from ghosthouse.base.errors import GhosthouseError, one_of
from ghosthouse.cli import options
from ghosthouse.cli.terminal import print_json, progress_bar, tell

if TYPE_CHECKING:
    from ghosthouse.game.starting import Arcade
    from ghosthouse.match.moves import Track
    from ghosthouse.solver.patterns import Search

GOALS = ("fastest", "perfect")
NOT_FOUND_STATUS = 1
_MOST_SECONDS = 10**6
_WHOLE_GAME_LIVES = 5


def solve(
    goal: Annotated[
        str, Option(help="fastest, or perfect to eat every blue ghost too.", metavar="NAME")
    ] = "fastest",
    level: options.Level = None,
    maze: options.Maze = None,
    seed: options.Seed = None,
    hard: options.Hard = None,
    seconds: Annotated[float, options.number("How long to search.", metavar="S", kind=float)] = 60,
    playable: Annotated[
        bool, Option("--playable", help="No reversals or waits, and any turn may be asked early.")
    ] = False,
    whole_game: Annotated[
        bool,
        Option("--whole-game", help="Play a perfect game to level 256, however long it takes."),
    ] = False,
    record: Annotated[Path | None, Option(help="Save it as a replay.", metavar="FILE")] = None,
    out: Annotated[Path | None, Option(help="Draw its route in a .png.", metavar="FILE")] = None,
    json: options.Json = False,
) -> None:
    """Find a pattern that clears a board with both fruits and no death.

    Ctrl-C ends the search with the best pattern so far.
    """
    is_perfect = one_of("goal", goal, GOALS) == "perfect"
    if not 0 < seconds <= _MOST_SECONDS:
        raise GhosthouseError(f"--seconds must be above 0 and at most {_MOST_SECONDS:,}.")
    if whole_game and (maze or playable or out):
        raise GhosthouseError("--whole-game takes no --maze, --playable or --out.")
    settings = options.game_settings(level=level, seed=seed, hard=hard)

    from ghosthouse.game.starting import Arcade
    from ghosthouse.solver.patterns import Search, perfect_game

    _check_files(record, out)
    if whole_game:
        game = Arcade(lives=_WHOLE_GAME_LIVES, **settings)
        with progress_bar("Solving") as show:
            track = perfect_game(game, lambda reached: show(reached, 256))
    else:
        game = Arcade(maze=options.load_maze(maze), **settings)
        track = _best_within(game, Search(is_perfect, playable), seconds)
    _save_and_print(game, track, record, out, json)


def _check_files(record: Path | None, out: Path | None) -> None:
    from ghosthouse.match.replay import check_replaceable
    from ghosthouse.render.export.formats import check_still

    if record:
        check_replaceable(record)
    if out:
        check_still(out, "a route")
    if record and out and os.path.realpath(record) == os.path.realpath(out):
        raise GhosthouseError(f"--record and --out both name {out}. Give each its own file.")


def _best_within(game: "Arcade", search: "Search", seconds: float) -> "Track":
    from ghosthouse.solver.patterns import beam_search, better_patterns

    beam_search(game, search, 1, 1, lambda: False)  # Compiling is not on the clock.
    # With fewer moves to choose from, a beam of the same width often hunts better.
    has_rival = search.is_perfect and not search.is_playable
    rivals = [search._replace(is_playable=True)] if has_rival else []
    best, started = None, time.monotonic()
    try:
        with progress_bar("Searching", keep=False) as show:

            def should_stop() -> bool:
                spent = time.monotonic() - started
                show(round(1000 * spent), round(1000 * seconds))
                return spent >= seconds

            for best in better_patterns(game, search, should_stop, *rivals):
                tell(f"{len(best):,} frames, after {time.monotonic() - started:.1f} s")
    except KeyboardInterrupt:
        tell("Stopped.")
    if best is None:
        tell("No pattern was found. There may be none, or more --seconds may find one.")
        raise typer.Exit(NOT_FOUND_STATUS)
    return best


def _save_and_print(
    game: "Arcade", track: "Track", record: Path | None, out: Path | None, as_json: bool
) -> None:
    import numpy as np

    from ghosthouse.base.geometry import NO_MOVE
    from ghosthouse.match.moves import format_moves
    from ghosthouse.match.recorder import record_moves
    from ghosthouse.match.replay import Players
    from ghosthouse.render.export.formats import exporting
    from ghosthouse.render.export.route import route_map
    from ghosthouse.rules.common import MOVE_COLUMNS, STICK
    from ghosthouse.solver.patterns import first_blue_choice

    moves = np.full((len(track), MOVE_COLUMNS), NO_MOVE, np.uint8)
    moves[:, STICK] = track
    replay = record_moves(game.copy(), moves, Players("solver"))
    chance_frame = first_blue_choice(game, track)
    if record:
        replay.save(record)
    if out:
        with exporting(out) as stream:
            route_map(game, track).save(stream, "PNG")
    text, score = format_moves(track), replay.result.score
    if as_json:
        luck = {"depends_on_blue_ghosts": chance_frame is not None, "first_blue_turn": chance_frame}
        print_json({"moves": text, "frames": len(track), "score": score, **luck})
        return
    print(f"# Level {game.level}: {score:,} points in {len(track):,} frames.")
    if chance_frame is None:
        print("# It depends on no blue ghost's turn.")
    else:
        since = f"From frame {chance_frame:,}"
        print(f"# {since} it depends on blue ghosts' turns, unlike the arcade's.")
    print(text)
