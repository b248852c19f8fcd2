"""A picture as a PNG."""

import io
from typing import BinaryIO

from ghosthouse.game.game import Game
from ghosthouse.render.export.formats import to_image
from ghosthouse.render.export.pictures import Photographer, photographer
from ghosthouse.render.scenes import Scene
from ghosthouse.render.views import Viewpoint


def write_png(stream: BinaryIO, game: Game, take: Photographer) -> None:
    """Write a picture of the game as it stands."""
    to_image(take(Scene(game), 0)).convert("RGB").save(stream, "PNG")


def portrait(game: Game) -> bytes:
    """The picture that Jupyter shows."""
    stream = io.BytesIO()
    with photographer(Viewpoint()) as take:
        write_png(stream, game, take)
    return stream.getvalue()
