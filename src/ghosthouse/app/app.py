"""The main loop: keys in, ticks at 60 Hz, pictures and sound out."""

import signal
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

import pygame

from ghosthouse.app.clock import Clock
from ghosthouse.app.context import Context
from ghosthouse.app.inputs import Inputs, Press
from ghosthouse.app.preferences import Action
from ghosthouse.app.screens.menu import footer
from ghosthouse.app.screens.screen import Answer, Back, Quit, Screen
from ghosthouse.app.speaker import Speaker
from ghosthouse.app.window import Window
from ghosthouse.render.art.palette import PEACH
from ghosthouse.render.flat.canvas import Canvas

_ENDING_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]
_VOLUME_STEPS = {Action.QUIETER: -1, Action.LOUDER: 1}


class App:
    """A window with a stack of screens. It closes when the stack is empty."""

    def __init__(self, context: Context, screens: Sequence[Screen]) -> None:
        self.context = context
        self.screens = list(screens)
        self._window = Window()
        self._speaker = Speaker()
        self._inputs = Inputs(context.preferences)
        self._is_fullscreen = False

    def run(self) -> int | None:
        """Run until the window closes. Return the signal that closed it, if one did."""
        with _signals_deferred() as signals:
            try:
                clock = Clock()
                while self.screens and not signals:
                    self.advance(clock.wait())
            finally:
                self.close()
        return signals[0] if signals else None

    def advance(self, ticks: int = 1) -> None:
        """Take the input that is waiting, move on by some ticks, and show the result."""
        for event in pygame.event.get():
            if self.screens:
                self._handle(event)
        for _ in range(ticks):
            if self.screens:
                self._follow(self.screens[-1].tick())
                self.context.notice_ticks -= 1
        if self.screens:
            self._present()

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
        for press in self._inputs.presses(event):
            if self.screens:
                self._press(press)

    def _press(self, press: Press) -> None:
        screen = self.screens[-1]
        if not press.is_down:
            screen.release(press.key)
        elif press.is_repeat and not press.points and press.meaning not in _VOLUME_STEPS:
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
            self.context.voices.hush()
        elif isinstance(answer, Quit):
            while self.screens:
                self.screens.pop().close()

    def _present(self) -> None:
        if self._is_fullscreen != self.context.preferences.fullscreen:
            self._is_fullscreen = self.context.preferences.fullscreen
            self._window.set_fullscreen(self._is_fullscreen)
        self._speaker.follow(self.context.voices, self.context.loudness, self.screens[-1].is_paused)
        self._window.show(self.picture().pixels)


@contextmanager
def _signals_deferred() -> Iterator[list[int]]:
    """Note Ctrl-C and its like in a list, so that they take effect between frames, not within."""
    received: list[int] = []
    with ExitStack() as restoring:
        for number in _ENDING_SIGNALS:
            former = signal.signal(number, lambda number, _: received.append(number))
            restoring.callback(signal.signal, number, former)
        yield received
