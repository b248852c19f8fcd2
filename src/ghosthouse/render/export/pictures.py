"""Drawing scenes for an export, in 2D or 3D, and writing one as a PNG."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import BinaryIO

from ghosthouse.game.game import Game
from ghosthouse.match.replay import Players
from ghosthouse.render.export.formats import Picture, to_image
from ghosthouse.render.overlay.content import OverlayBuilder, OverlayContent
from ghosthouse.render.overlay.view2d import draw_with_overlay
from ghosthouse.render.scenes import Scene
from ghosthouse.render.view2d.hud import Hud
from ghosthouse.render.view2d.placing import composed
from ghosthouse.render.view2d.screen import Display, SceneCanvas
from ghosthouse.render.views import View, Viewpoint

WIDTH_3D, HEIGHT_3D = 640, 360
"""A 3D picture, before it is scaled."""

SceneDrawer = Callable[[Scene, int], Picture]
"""Draws a scene, given how many ticks have passed since the last one."""


@contextmanager
def scene_drawer(
    viewpoint: Viewpoint,
    players: Players = Players(),
    content_of: Callable[[Scene], OverlayContent] | None = None,
) -> Iterator[SceneDrawer]:
    """Provide a function that draws scenes. In 2D it needs neither OpenGL nor SDL.

    `content_of` supplies an overlay in place of the viewpoint's.
    """
    builder, scale = OverlayBuilder.of_replay(players), viewpoint.scale
    size_3d = WIDTH_3D * scale, HEIGHT_3D * scale
    display = Display(size_3d, is_3d=True) if viewpoint.view == View.THREE_D else None

    def draw_2d(scene: Scene) -> SceneCanvas:
        content = content_of(scene) if content_of else None
        if viewpoint.overlay and not content:
            content = builder.build(scene.game, viewpoint.overlay)
        return draw_with_overlay(scene, Hud((scene.game.score,), players=players), content, display)

    if viewpoint.view == View.TWO_D:
        yield lambda scene, ticks: composed(draw_2d(scene), scale)
        return
    from ghosthouse.render.export.offscreen import Offscreen

    with Offscreen(size_3d, viewpoint.camera) as offscreen:
        yield lambda scene, ticks: offscreen.draw(draw_2d(scene), ticks)


def write_png(stream: BinaryIO, game: Game, draw: SceneDrawer) -> None:
    """Write a picture of the game as it stands."""
    to_image(draw(Scene(game), 0)).convert("RGB").save(stream, "PNG")


def portrait(game: Game) -> bytes:
    """Make the PNG that Jupyter shows for a game."""
    stream = io.BytesIO()
    with scene_drawer(Viewpoint()) as draw:
        write_png(stream, game, draw)
    return stream.getvalue()
