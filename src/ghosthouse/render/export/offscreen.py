"""Drawing in 3D without a window."""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ghosthouse.base.errors import GhosthouseError
from ghosthouse.render.view2d.placing import flat_view
from ghosthouse.render.view2d.screen import SceneCanvas
from ghosthouse.render.view3d.cameras import Camera
from ghosthouse.render.view3d.director import Director
from ghosthouse.render.views import CameraName

try:
    import moderngl

    from ghosthouse.render.export.painter import FlatPainter, Painter
except ImportError as error:
    raise GhosthouseError(
        f"The 3D view needs moderngl, which can't be imported ({error}). It has no wheel "
        "for Linux or Windows on Arm. With a C++ compiler you can build it: pip install moderngl"
    ) from None

SAMPLES = 4


def new_context(**options: Any) -> moderngl.Context:
    """Get at OpenGL 3.3: the current window's, unless the options say `standalone`."""
    return moderngl.create_context(330, **options)


def is_software(context: moderngl.Context) -> bool:
    """Whether OpenGL runs on the CPU, where smoothing edges costs too much."""
    name = context.info["GL_RENDERER"].lower()
    return any(word in name for word in ("llvmpipe", "softpipe", "swiftshader", "software"))


class Target:
    """A framebuffer to draw on, with or without smoothed edges."""

    def __init__(self, context: moderngl.Context, size: tuple[int, int], is_smooth: bool) -> None:
        if max(size) > context.info["GL_MAX_RENDERBUFFER_SIZE"]:
            raise GhosthouseError("That picture is too large for OpenGL here. Make it smaller.")
        self._context, self.size = context, size
        samples = min(SAMPLES, context.max_samples) if is_smooth else 0
        colour = context.renderbuffer(size, samples=samples)
        self._drawn = context.framebuffer(colour, context.depth_renderbuffer(size, samples=samples))
        self._plain = context.framebuffer(context.renderbuffer(size)) if samples else self._drawn

    def use(self) -> None:
        self._drawn.use()

    def resolved(self) -> moderngl.Framebuffer:
        """Give what has been drawn, reduced to one sample for each pixel."""
        if self._plain is not self._drawn:
            self._context.copy_framebuffer(self._plain, self._drawn)
        return self._plain


class Offscreen:
    """Draws 3D pictures with no display, in a context of its own. Use it in a `with` statement."""

    def __init__(self, size: tuple[int, int], camera: CameraName, is_smooth: bool = True) -> None:
        try:
            options = {"backend": "egl"} if sys.platform == "linux" else {}
            self._context = new_context(standalone=True, **options)
        except Exception as error:  # That is all that moderngl raises.
            remedy = (
                "On Debian or Ubuntu, install libegl1 and libgl1-mesa-dri"
                if sys.platform == "linux"
                else "Update the graphics driver"
            )
            raise GhosthouseError(
                f"3D needs OpenGL 3.3, which is not to be had here ({error}). {remedy}. "
                "Or leave out --view 3d."
            ) from None
        self.camera = Camera(camera)
        self._director, self._painter = Director(self.camera), Painter(self._context)
        self._flat = FlatPainter(self._context)
        self._is_smooth = is_smooth
        self.resize(size)

    def __enter__(self) -> "Offscreen":
        return self

    def __exit__(self, *_: object) -> None:
        self._context.gc_mode = "context_gc"  # Later collections must not reach another context.
        with self._context:  # Leaving this frees the thread for a window's context.
            pass
        self._context.release()

    def resize(self, size: tuple[int, int]) -> None:
        self._target = Target(self._context, size, self._is_smooth)

    def draw(
        self, canvas: SceneCanvas, ticks: float = 1, early_ticks: float = 0
    ) -> NDArray[np.uint8]:
        """Draw a scene in 3D, as an array of (height, width, 4). An intermission stays 2D."""
        width, height = self._target.size
        self._target.use()
        if canvas.has_maze:
            self._painter.draw(self._director.shoot(canvas, (width, height), ticks, early_ticks))
        else:
            self._flat.show(flat_view(canvas, (width, height)))
        colours = np.frombuffer(self._target.resolved().read(components=4), np.uint8)
        return colours.reshape(height, width, 4)[::-1].copy()
