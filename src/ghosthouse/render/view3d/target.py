"""Something off the screen for OpenGL to draw on."""

import moderngl

from ghosthouse.base.errors import GhosthouseError

SAMPLES = 4


def is_software(context: moderngl.Context) -> bool:
    """Whether the processor does the drawing, so that smoothing edges costs too much."""
    name = context.info["GL_RENDERER"].lower()
    return any(word in name for word in ("llvmpipe", "softpipe", "swiftshader", "software"))


class Target:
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
        """What has been drawn, with one sample to a pixel."""
        if self._plain is not self._drawn:
            self._context.copy_framebuffer(self._plain, self._drawn)
        return self._plain
