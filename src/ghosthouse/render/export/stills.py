"""A picture as a PNG."""

import io
from typing import BinaryIO

from PIL import Image

from ghosthouse.game.game import Game
from ghosthouse.render.art.palette import RGB, Pixels, enlarged
from ghosthouse.render.flat.screen import draw_scene
from ghosthouse.render.scenes import Scene


def to_image(pixels: Pixels) -> Image.Image:
    """A Pillow image in our palette."""
    image = Image.fromarray(pixels)
    image.putpalette(RGB.tobytes())
    return image


def write_png(stream: BinaryIO, game: Game, scale: int) -> None:
    """Write a picture of the game as it stands."""
    to_image(enlarged(draw_scene(Scene(game)).pixels, scale)).convert("RGB").save(stream, "PNG")


def portrait(game: Game) -> bytes:
    """The picture that Jupyter shows."""
    stream = io.BytesIO()
    write_png(stream, game, scale=2)
    return stream.getvalue()
