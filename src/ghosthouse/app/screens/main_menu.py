"""The main menu."""

from functools import partial

from ghosthouse.app.context import Context
from ghosthouse.app.inputs import Press
from ghosthouse.app.lineup import Lineup
from ghosthouse.app.practice import PracticeOptions
from ghosthouse.app.preferences import Action, key_label
from ghosthouse.app.screens.high_scores import HighScoresScreen
from ghosthouse.app.screens.keys import KeysScreen, steering_keys
from ghosthouse.app.screens.lessons import LessonsScreen
from ghosthouse.app.screens.match import MatchScreen
from ghosthouse.app.screens.menu import Item, Menu
from ghosthouse.app.screens.screen import Answer, Back, Quit, Screen
from ghosthouse.app.screens.settings import SettingsScreen
from ghosthouse.app.screens.title import draw_logo
from ghosthouse.app.screens.waiting import play, play_endless
from ghosthouse.app.screens.watch import ReplaysScreen
from ghosthouse.base.geometry import RIGHT
from ghosthouse.render.art import sprites
from ghosthouse.render.art.palette import GHOST_COLOURS, GREY, PEACH
from ghosthouse.render.view2d.canvas import Canvas
from ghosthouse.render.views import ALL_GHOSTS

_MENU_ROWS = 17.875
_PARADE_Y = 212
_PARADE_PIXELS = 360


class MainMenuScreen(Screen):
    """The list of things to do, above a reminder of the keys."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        practice = PracticeOptions(overlay=ALL_GHOSTS)
        items = [
            Item("1 player", partial(play, context, Lineup())),
            Item("2 players", partial(play, context, Lineup(players=2))),
            Item("endless", partial(play_endless, context)),
            Item("bots and teams", partial(MatchScreen, context)),
            Item("practice", partial(play, context, Lineup(), options=practice)),
            Item("learn", partial(LessonsScreen, context)),
            Item("settings", partial(SettingsScreen, context)),
            Item("keys", partial(KeysScreen, context)),
            Item("high scores", partial(HighScoresScreen, context)),
            Item("replays", partial(ReplaysScreen, context)),
            Item("quit", Quit),
        ]
        self._menu = Menu(items)

    def press(self, press: Press) -> Answer:
        return Back() if press.goes_back else self._menu.press(press)

    def draw(self) -> Canvas:
        canvas = Canvas()
        draw_logo(canvas, 3.5)
        self._menu.draw(canvas, 8, 7, self.ticks, _MENU_ROWS / len(self._menu.items))
        self._draw_parade(canvas)
        for index, (label, keys) in enumerate(self._key_help()):
            canvas.write(label, 3, 28.5 + 1.375 * index, GREY)
            canvas.write(keys[:13], 14, 28.5 + 1.375 * index, PEACH)
        return canvas

    def _draw_parade(self, canvas: Canvas) -> None:
        x = (self.ticks + canvas.width * 2 // 3) % _PARADE_PIXELS - 8
        for dot_x in range(3, canvas.width, 8):
            if dot_x > x:
                canvas.place(sprites.prop("dot"), dot_x, _PARADE_Y)
        canvas.place(sprites.chomping(RIGHT, x), x, _PARADE_Y)
        for index in range(len(GHOST_COLOURS)):
            canvas.place(sprites.ghost(index, RIGHT, self.ticks), x - 30 - 18 * index, _PARADE_Y)

    def _key_help(self) -> list[tuple[str, str]]:
        preferences = self.context.preferences
        keys = {action: [*map(key_label, bound)] for action, bound in preferences.keys.items()}
        sound = [keys[action][0] for action in (Action.MUTE, Action.QUIETER, Action.LOUDER)]
        return [
            ("steer", " ".join(steering_keys(preferences))),
            ("pause", " ".join(keys[Action.PAUSE])),
            ("sound", " ".join(sound)),
            ("3d, camera", " ".join(keys[action][0] for action in (Action.VIEW, Action.CAMERA))),
            ("fullscreen", " ".join(keys[Action.FULLSCREEN])),
        ]
