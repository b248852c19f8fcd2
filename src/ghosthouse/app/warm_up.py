"""Doing the slow first-time work before the window opens, so that play never stutters."""

from ghosthouse.bots.demo import DemoPacMan, demo_game
from ghosthouse.render.flat.screen import draw_scene
from ghosthouse.render.scenes import Scene


def warm_up() -> None:
    """Compile or load each kernel that a game or the demo calls, and draw the walls."""
    game = demo_game()
    game.step(DemoPacMan()(game))
    draw_scene(Scene(game))
