"""The screen on which games are played, and practised."""

from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from ghosthouse.app.context import Context
from ghosthouse.app.inputs import Press
from ghosthouse.app.lineup import Lineup
from ghosthouse.app.practice import REWIND_FRAMES_PER_TICK, Playback, PracticeOptions, Trail
from ghosthouse.app.preferences import PRACTICE_ACTIONS, Action
from ghosthouse.app.scores import Score
from ghosthouse.app.screens.high_scores import InitialsScreen
from ghosthouse.app.screens.menu import footer
from ghosthouse.app.screens.screen import Answer, Back, Screen
from ghosthouse.app.session import Session
from ghosthouse.base.geometry import TILE_PIXELS
from ghosthouse.base.user_code import BotError
from ghosthouse.bots.built_in import BuiltIn, rehearse_bots
from ghosthouse.bots.catalogue import CHAMPION, Side
from ghosthouse.bots.players import Bot
from ghosthouse.bots.python_bots import hints_about
from ghosthouse.bots.reloading import ReloadingBot
from ghosthouse.game.game import Game, engine_of
from ghosthouse.jit.workers import get_ready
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
_RELOAD_CHECK_TICKS = 20
_AUTOPILOT = BuiltIn(Side.PACMAN, CHAMPION)
_PRACTICE_KEYS = tuple(action for action in PRACTICE_ACTIONS if action != Action.TAKE_OVER)


class PlayScreen(Screen):
    """Plays a session, with its pause menu and practice keys, and then asks for initials."""

    def __init__(
        self,
        context: Context,
        lineup: Lineup,
        game: Game,
        options: PracticeOptions = PracticeOptions(),
    ) -> None:
        super().__init__(context)
        session = self._session = Session(context, lineup, game)
        session.is_practice, self._watched = bool(options), options.watched
        self._playback = Playback(context, options.overlay, [ghost.name for ghost in game.ghosts])
        self._overlay_builder = self._new_overlay_builder()
        self._trail = None if options.pattern is None else Trail(game, options.pattern)
        self._scenes = session.scenes((Phase.READY,)) if game.frame else session.scenes()
        self._scene = next(self._scenes)
        self._versions = [bot.current for bot in options.watched]
        self._told: list[str] = []
        self._autopilot_loading: Future[None] | None = None
        self._wants_to_end = False
        self._is_stepping = False
        """Whether it is paused to step frame by frame. Then the keys steer, and no menu shows."""
        self._new_scores: list[tuple[int, Score]] | None = None
        """Once the session has closed, each player's high score that still lacks initials."""
        if engine_of(game).settings.endless and not context.has_fixed_view:
            context.view = View.THREE_D
        context.voices.hear(self._scene)

    def tick(self) -> Answer:
        super().tick()
        if self._new_scores is not None:
            return self._end()
        if self._autopilot_loading:
            self._await_autopilot(self._autopilot_loading)
        if self.ticks % _RELOAD_CHECK_TICKS == 0:
            self._reload_bots()
        if not self._playback.is_due(self.ticks):
            return None
        if self._playback.rewind_key:
            self._session.recording.rewind(REWIND_FRAMES_PER_TICK)
            self._resume()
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
        elif press.meaning in _PRACTICE_KEYS:
            return self._practise(press)
        elif self.is_paused and not self._is_stepping:
            self._wants_to_end ^= bool(press.menu_direction) and not press.is_repeat
        elif press.steers and not press.is_repeat:
            session, lineup = self._session, self._session.lineup
            is_for_ghost = press.is_second_seat if lineup.has_two_seats else not lineup.is_solo
            (session.ghost_stick if is_for_ghost else session.stick).press(press.key, press.steers)
        self._is_stepping &= self.is_paused
        return None

    def release(self, key: str) -> None:
        self._session.stick.release(key)
        self._session.ghost_stick.release(key)
        self._playback.release(key)

    def lose_focus(self) -> None:
        """Pause if a person is playing. Bots play on while their author looks at the code."""
        lineup = self._session.lineup
        if not self.is_paused and (lineup.pacman is None or lineup.steered is not None):
            self.is_paused, self._wants_to_end = True, False

    def draw(self) -> Canvas:
        has_menu = self.is_paused and not self._is_stepping
        hud = replace(self._session.hud, is_paused=has_menu, marker=self._marker())
        scene = self._playback.scene_to_draw(self._scene)
        canvas = draw_with_overlay(scene, hud, self._overlay_content())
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
        if self._new_scores is None:
            self._new_scores = self._session.close()
            if not self.context.has_fixed_view:
                self.context.view = self.context.preferences.view

    def _advance(self) -> Answer:
        if (scene := next(self._scenes, None)) is None:
            return self._end()
        self._scene = scene
        self.context.voices.hear(scene)
        return None

    def _practise(self, press: Press) -> Answer:
        """Act on a practice key."""
        recording = self._session.recording
        self._session.is_practice |= press.meaning != Action.LOAD
        if press.meaning == Action.STEP:
            self.is_paused = self._is_stepping = True
            return self._step()
        if press.meaning == Action.REWIND:
            self._playback.rewind_key = press.key
        elif press.meaning in (Action.INVINCIBLE, Action.SAVE) and recording.game.over:
            self.context.notify("too late: rewind first")
        elif press.meaning == Action.INVINCIBLE:
            self.context.notify("invincible" if recording.toggle_invincibility() else "mortal")
            self._resume()
        elif press.meaning == Action.SAVE:
            self.context.storage.save_position(recording.game)
            self.context.notify("position saved")
        elif press.meaning == Action.LOAD:
            self._load()
        self._playback.press(press)
        return None

    def _switch_autopilot(self) -> None:
        if self._session.controllers.autopilot or self._autopilot_loading:
            self._session.controllers.autopilot = self._autopilot_loading = None
            self.context.notify("autopilot off")
        else:
            game = self._session.recording.game.copy()
            self._autopilot_loading = get_ready(partial(rehearse_bots, game, [_AUTOPILOT]))

    def _await_autopilot(self, loading: Future[None]) -> None:
        """Hand over to the autopilot once it is compiled. The person steers until then."""
        self.context.notify("autopilot on" if loading.done() else "autopilot soon, steer on")
        if loading.done():
            loading.result()
            self._session.controllers.autopilot = _AUTOPILOT.join(self._session.recording.game)
            self._session.is_practice, self._autopilot_loading = True, None

    def _step(self) -> Answer:
        """Advance to the next frame of play, past any pause or animation."""
        frame, answer = self._scene.game.frame, self._advance()
        while self._new_scores is None and (
            self._scene.phase != Phase.PLAY or self._scene.game.frame == frame
        ):
            answer = self._advance()
        return answer

    def _load(self) -> None:
        game = self.context.storage.load_position()
        if game is None or game.over:
            self.context.notify("no position is saved")
        elif _rules_and_maze(game) != _rules_and_maze(self._session.recording.game):
            self.context.notify("saved in other rules or maze")
        else:
            self._session.load(game)
            self._session.is_practice, self._overlay_builder = True, self._new_overlay_builder()
            self._resume((Phase.READY,))

    def _resume(self, opening: tuple[Phase, ...] = ()) -> None:
        """Restart the scenes after the game has been rewound, loaded or changed."""
        self._scenes = self._session.scenes(opening)
        self._scene = Scene(self._session.recording.game)
        self.context.voices.stop_all()

    def _reload_bots(self) -> None:
        for bot in self._watched:
            if bot.look_for_change():
                self.context.notify("reloaded")
        self._follow_versions()

    def _follow_versions(self) -> None:
        if (versions := [bot.current for bot in self._watched]) != self._versions:
            self._overlay_builder, self._versions = self._new_overlay_builder(), versions

    def _complaints(self) -> list[str]:
        """List what is wrong with the watched file. The terminal gets each complaint once."""
        errors = list(dict.fromkeys(bot.error for bot in self._watched if bot.error))
        complaints = errors or hints_about(bot.current for bot in self._watched)
        for complaint in complaints:
            if complaint not in self._told:
                self.context.warn(complaint)
        self._told = complaints
        return complaints

    def _build_overlay(self) -> OverlayContent:
        """Forecast, with an earlier version of a watched team if the latest hangs."""
        self._follow_versions()
        try:
            return self._overlay_builder.build(self._scene.game, self._playback.overlay or "")
        except BotError as error:
            if not isinstance(team := self._session.lineup.ghosts, ReloadingBot):
                raise
            team.drop_version(error)
            return self._build_overlay()

    def _new_overlay_builder(self) -> OverlayBuilder:
        """Make a builder that unwraps a watched team, so that errors in forecasts don't count."""
        team: Bot | None = self._session.lineup.ghosts
        team = team.current if isinstance(team, ReloadingBot) else team
        return OverlayBuilder(team, self._session.controllers.marks)

    def _overlay_content(self) -> OverlayContent | None:
        """Gather what the overlay shows. A pattern or a watched bot's error also opens it."""
        errors = self._complaints()
        if not (self._playback.overlay or self._trail or errors):
            return None
        content = self._build_overlay()
        content.marks = self._session.controllers.marks if self._playback.overlay else ()
        content.notes = [Note(error, RED) for error in errors]
        content.trail = self._trail.ahead(self._scene.game) if self._trail else ()
        content.keys = self._playback.key_help(*_PRACTICE_KEYS)
        return content

    def _marker(self) -> Marker | None:
        """Make the sign above a steered ghost, which shows the turn that it has been asked for."""
        steered, wish = self._session.lineup.steered, self._session.ghost_stick.wish
        return None if steered is None else Marker(steered, "*" if wish is None else ARROWS[wish])

    def _draw_pause_menu(self, canvas: Canvas) -> None:
        middle_col = canvas.width / TILE_PIXELS / 2
        for is_end, (label, col) in enumerate(_PAUSE_CHOICES.items()):
            is_chosen = is_end == self._wants_to_end
            text, colour = (f"[{label}]", YELLOW) if is_chosen else (f" {label}", GREY)
            canvas.write(text, middle_col + col, 0.5, colour)

    def _end(self) -> Answer:
        """End the session, and ask for the next player's initials or go back."""
        self.close()
        self.is_paused = False
        self.context.voices.stop_all()
        if not self._new_scores:
            return Back()
        player, entry = self._new_scores.pop(0)
        label = f"{player + 1}up: " if self._session.lineup.players > 1 else ""
        return InitialsScreen(self.context, entry, label)


def _rules_and_maze(game: Game) -> tuple[object, ...]:
    """Give what a saved position must share with the game, to suit its bots and its pattern."""
    settings, source = engine_of(game).settings, engine_of(game).source
    return game.rules, settings.endless, isinstance(source, MazeSeries) or source
