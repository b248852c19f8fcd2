"""Turning a scene into a shot. The director remembers just enough to turn and pan smoothly."""

import math

from pyglm import glm

from ghosthouse.base.geometry import STEPS
from ghosthouse.game.game import Game
from ghosthouse.maze.text.grid import DOOR
from ghosthouse.render import scenes
from ghosthouse.render.art import palette
from ghosthouse.render.cast import Cast, Figure, Look, cast_of
from ghosthouse.render.scenes import Phase, Scene
from ghosthouse.render.view2d.hud import Hud
from ghosthouse.render.view3d import characters, meshes, models, walls
from ghosthouse.render.view3d.cameras import Camera
from ghosthouse.render.view3d.shot import UNTINTED, Colour, Shot, colour_of, place_of

DOT_RADIUS, ENERGIZER_RADIUS = 0.14, 0.33
PORTAL_RADIANS_PER_TICK = 0.05

_TURN_PER_TICK = 0.35
DOT_HEIGHT = 0.36
_PULSE_TICKS = 40
_PORTAL_SKEW_DEGREES = 35
"""Seen edge on, a ring would be a line."""
_ARCADE_BLUE: Colour = (0.16, 0.24, 1)
_PORTAL_COLOUR: Colour = (0.4, 1, 0.85)
_ACTORLESS = (Phase.PLAYER, Phase.SWAP, Phase.GAME_OVER)
_X, _Y = glm.vec3(1, 0, 0), glm.vec3(0, 1, 0)


class Director:
    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self._yaws: dict[int | None, float] = {}
        """Pac-Man's under None, and each ghost's under its number."""

    def shoot(
        self, scene: Scene, hud: Hud, aspect: float, ticks: float, early_ticks: float
    ) -> Shot:
        """`ticks` have passed since the last shot. This one is `early_ticks` before the scene."""
        cast, grid = cast_of(scene, early_ticks), scene.game._info.grid
        clock = scene.clock + scene.frame - early_ticks
        pacman = place_of(cast.pacman.x, cast.pacman.y)
        shot = Shot(self.camera.follow((grid.width, grid.height), pacman, aspect, ticks))
        for key, figure in [(None, cast.pacman), *enumerate(cast.ghosts)]:
            self._turn(key, figure, ticks)
        _add_fittings(shot, scene.game, clock)
        if not scene.is_flashing:
            _add_energizers(shot, scene.game, clock)
        if scene.phase not in _ACTORLESS:
            self._add_actors(shot, scene, cast, clock)
        if scene.phase in (Phase.READY, Phase.PLAY):
            _add_prizes(shot, scene.game, cast, clock)
            _add_marker(shot, cast, hud)
        return shot

    def _turn(self, key: int | None, figure: Figure, ticks: float) -> None:
        wanted = characters.yaw_of(figure.facing)
        yaw, share = self._yaws.get(key, wanted), 1 - (1 - _TURN_PER_TICK) ** ticks
        self._yaws[key] = yaw + characters.turn_between(yaw, wanted) * share

    def _add_actors(self, shot: Shot, scene: Scene, cast: Cast, clock: float) -> None:
        info, is_dying, yaw = scene.game._info, scene.phase == Phase.DYING, self._yaws[None]
        if is_dying:
            characters.pose_death(shot, info, cast.pacman, yaw, clock - scene.clock)
        elif cast.pacman.look != Look.HIDDEN:
            chomp = clock if scene.phase == Phase.PLAY else 0.7 * characters.CHOMP_TICKS
            characters.pose_pacman(shot, info, cast.pacman, yaw, chomp)
        if scene.is_flashing or (is_dying and scene.frame >= scenes.GHOSTS_VANISH_FRAME):
            return
        for index, ghost in enumerate(cast.ghosts):
            if ghost.look != Look.HIDDEN:
                hover, yaw = scene.clock if is_dying else clock, self._yaws[index]
                characters.pose_ghost(shot, info, ghost, index, yaw, hover, is_dying)


def wall_tint(game: Game) -> Colour:
    hue = game.maze.hue
    return _ARCADE_BLUE if hue is None else colour_of(palette.wall_colour(hue))


def _add_fittings(shot: Shot, game: Game, clock: float) -> None:
    """The door, and a portal at each end of a tunnel."""
    if door := game._info.grid.find(DOOR):
        middle = glm.vec3(door[0].col + len(door) / 2, 0.6 * walls.HEIGHT, door[0].row + 0.5)
        bar = glm.scale(glm.translate(middle), glm.vec3(len(door) + 0.4, 0.1, 0.16))
        shot.add(meshes.cube, bar, colour_of(palette.PINK), (1, 1, 1, 1))
        shot.pool(middle, 1.4, colour_of(palette.PINK), 0.2)
    for tile, way in game._info.tunnel_mouths:
        dx, dy = STEPS[way]
        centre = place_of(*tile.centre, 0.72) + glm.vec3(dx, 0, dy) * 0.55
        upright = glm.rotate(
            characters.leaning(shot, centre),
            math.radians(characters.yaw_of(way) + dx * _PORTAL_SKEW_DEGREES),
            _Y,
        )
        spun = glm.rotate(upright, PORTAL_RADIANS_PER_TICK * clock, _X)
        shot.add(models.portal, glm.scale(spun, glm.vec3(0.66)), _PORTAL_COLOUR)
        shot.pool(centre, 1.7, _PORTAL_COLOUR, 0.3)


def _add_energizers(shot: Shot, game: Game, clock: float) -> None:
    pulse, colour = math.sin(math.tau * clock / _PULSE_TICKS), colour_of(palette.PEACH)
    for tile in game.energizers:
        centre = place_of(*tile.centre, 0.5)
        shot.orb(centre, ENERGIZER_RADIUS * (1 + 0.2 * pulse), colour)
        shot.pool(centre, 1.5, colour, 0.3 + 0.15 * pulse)


def _add_prizes(shot: Shot, game: Game, cast: Cast, clock: float) -> None:
    if cast.fruit is not None:
        centre = place_of(*game._info.fruit_pixel, 0.85 + 0.08 * math.sin(clock / 12))
        swaying = glm.rotate(shot.facing_camera(centre, 0.11), 0.7 * math.sin(clock / 20), _Y)
        shot.add(models.fruit, swaying, UNTINTED, cast.fruit)
        shot.pool(centre, 1, UNTINTED, 0, 0.7)
    for shown in cast.points:
        centre = place_of(*shown.pixel, 1 + 1.2 * shown.share_gone)
        colour = colour_of(palette.PINK if shown.is_for_fruit else palette.CYAN)
        shot.add(models.number, shot.facing_camera(centre, 0.13), colour, shown.points)


def _add_marker(shot: Shot, cast: Cast, hud: Hud) -> None:
    if hud.marker:
        ghost = cast.ghosts[hud.marker.ghost]
        centre = place_of(ghost.x, ghost.y, 1.2) + glm.vec3(shot.pose.rotation[1]) * 1.3
        shot.add(models.letter, shot.facing_camera(centre, 0.1), UNTINTED, hud.marker.sign)
