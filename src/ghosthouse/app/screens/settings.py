"""The settings screen."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from ghosthouse.app.context import Context
from ghosthouse.app.preferences import TurnBuffer, cycled
from ghosthouse.app.screens.menu import Item, MenuScreen
from ghosthouse.render.views import View
from ghosthouse.rules.catalogue import ARCADE

_LIVES = {lives: str(lives) for lives in (1, 2, 3, 5)}
_EXTRA_LIVES = {10_000: "10000", 15_000: "15000", 20_000: "20000", None: "none"}
_LEVELS = {level: str(level) for level in range(1, ARCADE.max_start_level + 1)}
_ON_OFF = {True: "on", False: "off"}
_DIFFICULTIES = {False: "normal", True: "hard"}
_TURN_BUFFERS = {buffer: str(buffer) for buffer in TurnBuffer}
_SCALINGS = {True: "whole", False: "fit"}
_LANGUAGES = {False: "english", True: "japanese"}


class SettingsScreen(MenuScreen):
    """Changes the game's settings and the player's preferences, saving each change at once."""

    help_line = "←→ change   esc back"
    spacing = 1.75

    def __init__(self, context: Context) -> None:
        rule = partial(_choice_item, lambda: context.settings, context.change_game)
        option = partial(_choice_item, lambda: context.preferences, context.change)
        view = partial(_choice_item, lambda: context, context.change_view)
        about_bug = "pinky and inky aim left\nwhen pac-man faces up"
        about_buffer = "how long a tapped turn waits\nfor its corner"
        about_scaling = "whole is crispest, and fit fills the window"
        preferences = context.preferences
        items = [
            rule("lives", "lives", _LIVES, "how many you start with"),
            rule("extra life", "extra_life", _EXTRA_LIVES, "the score that earns one"),
            rule("start level", "level", _LEVELS, "256 is the split screen"),
            rule("difficulty", "hard", _DIFFICULTIES, "hard skips the slow levels"),
            rule("overflow bug", "overflow_bug", _ON_OFF, about_bug),
            option("turn buffer", "turn_buffer", _TURN_BUFFERS, about_buffer),
            Item("volume", value=lambda: str(preferences.volume), adjust=context.change_volume),
            option("sound", "muted", {False: "on", True: "muted"}),
            option("fullscreen", "fullscreen", _ON_OFF),
            view("view", "view", {choice: str(choice) for choice in View}),
            option("2d scaling", "whole_pixels", _SCALINGS, about_scaling),
            option("names", "japanese_names", _LANGUAGES, "as the title shows them"),
        ]
        super().__init__(context, "settings", items)


def _choice_item(
    holder: Callable[[], object],
    change: Callable[..., None],
    label: str,
    name: str,
    choices: Mapping[Any, str],
    hint: str = "",
) -> Item:
    """Make an item that cycles a field of `holder()`. A file may hold a value beyond `choices`."""

    def value() -> str:
        current = getattr(holder(), name)
        return choices.get(current, str(current))

    def adjust(step: int) -> None:
        change(**{name: cycled(choices, getattr(holder(), name), step)})

    return Item(label, value=value, adjust=adjust, hint=hint)
