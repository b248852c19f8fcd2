"""`ghosthouse replay`: watching, verifying and exporting recorded games."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ghosthouse.base.errors import GhosthouseError, whole_number
from ghosthouse.cli import ants_replay, options
from ghosthouse.cli.play import run_window, viewer_context
from ghosthouse.cli.terminal import plain, print_json, progress_bar, tell
from ghosthouse.render.views import ALL_GHOSTS, View, Viewpoint
from ghosthouse.rules.sights import read_sights

if TYPE_CHECKING:
    from ghosthouse.match.replay import Replay

DIVERGED_STATUS = 1


def replay(
    file: Annotated[
        Path | None, typer.Argument(help="A replay. The default is your latest.", metavar="[FILE]")
    ] = None,
    check: Annotated[
        bool, typer.Option("--check", help="Verify it, and print its result.")
    ] = False,
    out: options.Out = None,
    first: Annotated[
        int | None,
        options.number("The first frame. 0 is the opening.", "--from", metavar="FRAME"),
    ] = None,
    last: Annotated[int | None, options.number("The last frame.", "--to", metavar="FRAME")] = None,
    scale: options.Scale = 2,
    overlay: Annotated[
        str | None,
        typer.Option(
            help="Show what the ghosts think: all, which is the default, or one. "
            "For Ants, what champion or memetix thinks as a player.",
            metavar="[GHOST|PLAYER]",
        ),
    ] = None,
    fog: Annotated[
        int | None, options.number("For Ants: show what one player saw.", metavar="PLAYER")
    ] = None,
    zoom: Annotated[
        int | None, options.number("For Ants: zoom in on a hill, 1 to 32 times.")
    ] = None,
    view: options.View = None,
    camera: options.Camera = None,
    json: options.Json = False,
    sight: options.Sight = None,
) -> None:
    """Watch, verify or export a recorded game.

    A PNG shows the frame given by --to or else by --from, and with neither the last one.
    In a game of Ants, --from and --to count turns.
    """

    from ghosthouse.ants.replays.replay import is_ants_replay, load_replay

    if file and is_ants_replay(file):
        _check_for_ants(options.view_and_camera(view, camera)[0], sight)
        game = load_replay(file)
        turns = _span(game.last_turn, first, last)
        viewer = ants_replay.viewer_for(game, fog, overlay, 1 if zoom is None else zoom)
        if out:
            ants_replay.export(viewer, out, turns, first if last is None else last, scale)
        if (check or json) and not ants_replay.verify(file, game, json):
            raise typer.Exit(DIVERGED_STATUS)
        if not (out or check or json):
            ants_replay.watch(viewer, turns)
        return

    viewpoint = options.viewpoint(view, camera, scale, overlay or (ALL_GHOSTS if sight else None))
    viewpoint = replace(viewpoint, sights=read_sights(sight))
    path = file or _latest()
    recorded, is_verified = _open_and_verify(path)
    if fog is not None or zoom is not None:
        raise GhosthouseError(f"--fog and --zoom are for Ants, and {path} is a game of Pac-Man.")
    frames = _span(len(recorded.moves), first, last)
    if out:
        _export(recorded, out, frames, first if last is None else last, viewpoint)
    if check or json:
        _print_result(path, recorded, is_verified, json)
    elif not out:
        from ghosthouse.app.screens.watch import watch
        from ghosthouse.jit import no_waiting

        context = viewer_context(*options.view_and_camera(view, camera))
        with no_waiting():
            run_window(
                context, [watch(context, recorded, frames, viewpoint.overlay, viewpoint.sights)]
            )


def _check_for_ants(view: View | None, sight: str | None) -> None:
    if view == View.THREE_D:
        raise GhosthouseError("Ants has no 3D view. Leave out --view and --camera.")
    if sight:
        raise GhosthouseError("Ants has its own sight. Use --fog to see a player's.")


def _open_and_verify(path: Path) -> tuple["Replay", bool]:
    from ghosthouse.match.replay import open_replay

    with progress_bar("Verifying", keep=False) as show:
        recorded, warning = open_replay(path, show)
    if warning:
        tell(warning)
    return recorded, warning is None


def _latest() -> Path:
    from ghosthouse.app.storage import DEMO_REPLAY, REPLAYS_FOLDER, data_folder

    folder = data_folder() / REPLAYS_FOLDER
    if paths := list(folder.glob("*.json")):
        return max(paths, key=lambda path: (path.name != DEMO_REPLAY, path.lstat().st_mtime))
    raise GhosthouseError(f"There are no replays in {folder} yet. Play a game, or name a file.")


def _span(end: int, first: int | None, last: int | None) -> range:
    first = whole_number("--from", first or 0, 0, end)
    return range(first, whole_number("--to", end if last is None else last, first, end) + 1)


def _export(
    recorded: "Replay", out: Path, frames: range, still: int | None, viewpoint: Viewpoint
) -> None:
    from ghosthouse.render.export.formats import is_still
    from ghosthouse.render.export.replays import export_film, export_frame

    if is_still(out):
        export_frame(recorded, out, frames[-1] if still is None else still, viewpoint)
    else:
        start, count = frames[0], len(frames)
        with progress_bar("Exporting") as show:
            export_film(recorded, out, frames, viewpoint, lambda at: show(at - start, count))
    tell(f"Wrote {out}")
    if recorded.marks.is_cut_by(frames[-1]):
        tell(f"The replay had no room for marks from frame {recorded.marks.cut_at} on.")


def _print_result(path: Path, recorded: "Replay", is_verified: bool, as_json: bool) -> None:
    import msgspec

    result = recorded.result
    if as_json:
        print_json({"verified": is_verified} | msgspec.structs.asdict(result))
    elif is_verified:
        lives = f"lives {result.lives}" if result.lives else "game over"
        facts = f"score {result.score}, level {result.level}, {lives}, {result.frames} frames"
        print(plain(f"{path} is verified: {facts}"))
    if not is_verified:
        raise typer.Exit(DIVERGED_STATUS)
