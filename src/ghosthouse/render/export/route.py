"""A pattern as a map: Pac-Man's way over the board, in panels so that it seldom crosses itself."""

from colorsys import hsv_to_rgb
from itertools import pairwise

import numpy as np
from PIL import Image, ImageDraw

from ghosthouse.base.geometry import STEPS, TILE_PIXELS
from ghosthouse.game.game import Game, engine_of
from ghosthouse.match.moves import Track
from ghosthouse.render.art.palette import RGB, enlarged
from ghosthouse.render.scenes import Phase, Scene
from ghosthouse.render.view2d.board import draw_board
from ghosthouse.render.view2d.canvas import Canvas
from ghosthouse.rules.common.events import FRUIT, GHOST_EATEN

PANELS = 4
_SCALE = 2
_CAPTION_PIXELS = 2 * TILE_PIXELS
_LEAST_WIDTH_PIXELS = 20 * TILE_PIXELS
_ARROW_EVERY_FRAMES, _ARROW_PIXELS = 28, 9
_LANE_PIXELS = 3
"""The line keeps to the right, so that there and back are both seen."""
_HUE_RANGE = (0.15, 0.95)


def route_map(game: Game, track: Track) -> Image.Image:
    """Draw a pattern in panels, each on the board as it then was. The line runs yellow to red."""
    game = game.copy()
    panels = [_play_panel(game, part) for part in np.array_split(track, min(PANELS, len(track)))]
    width, height = panels[0].size
    sheet = Image.new("RGB", (2 * width, -(-len(panels) // 2) * height))
    for index, panel in enumerate(panels):
        sheet.paste(panel, (index % 2 * width, index // 2 * height))
    return sheet


def _play_panel(game: Game, part: Track) -> Image.Image:
    """Play part of a pattern on `game`, and draw its route."""
    width, height = game.maze.width * TILE_PIXELS, game.maze.height * TILE_PIXELS
    size = (height + _CAPTION_PIXELS, max(width + TILE_PIXELS, _LEAST_WIDTH_PIXELS))
    canvas = Canvas(np.zeros(size, np.uint8))
    canvas.write(f"frames {game.frame + 1}-{game.frame + len(part)}", 0.5, 0.5)
    draw_board(canvas.part(0, _CAPTION_PIXELS, width, height), Scene(game, Phase.READY))
    image = Image.fromarray(RGB[enlarged(canvas.pixels, _SCALE)])
    caption = image.crop((0, 0, image.width, _CAPTION_PIXELS * _SCALE))
    pen, places, prizes = ImageDraw.Draw(image), [_place(game)], []
    for stick in part.tolist():
        if engine_of(game).step(stick) & (FRUIT | GHOST_EATEN):
            prizes.append(_place(game))
        places.append(_place(game))
    for frame, (start, end) in enumerate(pairwise(places)):
        if 0 < abs(end - start) < TILE_PIXELS * _SCALE:  # A tunnel is a jump.
            colour = _colour(frame / len(part))
            pen.line([_xy(start), _xy(end)], colour, width=3)
            if frame % _ARROW_EVERY_FRAMES == 0:
                back = (start - end) / abs(start - end) * _ARROW_PIXELS
                arrowhead = end, end + back * (1 + 0.6j), end + back * (1 - 0.6j)
                pen.polygon([_xy(corner) for corner in arrowhead], colour)
    for prize in prizes:
        pen.circle(_xy(prize), _ARROW_PIXELS, outline="white", width=2)
    image.paste(caption)  # A tunnel may lead under it.
    return image


def _place(game: Game) -> complex:
    """Give the line's point for where Pac-Man is, with x and y as one complex number."""
    (x, y), (dx, dy) = game.pacman.pixel, STEPS[game.pacman.facing]
    return complex(x + 1, y + _CAPTION_PIXELS) * _SCALE + complex(dx, dy) * 1j * _LANE_PIXELS


def _xy(place: complex) -> tuple[float, float]:
    return place.real, place.imag


def _colour(share: float) -> tuple[int, ...]:
    first, last = _HUE_RANGE
    return tuple(round(255 * part) for part in hsv_to_rgb(first + share * (last - first), 0.7, 1))
