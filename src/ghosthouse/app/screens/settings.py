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
_LANGUAGES = {False: "English", True: "Japanese"}


class SettingsScreen(MenuScreen):
    """Changes the game's settings and the player's preferences, saving each change at once."""

    help_line = "← → change a setting. Esc goes back."

    def __init__(self, context: Context) -> None:
        rule = partial(_choice_item, lambda: context.settings, context.change_game)
        option = partial(_choice_item, lambda: context.preferences, context.change)
        view = partial(_choice_item, lambda: context, context.change_view)
        about_bug = "Pinky and Inky aim to the left when Pac-Man faces up."
        about_buffer = "How long a tapped turn waits for its corner."
        about_scaling = "Fit fills the window. Whole keeps all pixels the same size."
        preferences = context.preferences
        items = [
            rule("Lives", "lives", _LIVES, "How many you start with."),
            rule("Extra life", "extra_life", _EXTRA_LIVES, "The score that earns one."),
            rule("Start level", "level", _LEVELS, "256 is the split screen."),
            rule("Difficulty", "hard", _DIFFICULTIES, "Hard skips the slow levels."),
            rule("Overflow bug", "overflow_bug", _ON_OFF, about_bug),
            option("Turn buffer", "turn_buffer", _TURN_BUFFERS, about_buffer),
            Item("Volume", value=lambda: str(preferences.volume), adjust=context.change_volume),
            option("Sound", "muted", {False: "on", True: "muted"}),
            option("Fullscreen", "fullscreen", _ON_OFF),
            view("View", "view", {choice: choice.upper() for choice in View}),
            option("2D scaling", "whole_pixels", _SCALINGS, about_scaling),
            option("Names", "japanese_names", _LANGUAGES, "As the title shows them."),
        ]
        super().__init__(context, "Settings", items)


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
