"""The screen on which games are played, and practised."""

from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from ghosthouse.app.context import Context
from ghosthouse.app.inputs import Press
from ghosthouse.app.lineup import Lineup
from ghosthouse.app.practice import Playback, PracticeOptions, Trail
from ghosthouse.app.preferences import PRACTICE_ACTIONS, Action
from ghosthouse.app.scores import Score
from ghosthouse.app.screens.high_scores import InitialsScreen
from ghosthouse.app.screens.menu import footer
from ghosthouse.app.screens.screen import Answer, Back, Screen
from ghosthouse.app.session import Session, in_background
from ghosthouse.base.geometry import TILE_PIXELS
from ghosthouse.bots.built_in import BuiltIn, warm_up_bots
from ghosthouse.bots.catalogue import CHAMPION, Side
from ghosthouse.bots.players import Bot
from ghosthouse.bots.reloading import ReloadingBot
from ghosthouse.game.game import Game, engine_of
from ghosthouse.maze.maze import MazeSeries
from ghosthouse.render.art.palette import GREY, RED, YELLOW
from ghosthouse.render.overlay.content import Note, OverlayBuilder, OverlayContent
from ghosthouse.render.overlay.panel import ARROWS
from ghosthouse.render.overlay.view2d import draw_with_overlay
from ghosthouse.render.scenes import Phase, Scene
from ghosthouse.render.view2d.canvas import Canvas
from ghosthouse.render.view2d.hud import Marker
from ghosthouse.render.views import View

_PAUSE_CHOICES = {"resume": -10, "end game": 1}
"""Each with its column, from the middle."""
_REWIND_FRAMES_PER_TICK = 2
_WATCH_TICKS = 20
_AUTOPILOT = BuiltIn(Side.PACMAN, CHAMPION)
_AIDS = tuple(action for action in PRACTICE_ACTIONS if action != Action.TAKE_OVER)


class PlayScreen(Screen):
    """A session, its pause menu, and afterwards the initials of whoever made the table."""

    def __init__(
        self,
        context: Context,
        lineup: Lineup,
        game: Game,
        aids: PracticeOptions = PracticeOptions(),
    ) -> None:
        super().__init__(context)
        self._session, self._aids = Session(context, lineup, game), aids
        self._session.is_practice = bool(aids)
        self._playback, self._overlay_builder = (
            Playback(context, aids.overlay, [ghost.name for ghost in game.ghosts]),
            self._new_overlay_builder(),
        )
        self._trail = None if aids.pattern is None else Trail(game, aids.pattern)
        self._scenes = (
            self._session.scenes((Phase.READY,)) if game.frame else self._session.scenes()
        )
        self._scene = next(self._scenes)
        self._versions = [bot.current for bot in aids.watched]
        self._boarding: Future[object] | None = None
        self._wants_to_end = False
        self._is_stepping = False
        """Whether it is paused a frame at a time, so that the keys still steer."""
        self._rewind_key: str | None = None
        self._unsigned: list[tuple[int, Score]] | None = None
        if engine_of(game).settings.endless and not context.has_fixed_view:
            context.view = View.THREE_D
        context.voices.hear(self._scene)

    def tick(self) -> Answer:
        super().tick()
        if self._unsigned is not None:
            return self._end()
        if self._boarding:
            self._await_autopilot(self._boarding)
            return None
        if self.ticks % _WATCH_TICKS == 0:
            self._reload()
        if not self._playback.is_due(self.ticks):
            return None
        if self._rewind_key:
            self._session.recording.rewind(_REWIND_FRAMES_PER_TICK)
            self._carry_on()
        elif not self.is_paused:
            return self._advance()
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
        elif press.meaning == Action.TAKE_OVER and self._session.lineup.pacman is None:
            self._switch_autopilot()
        elif press.meaning in _AIDS:
            return self._practise(press)
        elif self.is_paused and not self._is_stepping:
            self._wants_to_end ^= bool(press.points) and not press.is_repeat
        elif press.steers and not press.is_repeat:
            session, lineup = self._session, self._session.lineup
            is_for_ghost = press.is_second_seat if lineup.has_two_seats else not lineup.is_solo
            (session.ghost_stick if is_for_ghost else session.stick).press(press.key, press.steers)
        self._is_stepping &= self.is_paused
        return None

    def release(self, key: str) -> None:
        self._session.stick.release(key)
        self._session.ghost_stick.release(key)
        if key == self._rewind_key:
            self._rewind_key = None

    def lose_focus(self) -> None:
        """Bots play on while the spectator looks at their code."""
        lineup = self._session.lineup
        if not self.is_paused and (lineup.pacman is None or lineup.steered is not None):
            self.is_paused, self._wants_to_end = True, False

    def draw(self) -> Canvas:
        has_menu = self.is_paused and not self._is_stepping
        hud = replace(self._session.hud, is_paused=has_menu, marker=self._marker())
        canvas = draw_with_overlay(self._playback.shown(self._scene), hud, self._overlay_content())
        if self._session.is_practice and len(hud.scores) == 1:
            canvas.write("practice", canvas.screen_width / TILE_PIXELS / 2 + 6, 0, GREY)
        if has_menu:
            self._draw_pause_menu(footer(canvas))
        elif self._is_stepping:
            footer(canvas).centre(f"frame {self._scene.game.frame}", 0.5, GREY)
        elif self._scene.phase == Phase.INTERMISSION:
            canvas.write("enter to skip", 7.5, 31, GREY)
        return canvas

    def close(self) -> None:
        if self._unsigned is None:
            self._unsigned = self._session.close()
            if not self.context.has_fixed_view:
                self.context.view = self.context.preferences.view

    def _advance(self) -> Answer:
        if (scene := next(self._scenes, None)) is None:
            return self._end()
        self._scene = scene
        self.context.voices.hear(scene)
        return None

    def _practise(self, press: Press) -> Answer:
        session, storage = self._session, self.context.storage
        session.is_practice |= press.meaning != Action.LOAD
        if press.meaning == Action.STEP:
            self.is_paused = self._is_stepping = True
            return self._step()
        if press.meaning == Action.REWIND:
            self._rewind_key = press.key
        elif press.meaning in (Action.INVINCIBLE, Action.SAVE) and session.recording.game.over:
            self.context.notify("too late: rewind first")
        elif press.meaning == Action.INVINCIBLE:
            session.recording.toggle_invincibility()
            self.context.notify(
                "invincible" if engine_of(session.recording.game).state.is_invincible else "mortal"
            )
            self._carry_on()
        elif press.meaning == Action.SAVE:
            storage.save_position(session.recording.game)
            self.context.notify("position saved")
        elif press.meaning == Action.LOAD:
            self._load()
        self._playback.press(press)
        return None

    def _switch_autopilot(self) -> None:
        if self._session.controllers.autopilot:
            self._session.controllers.autopilot = None
            self.context.notify("autopilot off")
        elif not self._boarding:
            game = self._session.recording.game.copy()
            self._boarding = in_background(partial(warm_up_bots, game, [_AUTOPILOT]))

    def _await_autopilot(self, boarding: Future[object]) -> None:
        """The game stands still while it is compiled."""
        self.context.notify("autopilot on" if boarding.done() else "autopilot is compiling")
        if boarding.done():
            boarding.result()
            session, self._boarding = self._session, None
            session.controllers.autopilot, session.is_practice = (
                _AUTOPILOT.join(session.recording.game),
                True,
            )

    def _step(self) -> Answer:
        """On to the next frame of play, past any pause or animation."""
        frame, answer = self._scene.game.frame, self._advance()
        while self._unsigned is None and not (
            self._scene.phase == Phase.PLAY and self._scene.game.frame != frame
        ):
            answer = self._advance()
        return answer

    def _load(self) -> None:
        game = self.context.storage.load_position()
        if game is None or game.over:
            self.context.notify("no position is saved")
        elif _kind_of(game) != _kind_of(self._session.recording.game):
            self.context.notify("saved in other rules or maze")
        else:
            self._session.load(game)
            self._session.is_practice, self._overlay_builder = True, self._new_overlay_builder()
            self._carry_on((Phase.READY,))

    def _carry_on(self, opening: tuple[Phase, ...] = ()) -> None:
        """From a moment that the game has been put at."""
        self._scenes, self._scene = (
            self._session.scenes(opening),
            Scene(self._session.recording.game),
        )
        self.context.voices.stop_all()

    def _reload(self) -> None:
        for bot in self._aids.watched:
            if bot.look_for_change():
                self.context.notify("reloaded")
        if (versions := [bot.current for bot in self._aids.watched]) != self._versions:
            self._overlay_builder, self._versions = self._new_overlay_builder(), versions

    def _new_overlay_builder(self) -> OverlayBuilder:
        """A watched bot's failure in a forecast must not count against it."""
        team: Bot | None = self._session.lineup.ghosts
        team = team.current if isinstance(team, ReloadingBot) else team
        return OverlayBuilder(team, self._session.controllers.marks)

    def _overlay_content(self) -> OverlayContent | None:
        """The panel also opens for a pattern's trail, and for a watched bot's mistake."""
        errors = {bot.error: None for bot in self._aids.watched if bot.error}
        if not (self._playback.overlay or self._trail or errors):
            return None
        content = self._overlay_builder.build(self._scene.game, self._playback.overlay or "")
        content.marks = self._session.controllers.marks if self._playback.overlay else ()
        content.notes = [Note(error, RED) for error in errors]
        content.trail = self._trail.ahead(self._scene.game) if self._trail else ()
        content.keys = self._playback.help(*_AIDS)
        return content

    def _marker(self) -> Marker | None:
        """Above a steered ghost, the turn that it has been asked for."""
        steered, wish = self._session.lineup.steered, self._session.ghost_stick.wish
        return None if steered is None else Marker(steered, "*" if wish is None else ARROWS[wish])

    def _draw_pause_menu(self, canvas: Canvas) -> None:
        middle_col = canvas.width / TILE_PIXELS / 2
        for is_end, (label, col) in enumerate(_PAUSE_CHOICES.items()):
            is_chosen = is_end == self._wants_to_end
            text, colour = (f"[{label}]", YELLOW) if is_chosen else (f" {label}", GREY)
            canvas.write(text, middle_col + col, 0.5, colour)

    def _end(self) -> Answer:
        self.close()
        self.is_paused = False
        self.context.voices.stop_all()
        if not self._unsigned:
            return Back()
        player, entry = self._unsigned.pop(0)
        label = f"{player + 1}up: " if self._session.lineup.players > 1 else ""
        return InitialsScreen(self.context, entry, label)


def _kind_of(game: Game) -> tuple[object, ...]:
    """A position loads only into a game like its own, which its bots and its pattern suit."""
    source = engine_of(game).setup.source
    return game.rules, engine_of(game).settings.endless, isinstance(source, MazeSeries) or source
