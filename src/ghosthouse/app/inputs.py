"""The keyboard and gamepads, as one stream of presses and releases."""

from dataclasses import dataclass
from enum import Enum, auto

from ghosthouse.app.events import Key, PadButton, PadTilt
from ghosthouse.app.preferences import Action, Preferences
from ghosthouse.base.geometry import Direction


class Command(Enum):
    """A menu key's meaning. These can't be rebound, so that players can't lock themselves out."""

    CONFIRM = auto()
    BACK = auto()


Meaning = Action | Command
DIRECTIONS = {Action[way.name]: way for way in Direction}
RESERVED_KEYS = {"return": Command.CONFIRM, "enter": Command.CONFIRM, "escape": Command.BACK}
SWIPE_KEY, BUTTON_KEY = "swipe", "button"
"""The keys of presses that the pointer makes."""

_ARROWS = {way.name.lower(): way for way in Direction}
_BUTTONS: dict[str, Meaning] = {
    "a": Command.CONFIRM,
    "b": Command.BACK,
    "x": Action.CAMERA,
    "y": Action.VIEW,
    "start": Action.PAUSE,
    **{action.value: action for action in DIRECTIONS},
}
_PRESS_TILT, _RELEASE_TILT = 0.5, 0.35  # They differ, so that a stick does not chatter.


@dataclass(frozen=True)
class Press:
    """A key or a gamepad's control going down or, with `is_down` false, coming up."""

    key: str
    meaning: Meaning | None = None
    is_down: bool = True
    is_gamepad: bool = False
    is_repeat: bool = False
    is_second_seat: bool = False
    """Whether it steers the ghost if two play at once: a second binding, or the first gamepad."""

    @property
    def is_on_keyboard(self) -> bool:
        return not self.is_gamepad and self.key not in (SWIPE_KEY, BUTTON_KEY)

    @property
    def steers(self) -> Direction | None:
        """The direction in which it steers Pac-Man, if any."""
        return DIRECTIONS.get(self.meaning) if isinstance(self.meaning, Action) else None

    @property
    def menu_direction(self) -> Direction | None:
        """The direction in which it moves a menu's cursor. The arrow keys always work."""
        return _ARROWS.get(self.key) or self.steers

    @property
    def confirms(self) -> bool:
        """Whether it chooses in a menu."""
        is_start = self.is_gamepad and self.meaning == Action.PAUSE
        return self.meaning == Command.CONFIRM or self.key == "space" or is_start

    @property
    def goes_back(self) -> bool:
        """Whether it leaves a menu."""
        return self.meaning == Command.BACK


class Inputs:
    """Turns keys and gamepads into presses, by the player's key bindings."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._down: set[str] = set()
        self._tilted_towards: dict[int, Action | None] = {}

    def presses(self, event: Key | PadButton | PadTilt) -> list[Press]:
        if isinstance(event, Key):
            meaning = RESERVED_KEYS.get(event.name) or self._preferences.action_of(event.name)
            is_second = any(event.name == keys[-1] for keys in self._preferences.keys.values())
            return [self._press(event.name, meaning, event.is_down, False, is_second)]
        if isinstance(event, PadButton):
            name, changes = event.name, [(_BUTTONS.get(event.name), event.is_down)]
        else:
            name, changes = "stick", [*self._tilt(event)]
        key = f"pad {event.pad} {name}"
        return [self._press(key, *change, True, event.is_first_pad) for change in changes]

    def _press(
        self, key: str, meaning: Meaning | None, is_down: bool, is_pad: bool, is_second: bool
    ) -> Press:
        is_repeat = is_down and key in self._down
        self._down = self._down | {key} if is_down else self._down - {key}
        return Press(key, meaning, is_down, is_pad, is_repeat, is_second)

    def _tilt(self, tilt: PadTilt) -> list[tuple[Action, bool]]:
        """Turn an analogue stick's tilt into presses and releases. The larger axis wins."""
        pad, _, x, y = tilt
        pulls = {Action.RIGHT: x, Action.LEFT: -x, Action.DOWN: y, Action.UP: -y}
        if before := self._tilted_towards.get(pad):
            pulls[before] += _PRESS_TILT - _RELEASE_TILT
        strongest = max(pulls, key=pulls.__getitem__)
        now = self._tilted_towards[pad] = strongest if pulls[strongest] >= _PRESS_TILT else None
        changes = [] if now == before else [(before, False), (now, True)]
        return [(way, is_down) for way, is_down in changes if way]
