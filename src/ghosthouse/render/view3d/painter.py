"""Drawing a shot with OpenGL 3.3, for the window and for exports alike."""

import math
from collections.abc import Callable, Hashable
from functools import lru_cache

import moderngl
import numpy as np
from numpy.typing import ArrayLike, NDArray
from pyglm import glm

from ghosthouse.maze.maze import MazeInfo
from ghosthouse.maze.text.grid import DOT
from ghosthouse.render.art import palette
from ghosthouse.render.overlay.view2d import OverlayCanvas
from ghosthouse.render.view2d.screen import SceneCanvas
from ghosthouse.render.view3d import walls
from ghosthouse.render.view3d.cameras import Camera
from ghosthouse.render.view3d.director import DOT_HEIGHT, DOT_RADIUS, Director, wall_tint
from ghosthouse.render.view3d.hud import draw_hud, draw_panel, panel_scale
from ghosthouse.render.view3d.meshes import Mesh
from ghosthouse.render.view3d.quads import Quads, program, set_uniforms
from ghosthouse.render.view3d.shot import Colour, Shot, colour_of, place_of
from ghosthouse.render.view3d.sketches import add_shapes
from ghosthouse.render.views import CameraName

_HALO_RADII = 2.2
_SPOT_FLOATS, _RADIUS = 8, 3
_FLASH_WHITE: Colour = (0.95, 0.95, 1)
_WHOLE_MAZE_CAMERAS = (CameraName.OVERHEAD, CameraName.TILTED)


class Painter:
    """It keeps a bounded number of meshes, and the context frees those that it lets go."""

    def __init__(self, context: moderngl.Context, camera: Camera) -> None:
        context.gc_mode = "auto"
        self._context, self._director, self._quads = context, Director(camera), Quads(context)
        self._lit = program(context, "lit", "lit")
        self._floor = context.vertex_array(program(context, "quad", "floor"), [])
        self._spots = context.buffer(reserve=4 * _SPOT_FLOATS, dynamic=True)
        layout = [(self._spots, "4f 4f/i", "centre_and_radius", "spot_colour")]
        self._orbs = context.vertex_array(program(context, "spot", "orb"), layout)
        self._pools = context.vertex_array(program(context, "spot", "pool"), layout)
        self._model = lru_cache(maxsize=256)(self._upload)
        self._walls = lru_cache(maxsize=2)(self._upload)
        self._floor_texture = lru_cache(maxsize=2)(self._upload_floor)

    def draw(self, canvas: SceneCanvas, ticks: float = 1, early_ticks: float = 0) -> None:
        """Draw the scene of a 2D picture in 3D, over the framebuffer that is in use."""
        context, scene, game = self._context, canvas.scene, canvas.scene.game
        _, _, whole_width, height = context.viewport
        panel_width = (canvas.width - canvas.screen_width) * panel_scale(
            canvas, (whole_width, height)
        )
        width = max(1, whole_width - round(panel_width))
        shot = self._director.shoot(scene, canvas.hud, width / height, ticks, early_ticks)
        projection = shot.pose.projection(width / height)
        if isinstance(canvas, OverlayCanvas):
            add_shapes(shot, canvas.shapes)
        context.clear(*walls.BACKDROP)
        context.viewport = (0, 0, width, height)
        self._draw_floor(game._info, wall_tint(game), projection)
        dots = _dots(game._info)[game._dots_present()]
        dots = dots[dots[:, _RADIUS] > 0]
        self._draw_pools(shot, dots, projection)
        context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        set_uniforms(self._lit, projection=projection, eye=shot.pose.eye)
        for prop in shot.props:
            self._draw_prop(self._model(prop.build, prop.arguments), prop.placing, prop.tint)
        tint = _FLASH_WHITE if scene.is_flash_white else wall_tint(game)
        self._draw_prop(self._walls(walls.walls, (game._info,)), glm.mat4(), tint)
        self._draw_orbs(shot, dots, projection)
        is_close = self._director.camera.name not in _WHOLE_MAZE_CAMERAS
        draw_hud(self._quads, canvas, (width, height), is_close)
        context.viewport = (0, 0, whole_width, height)
        if panel_width:
            draw_panel(self._quads, canvas, (whole_width, height))

    def _draw_floor(self, info: MazeInfo, tint: Colour, projection: glm.mat4) -> None:
        margin = walls.FLOOR_MARGIN
        width, depth = info.grid.width + 2 * margin, info.grid.height + 2 * margin
        corner = glm.translate(glm.vec3(-margin, 0, -margin))
        lying = glm.scale(
            glm.rotate(corner, math.pi / 2, glm.vec3(1, 0, 0)), glm.vec3(width, depth, 1)
        )
        self._context.enable_only(moderngl.NOTHING)
        self._floor_texture(info, tint).use()
        set_uniforms(self._floor.program, placing=projection * lying, part=(0, 0, 1, 1))
        self._floor.render(moderngl.TRIANGLE_STRIP, 4)

    def _draw_pools(self, shot: Shot, dots: NDArray[np.float32], projection: glm.mat4) -> None:
        shadows = dots * (1, 0, 1, 1.7, 0, 0, 0, 0.6)
        self._context.enable_only(moderngl.BLEND)
        set_uniforms(self._pools.program, projection=projection, across=(1, 0, 0), upward=(0, 0, 1))
        self._draw_spots(self._pools, shadows, shot.pools)

    def _draw_orbs(self, shot: Shot, dots: NDArray[np.float32], projection: glm.mat4) -> None:
        across, upward = (glm.vec3(shot.pose.rotation[axis]) * _HALO_RADII for axis in (0, 1))
        self._context.enable_only(moderngl.BLEND | moderngl.DEPTH_TEST)
        set_uniforms(
            self._orbs.program,
            projection=projection,
            across=across,
            upward=upward,
            halo_radii=_HALO_RADII,
        )
        self._context.fbo.depth_mask = False
        self._draw_spots(self._orbs, dots, shot.orbs)
        self._context.fbo.depth_mask = True

    def _draw_spots(self, spots: moderngl.VertexArray, *groups: ArrayLike) -> None:
        rows = np.concatenate(
            [np.reshape(group, (-1, _SPOT_FLOATS)) for group in groups], dtype="f4"
        )
        if len(rows):
            self._context.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
            self._spots.orphan(rows.nbytes)
            self._spots.write(rows)
            spots.render(moderngl.TRIANGLE_STRIP, 4, instances=len(rows))

    def _draw_prop(
        self, mesh: moderngl.VertexArray | None, placing: glm.mat4, tint: Colour
    ) -> None:
        if mesh:
            set_uniforms(self._lit, placing=placing, tint=tint)
            mesh.render()

    def _upload(
        self, build: Callable[..., Mesh], arguments: tuple[Hashable, ...]
    ) -> moderngl.VertexArray | None:
        """Corners that triangles share are sent, and lit, only once."""
        mesh = build(*arguments)
        if not len(mesh):
            return None
        rows = np.ascontiguousarray(mesh).view(f"V{mesh[0].nbytes}").ravel()
        corners, indexes = np.unique(rows, return_inverse=True)
        layout = [(self._context.buffer(corners.tobytes()), "3f 3f 4f", "place", "normal", "paint")]
        return self._context.vertex_array(
            self._lit, layout, self._context.buffer(indexes.astype("i4"))
        )

    def _upload_floor(self, info: MazeInfo, tint: Colour) -> moderngl.Texture:
        picture = walls.floor_picture(info, tint)
        texture = self._context.texture((picture.shape[1], picture.shape[0]), 3, picture)
        texture.repeat_x = texture.repeat_y = False
        return texture


@lru_cache(maxsize=2)
def _dots(info: MazeInfo) -> NDArray[np.float32]:
    """A spot for each of a info's dots. Energizers pulse, so theirs have no size."""
    colour = colour_of(palette.PEACH)
    rows = [
        (*place_of(*tile.centre, DOT_HEIGHT), DOT_RADIUS * (info.grid[tile] == DOT), *colour, 1)
        for tile in info.dot_tiles
    ]
    return np.array(rows, np.float32).reshape(-1, _SPOT_FLOATS)
