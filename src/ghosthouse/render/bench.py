"""Measuring how fast pictures are drawn."""

from ghosthouse.bots.pacman.demo import DemoPacMan, demo_game
from ghosthouse.match.bench import seconds_per_call
from ghosthouse.render.art.palette import to_rgbx
from ghosthouse.render.scenes import Scene
from ghosthouse.render.view2d.screen import draw_scene

_SAMPLE_EVERY_FRAMES = 20


def draw_seconds(seconds: float) -> float:
    """Time the drawing of one 2D frame in full colour, averaged over the demo game."""
    game, pacman = demo_game(), DemoPacMan()
    scenes = []
    while not game.over:
        if game.frame % _SAMPLE_EVERY_FRAMES == 0:
            scenes.append(Scene(game.copy()))
        game.step(pacman(game))

    def draw() -> None:
        for scene in scenes:
            to_rgbx(draw_scene(scene).pixels)

    return seconds_per_call(draw, seconds) / len(scenes)
