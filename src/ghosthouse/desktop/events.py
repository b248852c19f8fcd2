"""Translating pygame's events into the app's own."""

from collections.abc import Iterator
from contextlib import suppress

import pygame
from pygame._sdl2 import controller

from ghosthouse.app import events
from ghosthouse.app.events import InputEvent, WindowEvent

_BUTTON_NAMES = {
    getattr(pygame, f"CONTROLLER_BUTTON_{name.upper()}"): name.removeprefix("dpad_")
    for name in ("a", "b", "x", "y", "start", "dpad_up", "dpad_down", "dpad_left", "dpad_right")
}
_AXES = (pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY)
_FULL_TILT = 2**15


class EventReader:
    """Reads the keyboard, gamepads and the mouse. SDL passes a finger on as the mouse."""

    def __init__(self) -> None:
        controller.init()
        pygame.key.set_repeat(350, 50)
        self._gamepads: dict[int, controller.Controller] = {}
        self._tilts: dict[int, list[float]] = {}

    def waiting_events(self) -> Iterator[InputEvent]:
        for event in pygame.event.get():
            if (translated := self._of_window(event) or self._of_gamepad(event)) is not None:
                yield translated

    def close(self) -> None:
        """Let go of the gamepads, which `pygame.quit` does not do."""
        controller.quit()

    def _of_window(self, event: pygame.Event) -> InputEvent | None:
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                return WindowEvent.CLOSED
            case pygame.WINDOWFOCUSLOST:
                return WindowEvent.FOCUS_LOST
            case pygame.KEYDOWN | pygame.KEYUP if name := pygame.key.name(event.key):
                return events.Key(name.lower(), event.type == pygame.KEYDOWN)
            case pygame.MOUSEWHEEL:
                return events.Scroll(event.y)
            case pygame.MOUSEMOTION if event.buttons[0]:
                return events.Drag(event.pos, event.rel, getattr(event, "touch", False))
            case pygame.MOUSEMOTION:
                return events.Hover(event.pos)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                return events.Grab(event.pos)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                return events.Drop(event.pos)
        return None

    def _of_gamepad(self, event: pygame.Event) -> InputEvent | None:
        match event.type:
            case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP:
                name = _BUTTON_NAMES.get(event.button, f"button {event.button}")
                is_down = event.type == pygame.CONTROLLERBUTTONDOWN
                return events.PadButton(event.instance_id, self._is_first(event), name, is_down)
            case pygame.CONTROLLERAXISMOTION if event.axis in _AXES:
                tilts = self._tilts.setdefault(event.instance_id, [0.0, 0.0])
                tilts[_AXES.index(event.axis)] = event.value / _FULL_TILT
                return events.PadTilt(event.instance_id, self._is_first(event), *tilts)
            case pygame.CONTROLLERDEVICEADDED:
                self._open_gamepads()
            case pygame.CONTROLLERDEVICEREMOVED:
                self._gamepads.pop(event.instance_id, None)
                self._tilts.pop(event.instance_id, None)
                return WindowEvent.FOCUS_LOST
        return None

    def _open_gamepads(self) -> None:
        """Open each by its lasting id. An index is out of date as soon as any pad is unplugged."""
        for index in range(controller.get_count()):
            with suppress(pygame.error):  # It is no gamepad, has gone already or may not be read.
                pad = controller.Controller(index)
                self._gamepads.setdefault(pygame.Joystick(index).get_instance_id(), pad)

    def _is_first(self, event: pygame.Event) -> bool:
        return bool(event.instance_id == next(iter(self._gamepads), None))
