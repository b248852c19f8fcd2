"""Telling an export's format from its file name, and handing pictures to Pillow."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ghosthouse.base.errors import GhosthouseError
from ghosthouse.base.files import check_writable
from ghosthouse.base.lazy import require_extra
from ghosthouse.render.art.palette import RGB

Picture = NDArray[np.uint8]
"""Palette indexes in 2D. In 3D it has a third axis, of red, green, blue and a spare."""


def is_still(path: Path) -> bool:
    """Whether a name asks for one picture, not a film."""
    return path.suffix.lower() == ".png"


def is_gif(path: Path) -> bool:
    return path.suffix.lower() == ".gif"


def check_export(path: Path) -> None:
    """Refuse at once an export that could not be finished."""
    if not (is_still(path) or is_gif(path)):
        if path.suffix.lower() != ".mp4":
            raise GhosthouseError(f"Can't export to {path}. End the name with .png, .gif or .mp4.")
        require_extra("video", "MP4", "av")
    check_writable(path)


def to_image(picture: Picture) -> Image.Image:
    """Convert a picture to a Pillow image, in our palette or in full colour."""
    image = Image.fromarray(picture)
    if picture.ndim == 3:
        return image.convert("RGB")
    image.putpalette(RGB.tobytes())
    return image
