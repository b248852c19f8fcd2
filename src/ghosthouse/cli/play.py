"""`ghosthouse play`"""

from typing import TYPE_CHECKING, Annotated

import typer

from ghosthouse.cli import options
from ghosthouse.cli.terminal import announce_compiling, plain, tell

if TYPE_CHECKING:
    from collections.abc import Sequence

    from ghosthouse.app.context import Context
    from ghosthouse.app.screens.screen import Screen

_SIGNAL_STATUS_BASE = 128

_WITHOUT_A_DISPLAY = """
These commands work without a display (in a clone, ghosthouse is ./run):
  ghosthouse replay --check           verify the latest replay, which is this demo's
  ghosthouse replay --out demo.gif    export it as a .png, .gif or .mp4
  ghosthouse trace "L57 D21"          play moves, and print every frame as JSON
  ghosthouse bench                    measure the speed of the rules"""


def play(
    level: options.Level = None,
    seed: options.Seed = None,
    lives: options.Lives = None,
    extra_life: options.ExtraLife = None,
    hard: options.Hard = None,
    overflow_bug: options.OverflowBug = None,
    players: Annotated[
        int | None, typer.Option(min=1, max=2, help="One player, or two in turn.", metavar="N")
    ] = None,
) -> None:
    """Play in a window.

    Any option skips the title and starts a game. It overrides the saved setting for this run alone.
    """
    overrides = options.game_settings(level, seed, lives, extra_life, hard, overflow_bug)
    announce_compiling()

    from ghosthouse.app.context import Context
    from ghosthouse.app.screens.attract import AttractScreen
    from ghosthouse.app.screens.main_menu import MainMenuScreen
    from ghosthouse.app.screens.play import PlayScreen
    from ghosthouse.app.storage import data_folder
    from ghosthouse.app.window import has_display

    context = Context(data_folder(), overrides, tell)
    context.storage.prepare()
    if not has_display():
        _show_demo(context)
        return
    screens: list[Screen] = [AttractScreen(context)]
    if overrides or players:
        screens += [MainMenuScreen(context), PlayScreen(context, players or 1)]
    run_window(context, screens)


def run_window(context: "Context", screens: "Sequence[Screen]") -> None:
    """Open the window on some screens, the last one on top."""
    from ghosthouse.app.app import App
    from ghosthouse.app.warm_up import warm_up

    warm_up()
    if signal_number := App(context, screens).run():
        raise typer.Exit(_SIGNAL_STATUS_BASE + signal_number)


def _show_demo(context: "Context") -> None:
    from ghosthouse.bots.demo import DemoPacMan, demo_game
    from ghosthouse.match.recorder import Recorder

    print("There is no display, so here is the attract demo, played without a window.", flush=True)
    recorder, pacman = Recorder(demo_game()), DemoPacMan()
    while not recorder.is_finished:
        recorder.step(pacman(recorder.game))
    path = context.storage.replays_folder / "demo.json"
    recorder.replay().save(path)
    print(recorder.game, plain(f"Its replay is {path}"), _WITHOUT_A_DISPLAY, sep="\n")
