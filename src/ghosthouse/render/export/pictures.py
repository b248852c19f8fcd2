"""Scenes as pictures, in whichever view an export asks for."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ghosthouse.match.replay import Players
from ghosthouse.render.art.palette import enlarged
from ghosthouse.render.export.formats import Picture
from ghosthouse.render.flat.hud import Hud
from ghosthouse.render.flat.screen import SceneCanvas
from ghosthouse.render.overlay.flat import draw_study
from ghosthouse.render.overlay.study import Observer, Study
from ghosthouse.render.scenes import Scene
from ghosthouse.render.views import View, Viewpoint

SOLID_WIDTH, SOLID_HEIGHT = 640, 360
"""A 3D picture, before it is scaled."""

Photographer = Callable[[Scene, int], Picture]
"""It takes a scene, and how many ticks have passed since the last."""


@contextmanager
def photographer(
    viewpoint: Viewpoint,
    players: Players = Players(),
    study: Callable[[Scene], Study] | None = None,
) -> Iterator[Photographer]:
    """The 2D view needs neither OpenGL nor SDL. `study` takes the place of the usual overlay."""
    if viewpoint.overlay and not study:
        observer, focus = Observer.of_replay(players), viewpoint.overlay

        def study(scene: Scene) -> Study:
            return observer.study(scene.game, focus)

    def flat(scene: Scene) -> SceneCanvas:
        return draw_study(
            scene, Hud((scene.game.score,), players=players), study(scene) if study else None
        )

    scale = viewpoint.scale
    if viewpoint.view == View.FLAT:
        yield lambda scene, ticks: enlarged(flat(scene).pixels, scale)
        return
    from ghosthouse.render.solid.offscreen import Offscreen

    with Offscreen((SOLID_WIDTH * scale, SOLID_HEIGHT * scale), viewpoint.camera) as offscreen:
        yield lambda scene, ticks: offscreen.draw(flat(scene), ticks)
