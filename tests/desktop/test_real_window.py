"""The command as a user runs it: a real window on a virtual display, and real key presses."""

import json
import os
import shutil
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from itertools import product

import numpy as np
import pytest
from PIL import ImageGrab

from ghosthouse.app.preferences import SETTINGS_FORMAT, Preferences
from ghosthouse.match.replay import open_replay

from helpers import COMMAND, SAMPLES, reads, record, shows, user_environment

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ("Xvfb", "xdotool", "openbox"))),
    reason="needs Xvfb, xdotool and openbox",
)
SCREEN = (1280, 720)


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def eventually(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.05)
    return result


class Desktop:
    def __init__(self, stack):
        self._stack = stack
        quiet = {"stderr": subprocess.DEVNULL, "stdout": subprocess.PIPE}
        screen = f"{SCREEN[0]}x{SCREEN[1]}x24"
        xvfb = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", screen]
        self.display = (
            ":" + stack.enter_context(running(xvfb, **quiet)).stdout.readline().decode().strip()
        )
        self.environment = user_environment(DISPLAY=self.display, SDL_VIDEODRIVER="x11")
        manager = ["openbox", "--startup", "echo started"]
        stack.enter_context(running(manager, env=self.environment, **quiet)).stdout.readline()

    def launch(self, *arguments):
        command = [*COMMAND, *map(str, arguments)]
        options = {"env": self.environment, "stderr": subprocess.PIPE, "text": True}
        self.process = self._stack.enter_context(running(command, **options))
        self.window = eventually(
            lambda: self.xdotool("search --onlyvisible --class ghosthouse").strip(), "the window"
        )
        self.xdotool(f"windowactivate --sync {self.window}")

    def xdotool(self, words):
        command = ["xdotool", *words.split()]
        options = {"env": self.environment, "capture_output": True, "text": True, "timeout": 30}
        return subprocess.run(command, check=False, **options).stdout

    def keys(self, names):
        self.xdotool(f"key --delay 60 {names}")

    def wait_for(self, text, scale=2):
        """Wait until the text is on the display, at just this scale.

        Text with a capital starts a line in the reading font. Any other is in the arcade's.
        """

        def is_shown():
            lit = np.asarray(ImageGrab.grab(xdisplay=self.display)).max(axis=2) > 110
            if text != text.lower():
                return reads(lit, text, scale)
            corners = product(range(scale), repeat=2)
            return any(shows(lit[top::scale, left::scale], text) for top, left in corners)

        eventually(is_shown, text)

    def ending(self):
        _, errors = self.process.communicate(timeout=30)
        complaints = [
            line for line in errors.splitlines() if "Compiling for this computer" not in line
        ]
        return self.process.returncode, complaints


@pytest.fixture
def desktop(home):
    home.mkdir()  # Whole pixels let the tests read the screen.
    SETTINGS_FORMAT.save(home / "settings.json", Preferences(whole_pixels=True))
    with ExitStack() as stack:
        yield Desktop(stack)


def only_replay(home):
    (path,) = (home / "replays").glob("*.json")
    return open_replay(path)[0]


def test_from_the_title_to_game_over(desktop, home):
    desktop.launch()
    desktop.wait_for("character / nickname")
    desktop.keys("Return Up Up Up Up Up Return Left Left")
    desktop.wait_for("Start level")
    desktop.keys("Escape Down Down Down Down Down Return")
    desktop.wait_for("ready!")
    desktop.keys("Right")
    desktop.wait_for("  70")
    desktop.keys("w p")
    desktop.wait_for("Paused")
    desktop.keys("p")
    desktop.wait_for("game  over")
    desktop.wait_for("Your initials")
    desktop.keys("p a c Return")
    desktop.wait_for("Bots and teams")
    desktop.keys("Up Return")
    assert desktop.ending() == (0, [])
    replay, (entry,) = only_replay(home), json.loads((home / "scores.json").read_text())["scores"]
    assert (entry["initials"], entry["score"], replay.result.lives) == (
        "PAC",
        replay.result.score,
        0,
    )
    assert replay.game_after(60).pacman.tile.col > 14
    assert {0, 1} <= set(replay.moves[:, 0].tolist())


def test_resizing_fullscreen_losing_focus_and_ctrl_c(desktop, home):
    desktop.launch("play", "--level", 3)
    desktop.wait_for("ready!")
    desktop.xdotool(f"windowsize {desktop.window} 400 400")
    desktop.wait_for("high score", scale=1)
    desktop.keys("f")
    desktop.wait_for("high score", scale=2)
    assert f"{SCREEN[0]}x{SCREEN[1]}" in desktop.xdotool(f"getwindowgeometry {desktop.window}")
    desktop.keys("f")
    desktop.wait_for("  70", scale=1)
    desktop.xdotool(
        f"windowminimize --sync {desktop.window} windowactivate --sync {desktop.window}"
    )
    desktop.wait_for("Paused", scale=1)
    desktop.process.send_signal(signal.SIGINT)
    assert desktop.ending() == (130, [])
    assert only_replay(home).result.score == 70


def test_even_kill_9_leaves_a_sound_replay(desktop, home):
    desktop.launch("play", "--players", 1)
    eventually(lambda: list((home / "replays").glob("*.json")), "an autosave")
    os.kill(desktop.process.pid, signal.SIGKILL)
    assert only_replay(home).result.frames >= 180


@pytest.mark.skipif(not find_spec("moderngl"), reason="needs moderngl")
def test_switching_to_3d_in_mid_play_and_orbiting_by_mouse(desktop, home):
    def colours():
        return len(ImageGrab.grab(xdisplay=desktop.display).getcolors(2**24))

    def wait_for_camera(name):
        """Its notice is too brief to be sure of catching on a busy computer."""
        eventually(lambda: json.loads((home / "settings.json").read_text())["camera"] == name, name)

    desktop.launch("--lives", 9)
    desktop.wait_for("  70")
    flat = colours()
    desktop.keys("v")
    eventually(lambda: colours() > flat + 1000, "3D")
    desktop.xdotool(f"windowsize {desktop.window} 900 500")
    desktop.keys("c")
    wait_for_camera("following")
    desktop.keys("p")
    desktop.wait_for("Paused", scale=1.25 * 225 / 224)
    desktop.xdotool(f"mousemove --window {desktop.window} 280 60 mousedown 1")
    desktop.xdotool("mousemove_relative 90 20 mouseup 1")
    desktop.keys("c")
    wait_for_camera("overhead")  # Which comes after the orbit.
    desktop.keys("v")
    eventually(lambda: colours() < flat + 500, "2D")
    desktop.process.send_signal(signal.SIGINT)
    assert desktop.ending() == (130, [])
    replay = only_replay(home)
    assert (
        replay.game_after(replay.result.frames) == record(f"N{replay.result.frames}", lives=9).game
    )


def test_without_opengl_3_3_the_game_says_so_and_stays_in_2d(desktop):
    desktop.environment["MESA_GL_VERSION_OVERRIDE"] = "2.1"
    desktop.launch("--endless")
    desktop.wait_for("No 3D without OpenGL 3.3")
    desktop.wait_for("ready!")
    desktop.process.send_signal(signal.SIGINT)
    status, (complaint,) = desktop.ending()
    assert (status, "stays in 2D" in complaint) == (130, True)


def test_a_lessons_target_is_dragged_with_the_mouse(desktop):
    desktop.launch("learn", "tiles")
    desktop.xdotool(f"windowsize {desktop.window} 960 576")
    desktop.wait_for("Blinky: chase, aims at 21,1")
    window, scale = desktop.window, 2
    desktop.xdotool(f"mousemove --window {window} 100 100 mousedown 1")
    x, y = (6 * 8 + 4) * scale, ((3 + 20) * 8 + 4) * scale
    desktop.xdotool(f"mousemove --window {window} {x} {y} mouseup 1")
    desktop.wait_for("Blinky: chase, aims at 6,20")
    desktop.keys("Right")
    desktop.wait_for("Blinky: chase, aims at 7,20")


def test_practice_keys(desktop, home):
    desktop.launch("--practice")
    desktop.wait_for("Inky: waiting, dots 7/30")
    desktop.keys("period")
    desktop.xdotool("keydown b")
    desktop.wait_for("Frame 0")
    desktop.xdotool("keyup b")
    desktop.keys("period period period o")
    desktop.wait_for("Overlay blinky")
    desktop.wait_for("Frame 3")
    desktop.process.send_signal(signal.SIGINT)
    assert (desktop.ending(), only_replay(home).result.frames) == ((130, []), 3)
    assert not (home / "scores.json").exists()


def test_watching_a_replay(desktop):
    desktop.launch("replay", SAMPLES / "replay-1.json", "--from", 100, "--to", 130)
    desktop.xdotool(f"windowsize {desktop.window} 700 700")
    desktop.wait_for("End, frame 130")
    desktop.keys("Escape")
    assert desktop.ending() == (0, [])
