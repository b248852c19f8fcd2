"""Scores, banners and the minimap over the 3D view. All are cut from the 2D picture."""

from collections.abc import Iterator

import numpy as np

from ghosthouse.base.geometry import TILE_PIXELS
from ghosthouse.render.art.sheets import lettering
from ghosthouse.render.view2d.canvas import SCREEN_WIDTH, fitted
from ghosthouse.render.view2d.hud import FOOTER_ROWS, HEADER_ROWS
from ghosthouse.render.view2d.screen import SceneCanvas, banners, maze_box
from ghosthouse.render.view3d.shot import Quad

_HUD_ROWS_PER_SCREEN = 45
_MINIMAP_SHARE = 0.3
_WIDE_ASPECT = 1.5
_PANEL_OPACITY = 0.7
_BANNER_HEIGHTS = (0.2, 0.3)
_BLACK = np.zeros((1, 1), np.uint8)


def hud_quads(canvas: SceneCanvas, size: tuple[int, int], is_close: bool) -> Iterator[Quad]:
    """Place the scores and banners, and the minimap if the camera is close or there is room."""
    (width, height), pixels = size, canvas.pixels
    scale = max(1, min(width // SCREEN_WIDTH, round(height / _HUD_ROWS_PER_SCREEN / TILE_PIXELS)))
    column, left = (canvas.screen_width - SCREEN_WIDTH) // 2, (width - SCREEN_WIDTH * scale) / 2
    header, footer = HEADER_ROWS * TILE_PIXELS, FOOTER_ROWS * TILE_PIXELS
    header_top, footer_top = 2 * scale, height - footer * scale
    if is_close:
        yield Quad(_BLACK, (0, 0, width, header_top + header * scale), 0, 0, 1, _PANEL_OPACITY)
        yield Quad(_BLACK, (0, 0, width, footer * scale), 0, footer_top, 1, _PANEL_OPACITY)
    yield Quad(pixels, (column, 0, SCREEN_WIDTH, header), left, header_top, scale, 0)
    footer_part = column, canvas.height - footer, SCREEN_WIDTH, footer
    yield Quad(pixels, footer_part, left, footer_top, scale, 0)
    if is_close or width > _WIDE_ASPECT * height:
        maze = _, _, maze_width, maze_height = maze_box(canvas.scene.engine.info)
        map_scale = min(_MINIMAP_SHARE * min(size) / max(maze_width, maze_height), scale)
        top = (6 + header * is_close) * scale
        yield Quad(pixels, maze, width - maze_width * map_scale - 4 * scale, top, map_scale, 0.85)
    for banner, share in zip(banners(canvas.scene.phase, canvas.hud), _BANNER_HEIGHTS, strict=True):
        if banner:
            text, colour = banner
            letters = np.pad(lettering(f" {text} ", colour), ((3, 4), (0, 0)))
            rows, cols = letters.shape
            large = min(scale + 1, width // cols)
            corner = (width - cols * large) / 2, round(height * share)
            yield Quad(letters, (0, 0, cols, rows), *corner, large, _PANEL_OPACITY)


def panel_quad(canvas: SceneCanvas, size: tuple[int, int]) -> Quad:
    """Place an overlay's panel at the right, as large as in 2D. With no overlay it has no width."""
    (width, height), panel_width = size, canvas.width - canvas.screen_width
    _, _, scale = fitted((canvas.width, canvas.height), size, is_whole=True)
    corner = width - panel_width * scale, (height - canvas.height * scale) / 2
    part = canvas.screen_width, 0, panel_width, canvas.height
    return Quad(canvas.pixels, part, *corner, scale, 1)
