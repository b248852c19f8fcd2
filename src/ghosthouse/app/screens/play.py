"""The screen on which games are played."""

from dataclasses import replace

from ghosthouse.app.context import Context
from ghosthouse.app.inputs import Press
from ghosthouse.app.lineup import Lineup
from ghosthouse.app.preferences import Action
from ghosthouse.app.scores import Score
from ghosthouse.app.screens.high_scores import InitialsScreen
from ghosthouse.app.screens.menu import footer
from ghosthouse.app.screens.screen import Answer, Back, Screen
from ghosthouse.app.session import Session
from ghosthouse.core.geometry import TILE_PIXELS
from ghosthouse.game.settings import Settings
from ghosthouse.game.setup import MazeChoice
from ghosthouse.render.art.palette import GREY, YELLOW
from ghosthouse.render.flat.canvas import Canvas
from ghosthouse.render.flat.hud import Marker
from ghosthouse.render.flat.screen import draw_scene
from ghosthouse.render.scenes import Phase
from ghosthouse.render.views import View

_PAUSE_CHOICES = ("resume", "end game")
_ARROWS = "↑→↓←"


class PlayScreen(Screen):
    """A session, its pause menu, and afterwards the initials of whoever made the table."""

    def __init__(
        self, context: Context, lineup: Lineup, settings: Settings, maze: MazeChoice
    ) -> None:
        super().__init__(context)
        self._session = Session(context, lineup, settings, maze)
        self._scenes = self._session.scenes()
        self._scene = next(self._scenes)
        self._wants_to_end = False
        if settings.endless and not context.has_fixed_view:
            context.view = View.SOLID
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
            self.is_paused = False
            return self._end() if self._wants_to_end else None
        elif press.meaning == Action.PAUSE or press.goes_back:
            self.is_paused, self._wants_to_end = not self.is_paused, False
        elif self.is_paused:
            self._wants_to_end ^= bool(press.points) and not press.is_repeat
        elif press.steers and not press.is_repeat:
            session, lineup = self._session, self._session.lineup
            is_for_ghost = press.is_second_seat if lineup.has_two_seats else not lineup.is_solo
            (session.ghost_stick if is_for_ghost else session.stick).press(press.key, press.steers)
        return None

    def release(self, key: str) -> None:
        self._session.stick.release(key)
        self._session.ghost_stick.release(key)

    def lose_focus(self) -> None:
        """Bots play on while the spectator looks at their code."""
        lineup = self._session.lineup
        if not self.is_paused and (lineup.pacman is None or lineup.steered is not None):
            self.is_paused, self._wants_to_end = True, False

    def draw(self) -> Canvas:
        hud = replace(self._session.hud, is_paused=self.is_paused, marker=self._marker())
        canvas = draw_scene(self._scene, hud)
        if self.is_paused:
            self._draw_pause_menu(footer(canvas))
        elif self._scene.phase == Phase.INTERMISSION:
            canvas.centre("enter to skip", 31, GREY)
        return canvas

    def close(self) -> None:
        if self._unsigned is None:
            self._unsigned = self._session.close()
            if not self.context.has_fixed_view:
                self.context.view = self.context.preferences.view

    def _marker(self) -> Marker | None:
        """Above a steered ghost, the turn that it has been asked for."""
        steered, wish = self._session.lineup.steered, self._session.ghost_stick.wish
        return None if steered is None else Marker(steered, "*" if wish is None else _ARROWS[wish])

    def _draw_pause_menu(self, canvas: Canvas) -> None:
        middle_col = canvas.width / TILE_PIXELS / 2
        for is_end, (label, col) in enumerate(zip(_PAUSE_CHOICES, (-10, 1), strict=True)):
            text, colour = (
                (f"[{label}]", YELLOW) if is_end == self._wants_to_end else (f" {label}", GREY)
            )
            canvas.write(text, middle_col + col, 0.5, colour)

    def _end(self) -> Answer:
        self.close()
        self.is_paused = False
        self.context.voices.hush()
        if not self._unsigned:
            return Back()
        player, entry = self._unsigned.pop(0)
        label = f"{player + 1}up: " if self._session.lineup.players > 1 else ""
        return InitialsScreen(self.context, entry, label)
