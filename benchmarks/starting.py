"""How long a first run takes beside a later one, and whether the window holds up while compiling.

Run it with `benchmarks/run starting`. A first run has an empty cache, and a later one a full cache.
"""

import os
import subprocess
import sys
import tempfile
import time
from itertools import pairwise

from figures import report

ROUNDS = 5
WATCHED_SECONDS = 25

# The game as the command runs it, on SDL's invisible driver. It prints when pictures were shown.
WINDOW = """
import os, sys, time
import pygame
from ghosthouse.desktop import window
from ghosthouse.cli.main import main

seconds, key, times = float(sys.argv.pop(1)), sys.argv.pop(1), []

def show(*_):
    if not seconds and "Waiting" in type(sys._getframe(1).f_locals["app"].screens[-1]).__name__:
        return
    times.append(time.time())
    if key and len(times) == 30:
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=ord(key), mod=0))
    if times[-1] - times[0] >= seconds:
        print(*times, flush=True)
        os._exit(0)

window.has_display, window.PlainWindow.show = lambda: True, show
main()
"""

EXAMPLE = """
import ghosthouse as gh

def pacman(game):
    return game.direction_to(game.nearest_dot())

print(gh.play(pacman, ghosts="legacy2", rules="versus", seed=1).score)
"""

WINDOWS = {
    "a plain game": ("", "--lives", "9"),
    "the autopilot": ("t", "--lives", "9"),
    "the overlay": ("", "--practice"),
    "the team `astar`": ("", "--ghosts", "astar"),
    "the team `champion`": ("", "--ghosts", "champion"),
    "a lesson": ("", "learn", "pinky"),
}


def python(cache: str | None, *arguments: str) -> str:
    """Run a new Python on a cache, or on an empty one, and return what it prints."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folders = {"GHOSTHOUSE_HOME": scratch, "NUMBA_CACHE_DIR": cache or scratch}
        environment = os.environ | folders | {"SDL_VIDEODRIVER": "dummy"}
        command = [sys.executable, *arguments]
        return subprocess.run(
            command, env=environment, capture_output=True, text=True, check=True
        ).stdout


def window_seconds(cache: str | None, *arguments: str) -> float:
    started = time.time()
    return float(python(cache, "-c", WINDOW, "0", "", *arguments).split()[-1]) - started


def processor_seconds(cache: str | None, *arguments: str) -> float:
    before = os.times()
    python(cache, *arguments)
    after = os.times()
    return (after.children_user + after.children_system) - (
        before.children_user + before.children_system
    )


def report_starts(full_cache: str) -> None:
    print("\n| Figure | Median | Range |\n|---|---|---|")
    for label, measure, arguments in (
        ("The title screen, s", window_seconds, ()),
        ("A game, by `--lives 9`, s", window_seconds, ("--lives", "9")),
        ("`trace L60`, processor s", processor_seconds, ("-m", "ghosthouse", "trace", "L60")),
        ("The README's bot, processor s", processor_seconds, ("-c", EXAMPLE)),
    ):
        rounds = [[measure(each, *arguments) for each in (None, full_cache)] for _ in range(ROUNDS)]
        for run, seconds in zip(("first", "later"), zip(*rounds, strict=True), strict=True):
            report(f"{label}: {run} run", list(seconds), "{:.2f}")


def report_pauses() -> None:
    print("\n| A first run with | Pictures/s | Longest pause, ms |\n|---|---|---|")
    for label, arguments in WINDOWS.items():
        printed = python(None, "-c", WINDOW, str(WATCHED_SECONDS), *arguments)
        times = [float(word) for word in printed.splitlines()[-1].split()]
        longest = max(later - earlier for earlier, later in pairwise(times))
        print(f"| {label} | {len(times) / WATCHED_SECONDS:.0f} | {1e3 * longest:.0f} |", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as cache:
        print(python(cache, "-m", "ghosthouse", "compile"))
        report_starts(cache)
    report_pauses()


if __name__ == "__main__":
    main()
