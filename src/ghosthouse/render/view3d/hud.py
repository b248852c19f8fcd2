"""Scores, banners and the minimap over the 3D view. All are cut from the 2D picture."""

import numpy as np

from ghosthouse.base.geometry import TILE_PIXELS
from ghosthouse.render.art.letters import lettering
from ghosthouse.render.view2d.canvas import SCREEN_WIDTH, fitted
from ghosthouse.render.view2d.hud import FOOTER_ROWS, HEADER_ROWS
from ghosthouse.render.view2d.screen import SceneCanvas, banners, maze_box
from ghosthouse.render.view3d.quads import Quads

_HUD_ROWS_PER_SCREEN = 45
_MINIMAP_SHARE = 0.3
_WIDE_ASPECT = 1.5
_PANEL_OPACITY = 0.7
_BANNER_HEIGHTS = (0.2, 0.3)


def draw_hud(quads: Quads, canvas: SceneCanvas, size: tuple[int, int], is_close: bool) -> None:
    """The minimap shows when the camera is close, or when there is room beside the maze."""
    width, height = size
    scale = max(1, min(width // SCREEN_WIDTH, round(height / _HUD_ROWS_PER_SCREEN / TILE_PIXELS)))
    column, left = (canvas.screen_width - SCREEN_WIDTH) // 2, (width - SCREEN_WIDTH * scale) / 2
    header, footer = HEADER_ROWS * TILE_PIXELS, FOOTER_ROWS * TILE_PIXELS
    header_top, footer_top = 2 * scale, height - footer * scale
    if is_close:
        quads.load(np.zeros((1, 1), np.uint8))
        quads.draw((0, 0, width, header_top + header * scale), 0, 0, 1, _PANEL_OPACITY)
        quads.draw((0, 0, width, footer * scale), 0, footer_top, 1, _PANEL_OPACITY)
    quads.load(canvas.pixels)
    quads.draw((column, 0, SCREEN_WIDTH, header), left, header_top, scale, 0)
    quads.draw((column, canvas.height - footer, SCREEN_WIDTH, footer), left, footer_top, scale, 0)
    if is_close or width > _WIDE_ASPECT * height:
        maze = _, _, maze_width, maze_height = maze_box(canvas.scene.game._info)
        map_scale = min(_MINIMAP_SHARE * min(size) / max(maze_width, maze_height), scale)
        top = (6 + header * is_close) * scale
        quads.draw(maze, width - maze_width * map_scale - 4 * scale, top, map_scale, 0.85)
    for line, banner in enumerate(banners(canvas.scene.phase, canvas.hud)):
        if banner:
            text, colour = banner
            letters = lettering(f" {text} ", colour)
            quads.load(np.pad(letters, ((3, 4), (0, 0))))
            large, (_, length) = min(scale + 1, width // letters.shape[1]), letters.shape
            top = round(height * _BANNER_HEIGHTS[line])
            quads.draw(
                (0, 0, length, TILE_PIXELS + 7),
                (width - length * large) / 2,
                top,
                large,
                _PANEL_OPACITY,
            )


def panel_scale(canvas: SceneCanvas, size: tuple[int, int]) -> float:
    """An overlay's panel stands beside the 3D picture, as large as it would be in 2D."""
    _, _, scale = fitted((canvas.width, canvas.height), size, is_whole=True)
    return scale


def draw_panel(quads: Quads, canvas: SceneCanvas, size: tuple[int, int]) -> None:
    (width, height), scale = size, panel_scale(canvas, size)
    panel = canvas.screen_width, 0, canvas.width - canvas.screen_width, canvas.height
    left = width - (canvas.width - canvas.screen_width) * scale
    quads.load(canvas.pixels)
    quads.draw(panel, left, (height - canvas.height * scale) / 2, scale, 1)
