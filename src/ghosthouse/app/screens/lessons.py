"""The menu of lessons, and the screen that plays one."""

from functools import partial

from ghosthouse.app.context import Context
from ghosthouse.app.inputs import Command, Press
from ghosthouse.app.practice import Playback
from ghosthouse.app.preferences import Action
from ghosthouse.app.screens.menu import Item, MenuScreen, say_in_header
from ghosthouse.app.screens.screen import Answer, Back, Screen
from ghosthouse.app.screens.waiting import when_ready
from ghosthouse.app.stick import Stick
from ghosthouse.base.geometry import Pixel, Tile
from ghosthouse.lessons.catalogue import Lesson, lessons
from ghosthouse.lessons.player import ActPlayer, rehearse_lesson
from ghosthouse.render.art.palette import YELLOW
from ghosthouse.render.overlay.view2d import draw_with_overlay
from ghosthouse.render.view2d.buttons import Button
from ghosthouse.render.view2d.canvas import Canvas
from ghosthouse.render.view2d.screen import SceneCanvas


def teach(context: Context, lesson: Lesson) -> Screen:
    """Make the screen that plays a lesson, or one that waits until it is ready."""
    rehearsal = partial(rehearse_lesson, lesson)
    return when_ready(context, rehearsal, lambda _: LessonScreen(context, lesson))


class LessonsScreen(MenuScreen):
    def __init__(self, context: Context) -> None:
        items = [
            Item(f"{number}. {lesson.title}", partial(teach, context, lesson))
            for number, lesson in enumerate(lessons().values(), start=1)
        ]
        super().__init__(context, "How the ghosts think", items)


class LessonScreen(Screen):
    """Plays a lesson's acts in a loop, until the player steers or moves the target."""

    def __init__(self, context: Context, lesson: Lesson) -> None:
        super().__init__(context)
        self._lesson, self._playback = lesson, Playback(context, lesson.focus, [])
        self._stick = Stick(context.preferences.turn_buffer)
        self._shown: SceneCanvas | None = None
        self._start_act(0)

    def tick(self) -> Answer:
        super().tick()
        if not self.is_paused and self._playback.is_due(self.ticks):
            self._advance()
        return None

    def press(self, press: Press) -> Answer:
        player = self._player
        if press.goes_back:
            return Back()
        if press.meaning == Action.PAUSE:
            self.is_paused = not self.is_paused
        elif press.confirms or press.meaning == Action.REWIND:
            self._start_act(self._act + press.confirms)
        elif press.meaning == Action.STEP:
            self.is_paused = True
            self._advance()
        elif press.menu_direction and player.target:
            self._move_target(player.target.ahead(press.menu_direction))
        elif press.steers and not press.is_repeat:
            pacman = player.game.pacman
            self._stick.press(press.key, press.steers)
            player.steer = lambda: self._stick.read(pacman.tile, pacman.facing)
            player.is_open_ended = True
        self._playback.press(press)
        return None

    def release(self, key: str) -> None:
        self._stick.release(key)

    def drag(self, pixel: Pixel) -> None:
        if self._player.target and self._shown and self._shown.screen.holds(*pixel):
            self._move_target(self._shown.tile_at(pixel))

    def draw(self) -> Canvas:
        content = self._player.overlay_content(self._scene, self._playback.overlay or "none")
        button, content.pointer = self._playback.button, self.context.pointer
        content.buttons = [
            Button("[Enter] Next", Command.CONFIRM),
            button(Action.PAUSE, is_on=self.is_paused),
            button(Action.REWIND, "Again"),
            *map(button, (Action.STEP, Action.SLOW)),
            *self._playback.view_buttons(),
            Button("[Esc] Back", Command.BACK),
        ]
        scene = self._playback.scene_to_draw(self._scene)
        canvas = self._shown = draw_with_overlay(scene, None, content, self.context.display)
        if self.is_paused:
            say_in_header(canvas, f"Paused at frame {scene.game.frame}", YELLOW)
        elif not self._player.is_open_ended:
            moving = "Arrows move the target" if self.context.display.is_3d else "Drag the target"
            say_in_header(canvas, moving if self._player.target else "Steer to try it")
        return canvas

    def _start_act(self, act: int) -> None:
        self._act = act % len(self._lesson.acts)
        self._player = ActPlayer(self._lesson, self._lesson.acts[self._act])
        self._playback.ghosts = list(self._player.act.ghosts)
        self._scenes = self._player.scenes()
        self._scene = next(self._scenes)
        self._stick.forget()
        self.takes_swipes = self._player.target is None

    def _advance(self) -> None:
        if scene := next(self._scenes, None):
            self._scene = scene
        else:
            self._start_act(self._act + (not self._player.is_open_ended))

    def _move_target(self, tile: Tile) -> None:
        grid = self._scene.engine.info.grid
        col, row = min(max(tile.col, 0), grid.width - 1), min(max(tile.row, -1), grid.height)
        self._player.target, self._player.is_open_ended = Tile(col, row), True
