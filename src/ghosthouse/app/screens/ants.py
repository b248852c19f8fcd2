"""Watching an Ants replay."""

import math
from functools import partial

from ghosthouse.app.context import Context
from ghosthouse.app.inputs import Command, Press
from ghosthouse.app.preferences import Action, cycled
from ghosthouse.app.screens.screen import Answer, Back, Screen
from ghosthouse.base.geometry import STEPS, Pixel
from ghosthouse.render.ants.viewer import TURNS_PER_SECOND, Controls, ReplayViewer, size_for
from ghosthouse.render.scenes import FRAMES_PER_SECOND
from ghosthouse.render.view2d.buttons import Button
from ghosthouse.render.view2d.canvas import Canvas

_SPEEDS = (1, 2, 5, TURNS_PER_SECOND, 20, 60, 120)
_PAN_PIXELS = 24
_PAN_KEYS = dict(zip("wdsa", STEPS, strict=True))
_ZOOMS: dict[object, int] = {Action.LOUDER: 1, Action.QUIETER: -1}
_HELP = "Drag or WASD to pan. ← → step. 0 to 9: fog."


class AntsScreen(Screen):
    """Plays some turns of a replay, and stays on the last."""

    takes_every_key = True

    def __init__(self, context: Context, viewer: ReplayViewer, turns: range) -> None:
        super().__init__(context)
        self._viewer, self._turns = viewer, turns
        self._time, self._speed = float(turns[0]), _SPEEDS.index(TURNS_PER_SECOND)
        self._grip = Pixel(0, 0)

    def draw(self) -> Canvas:
        viewer = self._viewer
        buttons = [
            Button("[P] Pause", Action.PAUSE, self.is_paused),
            Button("[↓] Slower", Action.DOWN),
            Button("[↑] Faster", Action.UP),
            Button("[+] Zoom in", partial(self.scroll, 1)),
            Button("[-] Zoom out", partial(self.scroll, -1)),
            Button("Fog", self._next_fog, viewer.fog is not None),
            Button("[O] Overlay", Action.OVERLAY, viewer.overlay is not None),
            Button("[Esc] Back", Command.BACK),
        ]
        state = "paused" if self.is_paused else f"{_SPEEDS[self._speed]} turns a second"
        controls = Controls(state, _HELP, buttons, self._scrub)
        return viewer.draw(self._time, size_for(self.context.window_size), controls)

    def tick(self) -> Answer:
        if not self.is_paused:
            self._seek(self._time + _SPEEDS[self._speed] / FRAMES_PER_SECOND)
            self.is_paused = self._time == self._turns[-1]
        return super().tick()

    def press(self, press: Press) -> Answer:
        if press.goes_back:
            return Back()
        if press.confirms or press.meaning == Action.PAUSE:
            self.is_paused = not self.is_paused
            self._seek(self._turns[0] if self._time == self._turns[-1] else int(self._time))
        elif press.key in _PAN_KEYS:
            across, down = _PAN_KEYS[press.key]
            self._viewer.viewport.pan(down * _PAN_PIXELS, across * _PAN_PIXELS)
        elif press.menu_direction:
            self._point(*STEPS[press.menu_direction])
        elif press.meaning == Action.STEP:
            self._point(1, 0)
        else:
            self._change_view(press)
        return None

    def grab(self, pixel: Pixel) -> None:
        self._grip = pixel

    def drag(self, pixel: Pixel) -> None:
        self._viewer.viewport.pan(self._grip.y - pixel.y, self._grip.x - pixel.x)
        self._grip = pixel

    def scroll(self, notches: int) -> None:
        self._viewer.viewport.step_zoom(notches)

    def lose_focus(self) -> None:
        self.is_paused = True
        self._seek(int(self._time))

    def _scrub(self, share: float) -> None:
        self.is_paused = True
        self._seek(round(share * self._viewer.timeline.last_turn))

    def _point(self, across: int, down: int) -> None:
        if across:
            self.is_paused = True
            self._seek(math.floor(self._time) + 1 if across > 0 else math.ceil(self._time) - 1)
        self._speed = min(max(self._speed - down, 0), len(_SPEEDS) - 1)

    def _change_view(self, press: Press) -> None:
        viewer, digit = self._viewer, press.key.strip("[]")
        if press.meaning in _ZOOMS:
            self.scroll(_ZOOMS[press.meaning])
        elif press.meaning == Action.OVERLAY:
            viewer.overlay = viewer.usual_overlay if viewer.overlay is None else None
        elif press.meaning == Action.FULLSCREEN:
            self.context.change(fullscreen=not self.context.preferences.fullscreen)
        elif digit.isdecimal() and int(digit) < len(viewer.timeline.replay.names):
            self._show_fog(None if viewer.fog == int(digit) else int(digit))

    def _next_fog(self) -> None:
        players = range(len(self._viewer.timeline.replay.names))
        self._show_fog(cycled([None, *players], self._viewer.fog))

    def _show_fog(self, player: int | None) -> None:
        self._viewer.fog = player
        if self._viewer.overlay is not None:
            self._viewer.overlay = self._viewer.usual_overlay

    def _seek(self, time: float) -> None:
        self._time = min(max(time, self._turns[0]), self._turns[-1])
