"""`ghosthouse replay`, when the file is a game of Ants."""

from pathlib import Path
from typing import TYPE_CHECKING

from ghosthouse.base.errors import GhosthouseError, quoted, whole_number
from ghosthouse.cli.play import run_window, viewer_context
from ghosthouse.cli.terminal import plain, print_json, progress_bar, tell
from ghosthouse.render.views import ALL_GHOSTS, View

if TYPE_CHECKING:
    from ghosthouse.ants.replays.replay import Replay
    from ghosthouse.render.ants.viewer import ReplayViewer

_MAX_ZOOM = 32


def viewer_for(
    recorded: "Replay", fog: int | None, overlay: str | None, zoom: int
) -> "ReplayViewer":
    """Make a viewer with the fog, overlay and zoom that the options ask for."""
    from ghosthouse.ants.replays.timeline import Timeline
    from ghosthouse.render.ants.viewer import ReplayViewer

    last_player = recorded.replaydata.players - 1
    viewer = ReplayViewer(Timeline(recorded))
    viewer.fog = None if fog is None else whole_number("--fog", fog, 0, last_player)
    if overlay == ALL_GHOSTS:
        viewer.overlay = viewer.usual_overlay
    elif overlay is not None:
        if overlay not in map(str, range(last_player + 1)):
            raise GhosthouseError(
                f"Here --overlay takes a player from 0 to {last_player}, not {quoted(overlay)}."
            )
        viewer.overlay = int(overlay)
    viewer.viewport.zoom = whole_number("--zoom", zoom, 1, _MAX_ZOOM)
    if zoom > 1:
        viewer.look_at_hill()
    return viewer


def export(viewer: "ReplayViewer", out: Path, turns: range, still: int | None, scale: int) -> None:
    from ghosthouse.render.export.ants import export as export_turns
    from ghosthouse.render.export.formats import is_still

    if is_still(out) and still is not None:
        turns = range(still, still + 1)
    with progress_bar("Exporting", keep=False) as show:
        export_turns(viewer, out, turns, scale, lambda done: show(done, len(turns)))
    tell(f"Wrote {out}")


def verify(path: Path, recorded: "Replay", as_json: bool) -> bool:
    """Print the result, and say whether the rules give it too."""
    from ghosthouse.ants.replays.timeline import Timeline
    from ghosthouse.ants.replays.verify import first_difference

    difference = first_difference(recorded)
    scores, cutoff = Timeline(recorded).scores[:, -1].tolist(), recorded.replaydata.cutoff
    if difference:
        tell(f"{path} does not follow the rules: {difference}. It can still be watched.")
    if as_json:
        facts = {"score": scores, "status": recorded.status, "cutoff": cutoff}
        print_json({"verified": not difference, **facts, "turns": recorded.last_turn})
    elif not difference:
        result = f"scores {' '.join(map(str, scores))}, {cutoff} after turn {recorded.last_turn}"
        print(plain(f"{path} is verified: {result}"))
    return not difference


def watch(viewer: "ReplayViewer", turns: range) -> None:
    from ghosthouse.app.screens.ants import AntsScreen

    context = viewer_context(View.TWO_D, None)
    run_window(context, [AntsScreen(context, viewer, turns)])
