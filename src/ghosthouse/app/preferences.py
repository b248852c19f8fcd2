"""The player's preferences and key bindings, as the settings file holds them."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, TypeVar

import msgspec

from ghosthouse.base.documents import Format
from ghosthouse.base.files import MEGABYTE
from ghosthouse.render.views import CameraName, View
from ghosthouse.rules.settings import Settings

Choice = TypeVar("Choice")

MAX_VOLUME = 10
KEYS_PER_ACTION = 2
_KEY_LABEL_LETTERS = 10
NO_KEY = ""


class Action(StrEnum):
    """Something that keys can be bound to."""

    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    PAUSE = "pause"
    MUTE = "mute"
    QUIETER = "quieter"
    LOUDER = "louder"
    FULLSCREEN = "fullscreen"
    VIEW = "view"
    CAMERA = "camera"
    OVERLAY = "overlay"
    REWIND = "rewind"
    STEP = "step"
    SLOW = "slow"
    INVINCIBLE = "invincible"
    SAVE = "save"
    LOAD = "load"
    TAKE_OVER = "take over"


class TurnBuffer(StrEnum):
    """How long a turn that was asked for early is remembered once its key is released."""

    OFF = "off"
    SHORT = "short"
    LONG = "long"


DEFAULT_KEYS = {
    Action.UP: ("up", "w"),
    Action.DOWN: ("down", "s"),
    Action.LEFT: ("left", "a"),
    Action.RIGHT: ("right", "d"),
    Action.PAUSE: ("p", "space"),
    Action.MUTE: ("m", NO_KEY),
    Action.QUIETER: ("-", "[-]"),
    Action.LOUDER: ("=", "[+]"),
    Action.FULLSCREEN: ("f", "f11"),
    Action.VIEW: ("v", "tab"),
    Action.CAMERA: ("c", NO_KEY),
    Action.OVERLAY: ("o", NO_KEY),
    Action.REWIND: ("b", "backspace"),
    Action.STEP: (".", NO_KEY),
    Action.SLOW: (",", NO_KEY),
    Action.INVINCIBLE: ("i", NO_KEY),
    Action.SAVE: ("k", "f5"),
    Action.LOAD: ("l", "f9"),
    Action.TAKE_OVER: ("t", NO_KEY),
}
PRACTICE_ACTIONS = tuple(Action)[tuple(Action).index(Action.OVERLAY) :]

KeyNames = Annotated[list[str], msgspec.Meta(max_length=KEYS_PER_ACTION)]


class Preferences(msgspec.Struct, forbid_unknown_fields=True):
    """The player's choices. A field that the file leaves out has its default."""

    game: Settings = Settings()
    turn_buffer: TurnBuffer = TurnBuffer.LONG
    volume: Annotated[int, msgspec.Meta(ge=0, le=MAX_VOLUME)] = 7
    muted: bool = False
    fullscreen: bool = False
    view: View = View.TWO_D
    camera: CameraName = CameraName.TILTED
    whole_pixels: bool = False
    japanese_names: bool = False
    keys: dict[Action, KeyNames] = {}

    def __post_init__(self) -> None:
        taken = {name.lower() for names in self.keys.values() for name in names}
        for action, defaults in DEFAULT_KEYS.items():
            free = [name for name in defaults if name not in taken]
            names = [name.lower() for name in self.keys.get(action, free)]
            self.keys[action] = names + [NO_KEY] * (KEYS_PER_ACTION - len(names))

    def action_of(self, key: str) -> Action | None:
        """Find the action that a key is bound to."""
        return next((action for action, keys in self.keys.items() if key and key in keys), None)

    def bind(self, action: Action, slot: int, key: str) -> None:
        """Bind a key to an action. If the key was in use, the two bindings swap keys."""
        if former := self.action_of(key):
            self.keys[former][self.keys[former].index(key)] = self.keys[action][slot]
        self.keys[action][slot] = key


SETTINGS_FORMAT = Format("settings", 1, Preferences, MEGABYTE)

_SYMBOLS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "[-]": "Num -", "[+]": "Num +"}


def cycled(choices: Iterable[Choice], current: Choice, step: int = 1) -> Choice:
    """Step through choices, wrapping round. A value that is none of them gives the first."""
    values = list(choices)
    return values[(values.index(current) + step) % len(values) if current in values else 0]


def key_label(key: str) -> str:
    """Shorten a key's name to fit a menu."""
    return _SYMBOLS.get(key) or key.capitalize()[:_KEY_LABEL_LETTERS]
