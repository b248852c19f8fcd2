"""A 2D frame with the overlay on it and the panel beside it."""

import numpy as np
from numpy.typing import NDArray

from ghosthouse.base.geometry import TILE_PIXELS
from ghosthouse.render.art import sprites
from ghosthouse.render.art.palette import BLACK, GREY, WHITE
from ghosthouse.render.art.sheets import lettering, tinted
from ghosthouse.render.overlay.content import OverlayContent
from ghosthouse.render.overlay.panel import PANEL_COLS, draw_panel
from ghosthouse.render.overlay.shapes import Badge, Shapes, points_along, shapes_of
from ghosthouse.render.scenes import Phase, Scene, cast_of
from ghosthouse.render.view2d.canvas import Canvas
from ghosthouse.render.view2d.hud import Hud
from ghosthouse.render.view2d.screen import SceneCanvas, draw_banners, draw_scene, maze_box
from ghosthouse.rules.common.appearance import Look

_REACH_PIXELS = 4000
_OVERLAID_PHASES = (Phase.READY, Phase.PLAY)


class OverlayCanvas(SceneCanvas):
    """A 2D picture that keeps its overlay's shapes, so that the 3D view can draw them too."""

    shapes = Shapes()


def draw_with_overlay(scene: Scene, hud: Hud | None, content: OverlayContent | None) -> SceneCanvas:
    """Draw a scene with the overlay and the panel, or without them if there is no content."""
    plain = draw_scene(scene, hud)
    if content is None:
        return plain
    canvas = OverlayCanvas(scene, plain.hud, PANEL_COLS * TILE_PIXELS)
    screen = canvas.part(0, 0, plain.width, plain.height)
    screen.pixels[:] = plain.pixels
    if scene.phase in _OVERLAID_PHASES:
        canvas.shapes = shapes_of(content)
        left, top, _, _ = maze_box(scene.engine.info)
        _draw_shapes(screen, canvas.shapes, left, top)
        ghosts = cast_of(scene).ghosts
        for overlay in content.ghosts:
            if (figure := ghosts[overlay.number]).look not in (Look.HIDDEN, Look.EYES):
                ink = WHITE if figure.look == Look.BLUE else BLACK
                initial = sprites.prop(f"initial-{overlay.ghost.name[0]}")
                rows, cols = np.nonzero(initial)
                x, y = left + round(figure.x) - 1, top + round(figure.y) + 1
                _plot(screen, cols + x, rows + y, ink)
    if plain.has_maze:
        draw_banners(screen, scene.engine.info, scene.phase, plain.hud)
    draw_panel(canvas.part(plain.width, 0, canvas.width - plain.width, canvas.height), content)
    return canvas


def _draw_shapes(screen: Canvas, shapes: Shapes, left: int, top: int) -> None:
    """Draw the shapes. Lines, shades and arrows cover only black, so they pass under the actors."""
    layer = Canvas(np.zeros_like(screen.pixels))
    for (col, row), colour in shapes.shades.items():
        x, y = left + col * TILE_PIXELS, top + row * TILE_PIXELS
        layer.fill(x, y, TILE_PIXELS, TILE_PIXELS, colour)
    for line in shapes.lines:
        xs, ys = points_along(line, _REACH_PIXELS).T
        _plot(layer, xs + left, ys + top, line.colour)
    for tile, way, colour, is_barred in shapes.arrows:
        arrow = np.rot90(sprites.prop("cross" if is_barred else "arrow"), -way)
        layer.fill(left + tile.centre.x - 2, top + tile.centre.y - 3, 5, 5)
        layer.place(tinted(arrow, colour), left + tile.centre.x, top + tile.centre.y)
    np.copyto(screen.pixels, layer.pixels, where=screen.pixels == BLACK)
    rows, cols = np.nonzero(sprites.prop("corners"))
    for (col, row), colour in shapes.frames:
        x, y = left + col * TILE_PIXELS, top + row * TILE_PIXELS
        if 0 <= x <= screen.width - TILE_PIXELS and 0 <= y <= screen.height - TILE_PIXELS:
            beneath = screen.pixels[rows + y, cols + x]  # On an actor of that colour, it is grey.
            screen.pixels[rows + y, cols + x] = np.where(beneath == colour, GREY, colour)
    for badge in shapes.badges:
        _draw_badge(screen, badge, left, top)


def _draw_badge(screen: Canvas, badge: Badge, left: int, top: int) -> None:
    """Draw a target's letter on a block, or in an outline if the target is really further off."""
    x, y = left + badge.pixel.x - 4, top + badge.pixel.y - 5
    x = min(max(x, 0), screen.width - 11)
    screen.fill(x, y, 11, 11, badge.colour)
    if badge.is_beyond:
        screen.fill(x + 1, y + 1, 9, 9, BLACK)
    rows, cols = np.nonzero(lettering(badge.letter, WHITE))
    _plot(screen, cols + x + 2, rows + y + 1, badge.colour if badge.is_beyond else BLACK)


def _plot(canvas: Canvas, xs: NDArray[np.intp], ys: NDArray[np.intp], colour: int) -> None:
    inside = (xs >= 0) & (xs < canvas.width) & (ys >= 0) & (ys < canvas.height)
    canvas.pixels[ys[inside], xs[inside]] = colour
