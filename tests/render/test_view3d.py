"""The 3D view: real frames from OpenGL, and what is in them."""

import sys
from importlib.util import find_spec

import numpy as np
import pytest
from PIL import Image

import ghosthouse as gh
from ghosthouse.game.game import engine_of
from ghosthouse.render.overlay.content import OverlayBuilder
from ghosthouse.render.overlay.view2d import draw_with_overlay
from ghosthouse.render.scenes import Phase, Scene, step_scenes
from ghosthouse.render.view2d.screen import draw_scene
from ghosthouse.render.view3d import meshes, models, walls
from ghosthouse.render.view3d.cameras import Camera
from ghosthouse.render.view3d.shot import place_of
from ghosthouse.render.views import CameraName

from awkward import awkward_maze
from helpers import (
    BLINKY,
    DOWN,
    LEFT,
    RIGHT,
    SAMPLES,
    classic,
    energize,
    meet,
    play,
    put_ghost,
    put_pacman,
    run,
)

SIZE = (640, 640)
COLOURS = {
    "yellow": lambda r, g, b: (r > 140) & (g > 0.7 * r) & (b < 0.4 * g),
    "red": lambda r, g, b: (r > 140) & (g < 0.35 * r) & (b < 0.35 * r),
    "cyan": lambda r, g, b: (g > 140) & (b > 0.95 * g) & (r < 0.35 * g),
    "blue": lambda r, g, b: (b > 140) & (r < 0.3 * b) & (g < 0.3 * b),
    "white": lambda r, g, b: np.minimum(r, np.minimum(g, b)) > 170,
    "peach": lambda r, g, b: (r > 170) & (g > 0.6 * r) & (g < 0.8 * r) & (b > 0.55 * r) & (b < g),
    "green": lambda r, g, b: (g > 150) & (r < 0.6 * g) & (b < 0.9 * g),
}


@pytest.fixture(scope="module")
def context():
    try:
        from ghosthouse.render.export.offscreen import Offscreen

        offscreen = Offscreen(SIZE, CameraName.OVERHEAD, is_smooth=False)
    except gh.GhosthouseError as error:
        pytest.skip(str(error))
    with offscreen:
        yield offscreen


class Photo:
    def __init__(self, context, scene, camera="following", early_ticks=0):
        context.camera.name = CameraName(camera)
        canvas = draw_scene(scene)
        self.pixels = context.draw(canvas, 1000, early_ticks)[..., :3].astype(int)
        shot = context._director.shoot(canvas, SIZE, 1000, early_ticks)
        self.view, self.projection = shot.view, shot.projection

    def spot(self, pixel, height):
        point = self.projection @ (*place_of(*pixel, height), 1)
        across, down = (point[0] / point[3] + 1) / 2, (1 - point[1] / point[3]) / 2
        view = self.view
        return round(view.left + across * view.width), round(view.top + down * view.height)

    def count(self, colour, pixel, reach=22, height=0.75):
        """How many of the picture's pixels near a place in the maze have a colour."""
        x, y = self.spot(pixel, height)
        patch = self.pixels[max(y - reach, 0) : y + reach, max(x - reach, 0) : x + reach]
        return int(COLOURS[colour](*patch.transpose(2, 0, 1)).sum())


@pytest.mark.parametrize("camera", list(CameraName))
def test_every_camera_shows_the_actors_where_they_are(context, camera):
    game = gh.Arcade()
    put_ghost(game, BLINKY, (18, 23), LEFT)
    photo = Photo(context, Scene(game), camera)
    assert photo.count("yellow", game.pacman.pixel, 8) > 25
    assert photo.count("red", game.ghosts[0].pixel, 8) > 15
    assert photo.count("yellow", game.ghosts[0].pixel, 8) == 0
    assert (photo.pixels[: photo.view.top].min(axis=2) > 200).sum() > 300  # The scores


def test_dots_vanish_when_eaten_and_energizers_pulse(context):
    game, tile = gh.Arcade(), gh.Tile(10, 23)
    assert Photo(context, Scene(game)).count("peach", tile.centre, 8, 0.36) > 30
    play(game, 60)
    sizes = set()
    for _ in range(4):
        photo = Photo(context, Scene(game))
        assert photo.count("peach", tile.centre, 8, 0.36) == 0
        sizes.add(photo.count("peach", gh.Tile(1, 23).centre, 16, 0.5))
        play(game, 10)
    assert 0 < min(sizes) < 0.7 * max(sizes)


def test_each_state_of_a_ghost_looks_different(context):
    def seen(phase=Phase.PLAY):
        put_pacman(game, (9, 5), LEFT)
        ghost = engine_of(game).state.ghosts[BLINKY]
        (ghost.x, ghost.y), ghost.facing, ghost.plan = gh.Tile(12, 5).centre, DOWN, DOWN
        photo = Photo(context, Scene(game, phase))
        return [photo.count(c, game.ghosts[0].pixel, 14, 0.9) for c in ("red", "blue", "white")]

    game = classic(BLINKY, has_dots=False)
    (red, _, eyes), (frozen_red, _, _) = seen(), seen(Phase.DYING)
    assert (red > 250, eyes > 30, frozen_red < red / 10) == (True, True, True)
    energize(game)
    red, blue, _ = seen()
    assert (red, blue > 300) == (0, True)
    engine_of(game).state.is_flash_white = True
    assert seen()[2] > 300
    meet(game, BLINKY)
    assert Photo(context, Scene(game), "tilted").count("cyan", game.ghosts[0].pixel, 25, 1) > 30
    play(game, 61)
    red, blue, white = seen()
    assert (red, blue < 100, 30 < white < 250) == (0, True, True)


def test_a_waiting_ghost_has_its_eyes_half_shut(context):
    game, whites = gh.Arcade(), []
    put_pacman(game, (12, 17), LEFT)
    engine_of(game).state.ghosts[2].facing = engine_of(game).state.ghosts[2].plan = DOWN
    for activity in (4, 5):
        engine_of(game).state.ghosts[2].activity = activity
        whites.append(Photo(context, Scene(game)).count("white", game.ghosts[2].pixel, 14, 0.9))
    assert 0 < whites[0] < 0.7 * whites[1]


def test_pacman_chomps_and_folds_away(context):
    game = classic(has_dots=False)

    def yellow(scene):
        return Photo(context, scene).count("yellow", game.pacman.pixel, 34)

    shut = yellow(Scene(game))
    engine_of(game).state.frame = 12
    assert 0.6 * shut < yellow(Scene(game)) < 0.93 * shut
    sizes = [yellow(Scene(game, Phase.DYING, frame)) for frame in (60, 120, 150, 200)]
    assert sizes == sorted(set(sizes), reverse=True)
    assert sizes[-1] == 0


def test_fruit_portals_and_the_flash_of_a_cleared_board(context):
    game = gh.Arcade()
    engine_of(game).state.fruit_frames = 9
    photo = Photo(context, Scene(game), "tilted")
    assert photo.count("red", engine_of(game).info.fruit_pixel, 10) > 20
    assert photo.count("green", (-2, 116), 12) > 10
    flash = Photo(context, Scene(game, Phase.CLEARED, 121), "tilted")
    assert flash.count("white", (111, 40), 60) > 5 * (1 + photo.count("white", (111, 40), 60))


def test_a_fast_display_gets_places_between_frames(context):
    game = classic(has_dots=False, level=5)
    play(game, 3, RIGHT)
    (scene,) = step_scenes(game, game, RIGHT)
    poses = []
    for early_ticks in (1, 0.5, 0):
        Photo(context, scene, early_ticks=early_ticks)
        poses.append(context.camera._pose.x)
    assert poses[0] < poses[1] == pytest.approx((poses[0] + poses[2]) / 2)


def test_a_change_of_camera_is_eased_and_a_drag_orbits():
    camera = Camera(CameraName.OVERHEAD)

    def pose():
        return camera.follow((28, 31), np.array([1.0, 0, 1]), 1.5, 1)

    assert pose().pitch == 90
    camera.name = CameraName.SIDE
    pitches = [pose().pitch for _ in range(90)]
    assert (pitches[0] > 80, pitches[-1] < 18, pitches == sorted(pitches, reverse=True)) == (
        True,
    ) * 3
    camera.drag(100, 0)
    assert (camera.name, -30 < pose().yaw < 0) == ("orbit", True)


@pytest.mark.parametrize("seed", range(12))
def test_walls_from_any_maze_roof_every_wall_tile_and_leave_the_corridors_clear(context, seed):
    game = gh.Arcade(maze=awkward_maze(seed))
    corners = walls.walls(engine_of(game).info)[:, meshes.PLACE].reshape(-1, 3, 3)[..., ::2]

    def is_covered(point):
        sides, reach = np.roll(corners, -1, axis=1) - corners, np.subtract(point, corners)
        turns = sides[..., 0] * reach[..., 1] - sides[..., 1] * reach[..., 0]
        return bool((turns < -1e-9).all(axis=1).any())

    solid = walls.solid_tiles(engine_of(game).info)
    for (row, col), is_3d in list(np.ndenumerate(solid))[:: 1 + solid.size // 150]:
        for dx, dy in ((0.31, 0.37), (0.68, 0.41), (0.38, 0.69), (0.66, 0.72)):
            assert is_covered((col + dx, row + dy)) == is_3d
    assert Photo(context, Scene(game), "tilted").pixels.any()


def test_the_skirt_has_sixteen_teeth():
    places = models.ghost_body()[:, meshes.PLACE]
    tips = np.unique(places[places[:, 1] == -1].round(3), axis=0)
    assert len(tips) == 16
    assert np.hypot(tips[:, 0], tips[:, 2]) == pytest.approx(0.7, abs=0.002)


@pytest.mark.usefixtures("context")
@pytest.mark.parametrize(("name", "frames"), [("x.png", 1), ("x.gif", 5)])
def test_exports_need_no_display(name, frames, tmp_path):
    options = ["--view", "3D", "--from", 100, "--to", 109, "--scale", 1, "--out", tmp_path / name]
    assert run("replay", SAMPLES / "replay-1.json", *options).returncode == 0
    with Image.open(tmp_path / name) as image:
        assert (image.size, getattr(image, "n_frames", 1)) == ((640, 360), frames)
        image.seek(frames - 1)
        pixels = np.asarray(image.convert("RGB"), int).transpose(2, 0, 1)
    assert min(COLOURS[colour](*pixels).sum() for colour in ("yellow", "red", "blue")) > 30


@pytest.mark.skipif(
    sys.platform != "linux" or not find_spec("moderngl"), reason="needs Mesa and moderngl"
)
def test_without_opengl_an_export_says_what_to_install(tmp_path):
    options = ["--view", "3d", "--out", tmp_path / "x.png"]
    refused = run("replay", SAMPLES / "replay-1.json", *options, MESA_GL_VERSION_OVERRIDE="2.1")
    assert (refused.returncode, "OpenGL 3.3" in refused.stderr, list(tmp_path.glob("x*"))) == (
        2,
        True,
        [],
    )


def test_targets_and_routes_show_in_3d(context):
    game = classic(BLINKY, has_dots=False)
    engine_of(game).state.wave, context.camera.name = 7, CameraName.OVERHEAD
    content = OverlayBuilder().build(game)
    reds = []
    for ghosts in ([*content.ghosts], []):
        content.ghosts = ghosts
        pixels = context.draw(draw_with_overlay(Scene(game), None, content), 1000).astype(int)
        reds.append(COLOURS["red"](*pixels[:, :380, :3].transpose(2, 0, 1)).sum())
    assert reds[0] > 1.5 * reds[1] > 0
