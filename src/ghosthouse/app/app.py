"""The main loop: keys in, ticks at 60 Hz, pictures and sound out."""

import gc
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from enum import Enum
from typing import TypeVar

import pygame

from ghosthouse.app.clock import Clock
from ghosthouse.app.context import TROUBLE_TICKS, Context
from ghosthouse.app.inputs import Inputs, Press
from ghosthouse.app.preferences import Action
from ghosthouse.app.screens.menu import footer
from ghosthouse.app.screens.screen import Answer, Back, Quit, Screen
from ghosthouse.base.geometry import Pixel
from ghosthouse.desktop.speaker import Speaker
from ghosthouse.desktop.window import open_window
from ghosthouse.render.art.palette import PEACH
from ghosthouse.render.scenes import FRAMES_PER_SECOND
from ghosthouse.render.view2d.canvas import Canvas
from ghosthouse.render.view2d.screen import SceneCanvas
from ghosthouse.render.view3d.cameras import Camera
from ghosthouse.render.views import CameraName, View

Choice = TypeVar("Choice", bound=Enum)

_ENDING_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]
_NO_3D = "no 3d without opengl 3.3"
_ZOOM_PER_NOTCH = 0.9
_VOLUME_STEPS = {Action.QUIETER: -1, Action.LOUDER: 1}
_REPEATING = (*_VOLUME_STEPS, Action.STEP)


class App:
    """A window with a stack of screens. It closes when the stack is empty."""

    def __init__(self, context: Context, screens: Sequence[Screen]) -> None:
        self.context = context
        self.screens = list(screens)
        self._camera, self._early_ticks = Camera(), 0.0
        self._window = open_window(self._camera)
        self._speaker = Speaker()
        self._inputs = Inputs(context.preferences)
        self._is_fullscreen = False

    def run(self) -> int | None:
        """Run until the window closes. Return the signal that closed it, if one did."""
        with _signals_deferred() as signals:
            try:
                gc.freeze()  # Going over all that Numba has made would cost the collector frames.
                clock = Clock()
                while self.screens and not signals:
                    self.advance(clock.wait(self._pictures_per_second()), clock.early_ticks)
            finally:
                self.close()
        return signals[0] if signals else None

    def advance(self, ticks: int = 1, early_ticks: float = 0) -> None:
        """Take the input that is waiting, move on by some ticks, and show the result."""
        for event in pygame.event.get():
            if self.screens:
                self._handle(event)
        for _ in range(ticks):
            if self.screens:
                self._follow(self.screens[-1].tick())
                self.context.notice_ticks -= 1
        if self.screens:
            self._present(ticks, early_ticks)

    def picture(self) -> Canvas:
        """The top screen, with any notice."""
        canvas = self.screens[-1].draw()
        if self.context.notice_ticks > 0:
            footer(canvas).centre(self.context.notice, 0.5, PEACH)
        return canvas

    def close(self) -> None:
        """Let every screen keep what it must, whatever has gone wrong."""
        with ExitStack() as closing:
            closing.callback(pygame.quit)
            closing.callback(self._window.close)
            closing.callback(self._inputs.close)
            closing.callback(self._follow, Quit())

    def _handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self._follow(Quit())
        elif event.type in (pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED):
            self.screens[-1].lose_focus()
        elif event.type == pygame.MOUSEWHEEL:
            self._orbit(0, 0, _ZOOM_PER_NOTCH**event.y)
            self.screens[-1].scroll(event.y)
        elif event.type == pygame.MOUSEMOTION and any(event.buttons):
            self._orbit(*event.rel)
            self._point(self.screens[-1].drag, event.pos)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._point(self.screens[-1].grab, event.pos)
        for press in self._inputs.presses(event):
            if self.screens:
                self._press(press)

    def _point(self, react: Callable[[Pixel], None], spot: tuple[int, int]) -> None:
        if self.context.view == View.TWO_D:
            react(self._window.pixel_at(spot, self.context.preferences.whole_pixels))

    def _orbit(self, dx: float, dy: float, zoom: float = 1) -> None:
        if self.context.view == View.THREE_D:
            self._camera.drag(dx, dy, zoom)
            self.context.camera = self._camera.name

    def _press(self, press: Press) -> None:
        screen = self.screens[-1]
        if not press.is_down:
            screen.release(press.key)
        elif press.is_repeat and not press.points and press.meaning not in _REPEATING:
            return
        elif screen.takes_every_key or not self._is_shortcut(press):
            self._follow(screen.press(press))

    def _is_shortcut(self, press: Press) -> bool:
        """Act on a key that works on every screen, and say whether it was one."""
        context, preferences = self.context, self.context.preferences
        if press.points:
            return False
        if press.meaning == Action.FULLSCREEN:
            context.change(fullscreen=not preferences.fullscreen)
        elif press.meaning == Action.MUTE:
            context.change(muted=not preferences.muted)
            context.notify("sound off" if preferences.muted else "sound on")
        elif press.meaning == Action.VIEW:
            context.change_view(view=_next(context.view))
            context.notify(f"{context.view} view")
        elif press.meaning == Action.CAMERA:
            is_3d = context.view == View.THREE_D
            context.change_view(
                view=View.THREE_D, camera=_next(context.camera) if is_3d else context.camera
            )
            context.notify(
                "drag to orbit"
                if context.camera == CameraName.ORBIT
                else f"{context.camera} camera"
            )
        elif isinstance(press.meaning, Action) and press.meaning in _VOLUME_STEPS:
            context.change_volume(_VOLUME_STEPS[press.meaning])
            context.notify(f"volume {'█' * preferences.volume:.<10}")
        else:
            return False
        return True

    def _follow(self, answer: Answer) -> None:
        if isinstance(answer, Screen):
            self.screens.append(answer)
        elif isinstance(answer, Back):
            self.screens.pop().close()
            self.context.voices.stop_all()
        elif isinstance(answer, Quit):
            while self.screens:
                self.screens.pop().close()

    def _pictures_per_second(self) -> int:
        """Only 3D has anything to show between two ticks."""
        is_3d = self.context.view == View.THREE_D and not self.screens[-1].is_paused
        return self._window.rate_3d if is_3d else FRAMES_PER_SECOND

    def _present(self, ticks: int, early_ticks: float) -> None:
        if self._is_fullscreen != self.context.preferences.fullscreen:
            self._is_fullscreen = self.context.preferences.fullscreen
            self._window.set_fullscreen(self._is_fullscreen)
        self._speaker.follow(self.context.voices, self.context.loudness, self.screens[-1].is_paused)
        if self.context.view == View.THREE_D and self._window.trouble:
            self.context.view = View.TWO_D
            self.context.notify(_NO_3D, TROUBLE_TICKS)
            self.context.report(
                _NO_3D, f"3D needs OpenGL 3.3, so the game stays in 2D: {self._window.trouble}"
            )
        canvas, self._camera.name = self.picture(), self.context.camera
        self._window.make_room((canvas.width, canvas.height))
        if (
            self.context.view == View.THREE_D
            and isinstance(canvas, SceneCanvas)
            and canvas.has_maze
        ):
            self._window.show_3d(
                canvas, max(0, ticks + self._early_ticks - early_ticks), early_ticks
            )
        else:
            self._window.show(canvas.pixels, self.context.preferences.whole_pixels)
        self._early_ticks = early_ticks


def _next(member: Choice) -> Choice:
    members = list(type(member))
    return members[(members.index(member) + 1) % len(members)]


@contextmanager
def _signals_deferred() -> Iterator[list[int]]:
    """Note Ctrl-C and its like in a list, so that they take effect between frames, not within."""
    received: list[int] = []
    with ExitStack() as restoring:
        for number in _ENDING_SIGNALS:
            former = signal.signal(number, lambda number, _: received.append(number))
            restoring.callback(signal.signal, number, former)
        yield received
