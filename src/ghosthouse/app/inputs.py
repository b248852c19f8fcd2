"""The keyboard and gamepads, as one stream of presses and releases."""

from dataclasses import dataclass
from enum import Enum, auto

import pygame
from pygame._sdl2 import controller

from ghosthouse.app.preferences import Action, Preferences
from ghosthouse.base.geometry import Direction


class Command(Enum):
    """What keys mean in menus. These can't be rebound, so nobody can lock themselves out."""

    CONFIRM = auto()
    BACK = auto()


DIRECTIONS = {Action[way.name]: way for way in Direction}
RESERVED_KEYS = {"return": Command.CONFIRM, "enter": Command.CONFIRM, "escape": Command.BACK}

_ARROWS = {way.name.lower(): way for way in Direction}
_BUTTONS: dict[int, Action | Command] = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: Action.UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: Action.DOWN,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: Action.LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: Action.RIGHT,
    pygame.CONTROLLER_BUTTON_A: Command.CONFIRM,
    pygame.CONTROLLER_BUTTON_B: Command.BACK,
    pygame.CONTROLLER_BUTTON_X: Action.CAMERA,
    pygame.CONTROLLER_BUTTON_Y: Action.VIEW,
    pygame.CONTROLLER_BUTTON_START: Action.PAUSE,
}
_AXES = (pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY)
_FULL_TILT = 2**15
_PUSHED, _LET_GO = 0.5, 0.35  # Two thresholds, so that a stick on the edge does not chatter.


@dataclass(frozen=True)
class Press:
    """A key or a gamepad's control going down or, with `is_down` false, coming up."""

    key: str
    meaning: Action | Command | None = None
    is_down: bool = True
    is_gamepad: bool = False
    is_repeat: bool = False
    is_second_seat: bool = False
    """Whether it is the friend's, when two play at once: a second key, or the first gamepad."""

    @property
    def steers(self) -> Direction | None:
        """The way that it steers Pac-Man."""
        return DIRECTIONS.get(self.meaning) if isinstance(self.meaning, Action) else None

    @property
    def points(self) -> Direction | None:
        """The way that it moves in a menu, where the arrows always work."""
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
    """Turns pygame's events into presses. Gamepads may come and go at any time."""

    def __init__(self, preferences: Preferences) -> None:
        controller.init()
        pygame.key.set_repeat(350, 50)
        self._preferences = preferences
        self._gamepads: list[controller.Controller] = []
        self._down: set[str] = set()
        self._tilts: dict[int, dict[int, float]] = {}
        self._pushed: dict[int, Action | None] = {}

    def presses(self, event: pygame.Event) -> list[Press]:
        """What an event amounts to."""
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP:
                key = pygame.key.name(event.key).lower()
                meaning = RESERVED_KEYS.get(key) or self._preferences.action_of(key)
                return [self._press(key, meaning, event.type == pygame.KEYDOWN)] if key else []
            case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP:
                key = f"pad {event.instance_id} button {event.button}"
                is_down = event.type == pygame.CONTROLLERBUTTONDOWN
                return [self._press(key, _BUTTONS.get(event.button), is_down, is_gamepad=True)]
            case pygame.CONTROLLERAXISMOTION if event.axis in _AXES:
                return self._tilt(event.instance_id, event.axis, event.value / _FULL_TILT)
            case pygame.CONTROLLERDEVICEADDED if controller.is_controller(event.device_index):
                self._gamepads.append(controller.Controller(event.device_index))
        return []

    def close(self) -> None:
        """`pygame.quit` does not let go of the gamepads."""
        controller.quit()

    def _press(
        self, key: str, meaning: Action | Command | None, is_down: bool, is_gamepad: bool = False
    ) -> Press:
        is_repeat = is_down and key in self._down
        self._down = self._down | {key} if is_down else self._down - {key}
        if is_gamepad:
            pads = [f"pad {pad.as_joystick().get_instance_id()} " for pad in self._attached()]
            is_second_seat = bool(pads) and key.startswith(pads[0])
        else:
            is_second_seat = any(key == keys[-1] for keys in self._preferences.keys.values())
        return Press(key, meaning, is_down, is_gamepad, is_repeat, is_second_seat)

    def _attached(self) -> list[controller.Controller]:
        return [pad for pad in self._gamepads if pad.attached()]

    def _tilt(self, pad: int, axis: int, tilt: float) -> list[Press]:
        """The analogue stick is four-way, like the cabinet's: the larger tilt wins."""
        tilts = self._tilts.setdefault(pad, dict.fromkeys(_AXES, 0.0))
        tilts[axis] = tilt
        x, y = (tilts[each] for each in _AXES)
        pulls = {Action.RIGHT: x, Action.LEFT: -x, Action.DOWN: y, Action.UP: -y}
        before = self._pushed.get(pad)
        if before:
            pulls[before] += _PUSHED - _LET_GO
        strongest = max(pulls, key=pulls.__getitem__)
        now = self._pushed[pad] = strongest if pulls[strongest] >= _PUSHED else None
        changes = [] if now == before else [(before, False), (now, True)]
        return [self._press(f"pad {pad} stick", way, down, True) for way, down in changes if way]
