"""The settings screen."""

from collections.abc import Callable, Mapping
from typing import Any

from ghosthouse.app.context import Context
from ghosthouse.app.preferences import TurnBuffer
from ghosthouse.app.screens.menu import Item, MenuScreen
from ghosthouse.render.views import View
from ghosthouse.rules.catalogue import ARCADE

_LIVES = {lives: str(lives) for lives in (1, 2, 3, 5)}
_EXTRA_LIVES = {10_000: "10000", 15_000: "15000", 20_000: "20000", None: "none"}
_LEVELS = {level: str(level) for level in range(1, ARCADE.max_start_level + 1)}
_ON_OFF = {True: "on", False: "off"}


class SettingsScreen(MenuScreen):
    """Every change is kept at once."""

    help_line = "←→ change   esc back"
    spacing = 1.75

    def __init__(self, context: Context) -> None:
        def rule(label: str, name: str, choices: Mapping[Any, str], hint: str) -> Item:
            return choice(label, name, choices, hint, lambda: context.settings, context.change_game)

        def taste(label: str, name: str, choices: Mapping[Any, str], hint: str = "") -> Item:
            return choice(label, name, choices, hint, lambda: context.preferences, context.change)

        items = [
            rule("lives", "lives", _LIVES, "how many you start with"),
            rule("extra life", "extra_life", _EXTRA_LIVES, "the score that earns one"),
            rule("start level", "level", _LEVELS, "256 is the split screen"),
            rule(
                "difficulty", "hard", {False: "normal", True: "hard"}, "hard skips the slow levels"
            ),
            rule(
                "overflow bug",
                "overflow_bug",
                _ON_OFF,
                "pinky and inky aim left\nwhen pac-man faces up",
            ),
            taste(
                "turn buffer",
                "turn_buffer",
                {buffer: str(buffer) for buffer in TurnBuffer},
                "how long a tapped turn waits\nfor its corner",
            ),
            Item(
                "volume",
                value=lambda: str(context.preferences.volume),
                adjust=context.change_volume,
            ),
            taste("sound", "muted", {False: "on", True: "muted"}),
            taste("fullscreen", "fullscreen", _ON_OFF),
            choice(
                "view",
                "view",
                {view: str(view) for view in View},
                "",
                lambda: context,
                context.change_view,
            ),
            taste(
                "2d scaling",
                "whole_pixels",
                {True: "whole", False: "fit"},
                "whole is crispest, and fit fills the window",
            ),
            taste(
                "names",
                "japanese_names",
                {False: "english", True: "japanese"},
                "as the title shows them",
            ),
        ]
        super().__init__(context, "settings", items)


def choice(
    label: str,
    name: str,
    choices: Mapping[Any, str],
    hint: str,
    holder: Callable[[], object],
    change: Callable[..., None],
) -> Item:
    """An item that cycles a field through its choices. A file may hold a value beyond those."""

    def value() -> str:
        current = getattr(holder(), name)
        return choices.get(current, str(current))

    def adjust(step: int) -> None:
        values, current = list(choices), getattr(holder(), name)
        place = values.index(current) + step if current in values else 0
        change(**{name: values[place % len(values)]})

    return Item(label, value=value, adjust=adjust, hint=hint)
