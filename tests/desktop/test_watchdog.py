"""A user's endless loop, in the real main loop on SDL's invisible driver."""

import os
import subprocess
import sys
from contextlib import contextmanager

import pytest

from helpers import user_environment

PLAY = """
from ghosthouse.desktop import window
from ghosthouse.cli.main import main
window.has_display = lambda: True
main()
"""
GOOD = "import sys\ndef blinky(game, ghost): print('good', file=sys.stderr)\n"
STUBBORN = "while True:\n        try: pass\n        except Exception: pass"


@contextmanager
def playing(*arguments):
    command = [sys.executable, "-c", PLAY, "play", *map(str, arguments)]
    environment = user_environment(SDL_AUDIODRIVER="dummy")
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as game:
        try:
            yield game
        finally:
            game.kill()


def read_until(game, words):
    return next(line for line in game.stderr if words in line)


@pytest.mark.parametrize(
    "source",
    [
        "def blinky(game, ghost):\n    while True: game.pacman.tile",
        "def blinky(game, ghost): ...\nwhile True: pass",
    ],
    ids=["in a move", "on loading"],
)
def test_a_watched_version_that_hangs_gives_way_to_the_one_before(tmp_path, source):
    (path := tmp_path / "me.py").write_text(GOOD)
    with playing("--watch", path, "--lives", 99) as game:
        read_until(game, "good")
        (draft := tmp_path / "draft").write_text(source)
        os.replace(draft, path)
        assert "me.py, line 2: OutOfTime" in read_until(game, "endless loop")
        read_until(game, "good")


@pytest.mark.parametrize("body", [STUBBORN, "while True: time.sleep(0.01)"])
def test_any_other_bot_that_hangs_ends_the_game_with_its_line(tmp_path, body):
    (tmp_path / "me.py").write_text(f"import time\ndef pacman(game):\n    {body}")
    with playing("--pacman", tmp_path / "me.py") as game:
        assert "me.py, line " in read_until(game, "endless loop")
        assert game.wait() == 2
