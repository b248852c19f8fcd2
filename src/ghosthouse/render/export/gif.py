"""Pictures as an animated GIF, written a frame at a time so that memory stays flat."""

from collections.abc import Iterable
from itertools import cycle
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from ghosthouse.render.export.formats import Picture, to_image

_UNCHANGED = 255
_KEEP_PREVIOUS = 1
_TRAILER = b";"


def write_gif(stream: BinaryIO, pictures: Iterable[Picture], delays_ms: Iterable[int]) -> None:
    """Write a GIF that loops, with the delays repeating. Each frame holds only what has changed."""
    shown: Picture | None = None
    for picture, delay_ms in zip(pictures, cycle(delays_ms)):
        if shown is None:
            changed = np.ones(picture.shape[:2], bool)
            first = _indexed(picture, changed)
            header, _ = GifImagePlugin.getheader(first, info={"loop": 0, "optimize": False})
            stream.writelines(header)
        else:
            changed = _packed(shown) != _packed(picture)
        rows, cols = _extent(changed, axis=1), _extent(changed, axis=0)
        chunks = GifImagePlugin.getdata(
            _indexed(picture[rows, cols], changed[rows, cols]),
            offset=(cols.start, rows.start),
            duration=delay_ms,
            transparency=_UNCHANGED,
            disposal=_KEEP_PREVIOUS,
            include_color_table=picture.ndim == 3,
        )
        stream.writelines(chunks)
        shown = picture
    stream.write(_TRAILER)


def _packed(picture: Picture) -> NDArray[np.integer]:
    """View a picture as one number for each pixel."""
    return picture.view(np.uint32)[..., 0] if picture.ndim == 3 else picture


def _extent(changed: NDArray[np.bool_], axis: int) -> slice:
    places = np.flatnonzero(changed.any(axis=axis))
    return slice(int(places[0]), int(places[-1]) + 1) if len(places) else slice(0, 1)


def _indexed(picture: Picture, changed: NDArray[np.bool_]) -> Image.Image:
    """Make a GIF frame with unchanged pixels transparent. In 3D it gets its own palette."""
    image = to_image(picture)
    if picture.ndim == 3:
        image = image.quantize(_UNCHANGED, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    patch = Image.fromarray(np.where(changed, np.asarray(image), np.uint8(_UNCHANGED)))
    patch.putpalette(bytes(image.getpalette() or ()).ljust(3 * (_UNCHANGED + 1), b"\0"))
    return patch
