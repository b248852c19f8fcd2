"""A picture as a PNG."""

import io
from typing import BinaryIO

from PIL import Image

from ghosthouse.game.game import Game
from ghosthouse.render.art.palette import RGB
from ghosthouse.render.export.pictures import Photographer, Picture, photographer
from ghosthouse.render.scenes import Scene
from ghosthouse.render.views import Viewpoint


def to_image(picture: Picture) -> Image.Image:
    """A Pillow image, in our palette or in full colour."""
    image = Image.fromarray(picture)
    if picture.ndim == 3:
        return image.convert("RGB")
    image.putpalette(RGB.tobytes())
    return image


def write_png(stream: BinaryIO, game: Game, take: Photographer) -> None:
    """Write a picture of the game as it stands."""
    to_image(take(Scene(game), 0)).convert("RGB").save(stream, "PNG")


def portrait(game: Game) -> bytes:
    """The picture that Jupyter shows."""
    stream = io.BytesIO()
    with photographer(Viewpoint()) as take:
        write_png(stream, game, take)
    return stream.getvalue()
