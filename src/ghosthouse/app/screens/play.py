"""The screen on which people play."""

from ghosthouse.app.context import Context
from ghosthouse.app.inputs import Press
from ghosthouse.app.preferences import Action
from ghosthouse.app.scores import Score
from ghosthouse.app.screens.high_scores import InitialsScreen
from ghosthouse.app.screens.menu import Item, Menu, panel
from ghosthouse.app.screens.screen import Answer, Back, Screen
from ghosthouse.app.session import Session
from ghosthouse.app.stick import Stick
from ghosthouse.render.art.palette import CYAN, GREY
from ghosthouse.render.flat.canvas import Canvas
from ghosthouse.render.flat.screen import draw_scene
from ghosthouse.render.scenes import Phase


class PlayScreen(Screen):
    """A session, its pause menu, and afterwards the initials of whoever made the table."""

    def __init__(self, context: Context, players: int) -> None:
        super().__init__(context)
        self._players = players
        self._stick = Stick(context.preferences.turn_buffer)
        self._session = Session(context.settings, players, self._stick, context.storage)
        self._scenes = self._session.scenes()
        self._scene = next(self._scenes)
        self._pause_menu = Menu([Item("resume", self._resume), Item("end game", self._end)])
        self._unsigned: list[tuple[int, Score]] | None = None
        context.voices.hear(self._scene)

    def tick(self) -> Answer:
        super().tick()
        if self._unsigned is not None:
            return self._end()
        if self.is_paused:
            return None
        if (scene := next(self._scenes, None)) is None:
            return self._end()
        self._scene = scene
        self.context.voices.hear(scene)
        return None

    def press(self, press: Press) -> Answer:
        is_skippable = self._scene.phase == Phase.INTERMISSION and not self.is_paused
        if is_skippable and (press.confirms or press.goes_back):
            self._scene = next(scene for scene in self._scenes if scene.phase != Phase.INTERMISSION)
        elif self.is_paused and press.confirms:
            return self._pause_menu.press(press)
        elif press.meaning == Action.PAUSE or press.goes_back:
            self.is_paused, self._pause_menu.cursor = not self.is_paused, 0
        elif self.is_paused:
            self._pause_menu.press(press)
        elif press.steers and not press.is_repeat:
            self._stick.press(press.key, press.steers)
        return None

    def release(self, key: str) -> None:
        self._stick.release(key)

    def lose_focus(self) -> None:
        self.is_paused = True

    def draw(self) -> Canvas:
        canvas = draw_scene(self._scene, self._session.hud)
        if self.is_paused:
            panel(canvas, cols=16, row=13, rows=10)
            canvas.centre("paused", 15, CYAN)
            self._pause_menu.draw(canvas, 10.5, 18, self.ticks)
        elif self._scene.phase == Phase.INTERMISSION:
            canvas.centre("enter to skip", 31, GREY)
        return canvas

    def close(self) -> None:
        if self._unsigned is None:
            self._unsigned = self._session.close()

    def _resume(self) -> None:
        self.is_paused = False

    def _end(self) -> Answer:
        self.close()
        self.is_paused = False
        self.context.voices.hush()
        if not self._unsigned:
            return Back()
        player, entry = self._unsigned.pop(0)
        return InitialsScreen(self.context, entry, f"{player + 1}up: " if self._players > 1 else "")
