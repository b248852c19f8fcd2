"""The 3D view with no display."""

import sys

import moderngl
import numpy as np
from numpy.typing import NDArray

from ghosthouse.base.errors import GhosthouseError
from ghosthouse.render.view2d.screen import SceneCanvas
from ghosthouse.render.view3d.cameras import Camera
from ghosthouse.render.view3d.painter import Painter
from ghosthouse.render.view3d.quads import Quads
from ghosthouse.render.view3d.target import Target
from ghosthouse.render.views import CameraName


class Offscreen:
    """A context and a framebuffer of its own. Use it in a `with` statement."""

    def __init__(self, size: tuple[int, int], camera: CameraName, is_smooth: bool = True) -> None:
        try:
            options = {"backend": "egl"} if sys.platform == "linux" else {}
            self._context = moderngl.create_context(330, standalone=True, **options)  # type: ignore[arg-type]
        except Exception as error:  # That is all that moderngl raises.
            raise GhosthouseError(
                f"3D needs OpenGL 3.3, which is not to be had here ({error}). On Debian or Ubuntu, "
                "install libegl1 and libgl1-mesa-dri. Or leave out --view 3d."
            ) from None
        self.camera = Camera(camera)
        self._painter, self._quads = Painter(self._context, self.camera), Quads(self._context)
        self._is_smooth = is_smooth
        self.resize(size)

    def __enter__(self) -> "Offscreen":
        return self

    def __exit__(self, *_: object) -> None:
        self._context.gc_mode = (
            "context_gc"  # What is collected later must not reach another context.
        )
        with self._context:  # Leaving this frees the thread for a window's context.
            pass
        self._context.release()

    def resize(self, size: tuple[int, int]) -> None:
        self._target = Target(self._context, size, self._is_smooth)

    def draw(
        self, canvas: SceneCanvas, ticks: float = 1, early_ticks: float = 0
    ) -> NDArray[np.uint8]:
        """A picture of (height, width, 4). An intermission stays flat."""
        width, height = self._target.size
        self._target.use()
        if canvas.has_maze:
            self._painter.draw(canvas, ticks, early_ticks)
        else:
            self._quads.show(canvas.pixels, is_whole=False)
        rows = np.frombuffer(self._target.resolved().read(components=4), np.uint8).reshape(
            height, width, 4
        )
        return rows[::-1].copy()
