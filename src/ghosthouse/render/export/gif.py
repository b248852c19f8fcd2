"""Scenes as an animated GIF, written a frame at a time so that memory stays flat."""

from collections.abc import Iterable
from itertools import cycle, islice
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin

from ghosthouse.render.art.palette import RGB, Pixels, enlarged
from ghosthouse.render.export.stills import to_image
from ghosthouse.render.flat.screen import draw_scene
from ghosthouse.render.scenes import Scene

# Every second scene is kept. Delays are whole hundredths, and these average a thirtieth.
_DELAYS_MS = (30, 30, 40)
_UNCHANGED = len(RGB)
_KEEP_PREVIOUS = 1
_TRAILER = b";"


def write_gif(stream: BinaryIO, scenes: Iterable[Scene], scale: int) -> None:
    """Write a GIF that loops, at 30 frames a second."""
    shown: Pixels | None = None
    for scene, delay_ms in zip(islice(scenes, 0, None, 2), cycle(_DELAYS_MS)):
        pixels = draw_scene(scene).pixels
        if shown is None:
            first = to_image(enlarged(pixels, scale))
            header, _ = GifImagePlugin.getheader(first, info={"loop": 0, "optimize": False})
            stream.writelines(header)
        patch, left, top = (pixels, 0, 0) if shown is None else _changes(shown, pixels)
        chunks = GifImagePlugin.getdata(
            to_image(enlarged(patch, scale)),
            offset=(left * scale, top * scale),
            duration=delay_ms,
            transparency=_UNCHANGED,
            disposal=_KEEP_PREVIOUS,
        )
        stream.writelines(chunks)
        shown = pixels
    stream.write(_TRAILER)


def _changes(before: Pixels, after: Pixels) -> tuple[Pixels, int, int]:
    """The smallest patch that turns one picture into the next, and its top left corner."""
    changed = before != after
    rows, cols = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
    if not len(rows):
        return after[:1, :1], 0, 0
    box = np.s_[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
    return np.where(changed[box], after[box], np.uint8(_UNCHANGED)), int(cols[0]), int(rows[0])
