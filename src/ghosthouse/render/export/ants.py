"""An Ants replay as a PNG, a GIF or an MP4."""

from collections.abc import Callable, Iterator
from pathlib import Path

from ghosthouse.render.ants.viewer import TURNS_PER_SECOND, ReplayViewer
from ghosthouse.render.art.palette import Pixels
from ghosthouse.render.export.formats import exporting, is_gif, is_still, to_image
from ghosthouse.render.export.gif import write_gif
from ghosthouse.render.view2d.placing import composed

_MP4_PICTURES_PER_TURN = 3


def export(
    viewer: ReplayViewer, path: Path, turns: range, scale: int, on_turn: Callable[[int], None]
) -> None:
    """Write turns to a file (only the last, to a PNG). `on_turn` is told how many are drawn."""

    def pictures(per_turn: int) -> Iterator[Pixels]:
        for done, turn in enumerate(turns):
            on_turn(done)
            for part in range(per_turn):
                time = min(turn + part / per_turn, turns[-1])
                yield composed(viewer.draw(time), scale)

    with exporting(path) as stream:
        if is_still(path):
            picture = composed(viewer.draw(turns[-1]), scale)
            to_image(picture).convert("RGB").save(stream, "PNG")
        elif is_gif(path):
            write_gif(stream, pictures(1), [1000 // TURNS_PER_SECOND])
        else:
            from ghosthouse.render.export.mp4 import write_mp4

            frames = ((picture, None) for picture in pictures(_MP4_PICTURES_PER_TURN))
            write_mp4(stream, frames, TURNS_PER_SECOND * _MP4_PICTURES_PER_TURN)
