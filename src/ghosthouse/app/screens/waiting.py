"""Starting a game without freezing the window, though its rules or bots may need compiling."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import replace
from typing import Any, TypeVar

from ghosthouse.app.context import Context
from ghosthouse.app.inputs import Press
from ghosthouse.app.lineup import Lineup
from ghosthouse.app.practice import PracticeOptions
from ghosthouse.app.screens.menu import page
from ghosthouse.app.screens.play import start_game
from ghosthouse.app.screens.screen import Answer, Back, Screen
from ghosthouse.app.session import first_game, rehearsal
from ghosthouse.base.geometry import RIGHT
from ghosthouse.bots.built_in import BuiltIn
from ghosthouse.bots.catalogue import ARCADE_TEAM, ENDLESS_TEAM, Side
from ghosthouse.bots.reloading import ReloadingBot
from ghosthouse.game.game import Game
from ghosthouse.jit.workers import Outcome, get_ready
from ghosthouse.maze.maze import RANDOM, MazeChoice
from ghosthouse.render.art import sprites
from ghosthouse.render.art.palette import PEACH
from ghosthouse.render.scenes import FRAMES_PER_SECOND
from ghosthouse.render.view2d.canvas import CENTRED, Canvas
from ghosthouse.render.views import ALL_GHOSTS
from ghosthouse.rules.catalogue import ARCADE
from ghosthouse.rules.settings import Settings

_PATIENCE_SECONDS = 0.2
_LOADING_TICKS = 2 * FRAMES_PER_SECOND
"""What is in the cache is loaded sooner than this."""
Next = TypeVar("Next", bound=Answer)


def play(
    context: Context,
    lineup: Lineup,
    settings: Settings | None = None,
    maze: MazeChoice = None,
    options: PracticeOptions = PracticeOptions(),
    is_final: bool = False,
) -> Screen:
    """Make the screen that plays a game, or one that waits until the game is compiled.

    Watched bots join in, unless the lineup `is_final`.
    """
    maze = maze or context.maze
    if not is_final:
        lineup, options = _with_watched_bots(context, lineup, options)

    def new_game() -> Game:
        return first_game(context, lineup, settings or context.settings, maze)

    def open_screen(_: object) -> Screen:
        return start_game(context, lineup, new_game(), options, new_game)

    return when_ready(context, rehearsal(lineup, settings or context.settings, maze), open_screen)


def _with_watched_bots(
    context: Context, lineup: Lineup, options: PracticeOptions
) -> tuple[Lineup, PracticeOptions]:
    """Put the watched bots on the sides for which no other bot has been chosen."""
    pacman, ghosts = lineup.pacman or context.watched.get(Side.PACMAN), lineup.ghosts
    if ghosts.name == ARCADE_TEAM:
        ghosts = context.watched.get(Side.GHOSTS, ghosts)
    if watched := tuple(bot for bot in (pacman, ghosts) if isinstance(bot, ReloadingBot)):
        options = replace(options, watched=watched, overlay=options.overlay or ALL_GHOSTS)
    return replace(lineup, pacman=pacman, ghosts=ghosts), options


def play_endless(context: Context) -> Screen:
    """Start Endless: a new maze on every level, in 3D, against the A* ghosts."""
    settings = context.settings.under(ARCADE.name, endless=True)
    return play(context, Lineup(ghosts=BuiltIn(Side.GHOSTS, ENDLESS_TEAM)), settings, RANDOM)


def when_ready(
    context: Context, rehearsal: Callable[[], Outcome], then: Callable[[Outcome], Next]
) -> Next | Screen:
    """Open a screen with what a rehearsal returns, once its kernels are fast enough."""
    ready = get_ready(rehearsal)

    def open_next() -> Next:
        return then(ready.result())

    wait([ready], _PATIENCE_SECONDS)
    return open_next() if ready.done() else _WaitingScreen(context, ready, open_next)


class _WaitingScreen(Screen):
    """Shows that work is under way, opens the next screen, and closes when that one does."""

    def __init__(self, context: Context, work: Future[Any], then: Callable[[], Answer]) -> None:
        super().__init__(context)
        self._work, self._then = work, then
        self._has_opened = False

    def tick(self) -> Answer:
        super().tick()
        if self._has_opened:
            return Back()
        self._has_opened = self._work.done()
        return self._then() if self._has_opened else None

    def press(self, press: Press) -> Answer:
        return Back() if press.goes_back else None

    def draw(self) -> Canvas:
        canvas = page("Getting ready", "Esc goes back.")
        canvas.place(sprites.chomping(RIGHT, self.ticks), self.ticks % canvas.width, 124)
        if self.ticks > _LOADING_TICKS:
            notice = "Compiling for this computer.\nEach part needs this once."
            canvas.paragraph(notice, 152, PEACH, align=CENTRED)
        return canvas
