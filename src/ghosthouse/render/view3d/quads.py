"""Pixel art on the screen through OpenGL: the whole 2D view, or the parts that 3D shows."""

from functools import lru_cache
from importlib import resources

import moderngl
from pyglm import glm

from ghosthouse.render.art.palette import Pixels, to_rgbx
from ghosthouse.render.view2d.canvas import fitted

Box = tuple[float, float, float, float]
"""Left, top, width and height."""


def program(context: moderngl.Context, vertex: str, fragment: str) -> moderngl.Program:
    """Link two of the shaders that are beside this file."""
    folder = resources.files(__package__) / "shaders"
    names = (f"{vertex}.vert", f"{fragment}.frag")
    vertex_text, fragment_text = ((folder / name).read_text("utf-8") for name in names)
    return context.program(vertex_shader=vertex_text, fragment_shader=fragment_text)


def set_uniforms(shader: moderngl.Program, **values: object) -> None:
    for name, value in values.items():
        if isinstance(value, glm.mat4 | glm.vec3):
            shader[name].write(value.to_bytes())  # type: ignore[union-attr]
        else:
            shader[name].value = value  # type: ignore[union-attr]


class Quads:
    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self._shader = program(context, "quad", "pixels")
        self._quad = context.vertex_array(self._shader, [])
        self._texture = lru_cache(maxsize=8)(self._new_texture)

    def load(self, pixels: Pixels) -> None:
        """Make a picture the one that is drawn from."""
        height, width = pixels.shape
        texture = self._texture(width, height)
        texture.write(to_rgbx(pixels))
        texture.use()

    def draw(self, part: Box, left: float, top: float, scale: float, black_opacity: float) -> None:
        """Draw part of the picture, with its top left corner on a pixel of the screen."""
        _, _, screen_width, screen_height = self._context.viewport
        _, _, width, height = part
        screen = glm.ortho(0, screen_width, screen_height, 0, -1, 1)
        placed = glm.translate(screen, glm.vec3(round(left), round(top), 0))
        placing = glm.scale(placed, glm.vec3(width * scale, height * scale, 1))
        set_uniforms(
            self._shader, placing=placing, part=part, scale=scale, black_opacity=black_opacity
        )
        self._context.enable_only(moderngl.BLEND if black_opacity < 1 else moderngl.NOTHING)
        self._context.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        self._quad.render(moderngl.TRIANGLE_STRIP, 4)

    def show(self, pixels: Pixels, is_whole: bool) -> None:
        """Fill the screen with one picture, on black."""
        (height, width), (_, _, *screen) = pixels.shape, self._context.viewport
        left, top, scale = fitted((width, height), (screen[0], screen[1]), is_whole)
        self._context.clear()
        self.load(pixels)
        self.draw((0, 0, width, height), left, top, scale, 1)

    def _new_texture(self, width: int, height: int) -> moderngl.Texture:
        texture = self._context.texture((width, height), 4)
        texture.repeat_x = texture.repeat_y = False
        return texture
