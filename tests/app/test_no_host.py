"""The app needs no host: it runs in a Python that can't import any of the desktop's libraries."""

import subprocess
import sys
from pathlib import Path

HOST_LIBRARIES = ("pygame", "moderngl", "pyglm", "glm", "PIL", "psutil")


def play_pause_and_open_a_lesson(folder):
    from ghosthouse.app.app import App
    from ghosthouse.app.context import Context
    from ghosthouse.app.events import Key, WindowEvent
    from ghosthouse.app.screens import waiting
    from ghosthouse.app.screens.attract import AttractScreen

    from helpers import sees

    waiting._PATIENCE_SECONDS = 170
    context = Context(folder, {}, print)
    context.storage.prepare()
    app = App(context, [AttractScreen(context)])

    def press(keys, ticks=1):
        for name in keys.split():
            app.handle(Key(name, True))
            app.handle(Key(name, False))
            for _ in range(ticks):
                app.tick()

    press("return return")
    press("left", ticks=300)
    game = app.screens[-1]._scene.game
    assert game.score > 0
    assert context.voices.samples().any()

    press("p v")
    frame = game.frame
    press("m", ticks=30)
    assert sees(app.picture(), "paused")
    assert game.frame == frame
    shot = app.frame((640, 360))
    assert len(shot.orbs) == game.dots_left
    assert all(len(prop.build(*prop.arguments)) for prop in shot.props)
    assert shot.floor.build(*shot.floor.arguments).any()

    press("v down return escape")  # End the game, and leave the initials blank.
    press("down down down down down return down down return", ticks=20)
    assert sees(app.picture(), "[enter] next")
    app.handle(WindowEvent.CLOSED)
    assert not app.screens


def test_the_app_plays_pauses_and_opens_a_lesson_without_them(home):
    subprocess.run([sys.executable, __file__, home], check=True, timeout=170)
    assert len(list(home.glob("replays/*.json"))) == 1


if __name__ == "__main__":
    sys.modules.update(dict.fromkeys(HOST_LIBRARIES))  # Importing one now raises ImportError.
    sys.path.append(str(Path(__file__).parents[1]))
    play_pause_and_open_a_lesson(Path(sys.argv[1]))
