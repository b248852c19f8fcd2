"""Doing the slow first-time work beforehand, so that play never stutters."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread

from ghosthouse.app.lineup import Lineup
from ghosthouse.bots.built_in import warm_up_bots
from ghosthouse.game.starting import new_game
from ghosthouse.maze.maze import MazeChoice
from ghosthouse.render.scenes import Scene
from ghosthouse.render.view2d.screen import draw_scene
from ghosthouse.rules.settings import Settings


def warm_up(lineup: Lineup, settings: Settings, maze: MazeChoice) -> None:
    """Compile or load each kernel that a game will call, and draw its walls."""
    game = new_game(settings, maze)
    warm_up_bots(game, [bot for bot in (lineup.pacman, lineup.ghosts) if bot])
    draw_scene(Scene(game))


def in_background(work: Callable[[], object]) -> Future[object]:
    """Start some work on another thread. An executor would keep a closed window waiting."""
    outcome: Future[object] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    Thread(target=run, daemon=True).start()
    return outcome
