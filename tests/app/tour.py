"""A visit to every screen of the app, by the pointer alone."""

from itertools import pairwise

import ghosthouse as gh
from ghosthouse import ants
from ghosthouse.ants.replays.replay import load_replay
from ghosthouse.ants.replays.timeline import Timeline
from ghosthouse.app.app import App
from ghosthouse.app.context import Context
from ghosthouse.app.events import Drag, Drop, Grab, Hover, Key
from ghosthouse.app.screens import waiting
from ghosthouse.app.screens.ants import AntsScreen
from ghosthouse.app.screens.attract import AttractScreen
from ghosthouse.bots.catalogue import Side
from ghosthouse.bots.reloading import watch
from ghosthouse.lessons.catalogue import lessons
from ghosthouse.render.ants.viewer import ReplayViewer
from ghosthouse.render.art.type import text_width
from ghosthouse.render.view3d.shot import Shot

SIZES = {"projector": (1366, 768), "monitor": (1920, 1080), "phone": (390, 844)}
SMALL_MAZE = """
###########
#....G....#
#.###.###.#
#o.......o#
#.###.###.#
#....P....#
###########
"""


class Visitor:
    """Someone who reads the window and points at it."""

    def __init__(self, home, size=SIZES["projector"]):
        waiting._PATIENCE_SECONDS = 170
        self.warnings, self.size = [], size
        self.context = Context(home, {}, self.warnings.append)
        self.context.storage.prepare()
        self.app = App(self.context, [AttractScreen(self.context)])

    @property
    def screen(self):
        return self.app.screens[-1]

    def flat(self):
        frame = self.app.frame(self.size)
        return frame.flat if isinstance(frame, Shot) else frame

    def sees(self, text):
        return text.lower() in " ".join(ink.text for ink in self.flat().inks).lower()

    def find(self, text, nth=0):
        """Find the middle of a line that is the text or, failing that, holds it."""
        inks = self.flat().inks
        ink = ([i for i in inks if i.text == text] or [i for i in inks if text in i.text])[nth]
        return ink.left + text_width(ink.text, ink.size) / 2, ink.top + 0.7 * ink.size

    def click(self, *texts):
        for text in texts:
            self.stroke(self.find(text))

    def tap(self):
        self.stroke((self.size[0] * 0.4, self.size[1] * 0.25))

    def stroke(self, *spots, is_touch=False):
        self.flat()
        self.app.handle(Grab(spots[0]))
        for (x, y), spot in pairwise(spots):
            self.app.handle(Drag(spot, (spot[0] - x, spot[1] - y), is_touch))
        self.app.handle(Drop(spots[-1]))

    def spot_of(self, x, y):
        """Find a pixel of the 2D picture in the window."""
        return self.flat().quads[0].spot_of(x, y)

    def press(self, keys):
        for key in keys.split():
            for is_down in (True, False):
                self.app.handle(Key(key, is_down))

    def wait(self, ticks):
        for _ in range(ticks):
            self.app.tick()


def tour(visitor):
    """Yield the name of each screen while it is on show."""
    library = visitor.context.library
    for folder, name, text in (
        (library.teams_folder, "Zoë.py", "def blinky(game, ghost):\n    return game.pacman.tlie"),
        (library.mazes_folder, "small.txt", SMALL_MAZE),
    ):
        folder.mkdir()
        (folder / name).write_text(text, "utf-8")
    visitor.wait(600)
    yield "title"
    visitor.tap()
    yield "menu"
    for part in (_menus, _games, _large_maze, _lessons, _making, _viewers):
        yield from part(visitor)


def _menus(visitor):
    for label in ("Settings", "Keys", "Learn", "Bots and teams"):
        visitor.click(label)
        yield label
        visitor.press("escape")
    visitor.click("Bots and teams", "Ghosts")
    yield "teams"
    visitor.click("mine/Zoë", "Maze")
    yield "mazes"
    visitor.click("mine/small", "Start")
    visitor.wait(200)
    yield "small maze"
    visitor.wait(200)
    yield "a team's error"
    visitor.press("escape escape")


def _games(visitor):
    visitor.click("Practice")
    visitor.wait(430)
    visitor.app.handle(Hover(visitor.spot_of(50, 180)))
    visitor.click("Invincible")
    visitor.wait(100)
    yield "overlay"
    visitor.tap()
    yield "pause"
    visitor.click("View", "Resume")
    yield "3D overlay"
    visitor.tap()
    visitor.click("End game", "1 player")
    visitor.wait(330)
    for camera in ("tilted", "following"):
        visitor.press("c")
        visitor.wait(95)
        visitor.app.frame(visitor.size, ticks=600)
        yield f"3D {camera}"
    visitor.tap()
    yield "3D pause"
    visitor.press("v")
    visitor.click("End game")
    visitor.wait(95)
    yield "initials"
    visitor.click("Done")
    visitor.wait(1)
    path = visitor.context.library.teams_folder / "Zoë.py"
    visitor.context.watched = watch(path, list(Side))
    visitor.click("1 player")
    visitor.wait(330)
    yield "a watched error"
    visitor.context.watched = {}
    visitor.tap()
    visitor.click("End game")


def _large_maze(visitor):
    rows = ["#" * 64, "#P" + "." * 60 + "G#", *["#" + "." * 62 + "#"] * 61, "#" * 64]
    visitor.context.maze = gh.Maze.from_text("\n".join(rows))
    visitor.click("Practice")
    visitor.wait(100)
    yield "large maze"
    visitor.tap()
    yield "large maze, paused"
    visitor.click("End game")
    visitor.context.maze = None


def _lessons(visitor):
    visitor.click("Learn")
    for lesson in lessons().values():
        visitor.click(lesson.title)
        for act in range(len(lesson.acts)):
            visitor.wait(75)
            yield f"lesson {lesson.name} {act}"
            visitor.click("Next")
        visitor.click("Back")
    visitor.press("escape")


def _making(visitor):
    visitor.click("Maze editor")
    yield "editor"
    visitor.click("Nothing", "Pac-Man")
    visitor.press("space 2 down down right right space 1 up space down left space down right space")
    visitor.press("up right space")
    yield "editor's problem"
    visitor.click("Back")
    yield "unsaved"
    visitor.click("Leave without saving", "Design ghosts", "Inky")
    visitor.wait(40)
    yield "designer"
    visitor.click("Back")


def _viewers(visitor):
    for label in ("High scores", "Replays"):
        visitor.click(label)
        yield label
        visitor.press("return right")
        yield f"replay from {label}"
        visitor.click("3D")
        visitor.wait(95)
        yield "3D replay"
        visitor.click("3D", "Overlay")
        visitor.wait(95)
        yield "replay's overlay"
        visitor.press("escape escape")
    path = visitor.context.storage.folder / "ants.json"
    ants.play("hunter", "greedy", "lefty", "random", turns=40, record=path)
    viewer = ReplayViewer(Timeline(load_replay(path)))
    visitor.app.screens.append(AntsScreen(visitor.context, viewer, range(41)))
    visitor.wait(150)
    yield "ants"
