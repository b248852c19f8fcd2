"""Telling an export's format from its file name, and handing pictures to Pillow."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ghosthouse.base.errors import GhosthouseError
from ghosthouse.base.lazy import require_extra
from ghosthouse.base.outputs import FileKind, check_output, replacing
from ghosthouse.render.art.palette import RGB

Picture = NDArray[np.uint8]
"""Palette indexes in 2D. In 3D it has a third axis, of red, green, blue and a spare."""

PNG = FileKind("a PNG", rb"\x89PNG\r\n")
GIF = FileKind("a GIF", rb"GIF8[79]a")
_MP4 = FileKind("an MP4", rb"....ftyp")
_KINDS = {".png": PNG, ".gif": GIF, ".mp4": _MP4}


def is_still(path: Path) -> bool:
    """Whether a name asks for one picture, not a film."""
    return path.suffix.lower() == ".png"


def is_gif(path: Path) -> bool:
    return path.suffix.lower() == ".gif"


def check_export(path: Path) -> None:
    """Refuse at once an export that could not be finished."""
    check_output(path, _kind_of(path))


def check_still(path: Path, subject: str) -> None:
    """Do as `check_export` does, for what can only be drawn as one picture."""
    if not is_still(path):
        raise GhosthouseError(f"Can't draw {subject} in {path}. End the name with .png.")
    check_export(path)


def exporting(path: Path) -> AbstractContextManager[BinaryIO]:
    """Open the file of an export, which replaces only a file of the same format."""
    return replacing(path, _kind_of(path))


def _kind_of(path: Path) -> FileKind:
    if not (kind := _KINDS.get(path.suffix.lower())):
        raise GhosthouseError(f"Can't export to {path}. End the name with .png, .gif or .mp4.")
    if kind is _MP4:
        require_extra("video", "MP4", "av")
    return kind


def to_image(picture: Picture) -> Image.Image:
    """Convert a picture to a Pillow image, in our palette or in full colour."""
    image = Image.fromarray(picture)
    if picture.ndim == 3:
        return image.convert("RGB")
    image.putpalette(RGB.tobytes())
    return image
