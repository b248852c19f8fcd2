"""Gamepads that come and go, played by SDL's virtual ones."""

import ctypes
import sys
from pathlib import Path

import pygame
import pytest

from ghosthouse.app.events import PadButton, WindowEvent
from ghosthouse.desktop.events import EventReader


class Pads:
    def __init__(self, sdl, reader):
        self._sdl, self._reader, self._plugged = sdl, reader, []
        sdl.SDL_JoystickOpen.restype = ctypes.c_void_p

    def plug(self):
        game_controller, axes, buttons = 1, 6, 15
        index = self._sdl.SDL_JoystickAttachVirtual(game_controller, axes, buttons, 0)
        self._plugged.append(ctypes.c_void_p(self._sdl.SDL_JoystickOpen(index)))
        return self._plugged[-1]

    def unplug(self, pad):
        self._sdl.SDL_JoystickDetachVirtual(self._plugged.index(pad))
        self._plugged.remove(pad)

    def events(self):
        return list(self._reader.waiting_events())

    def is_first(self, pad):
        """Push one of its buttons, and say whether it counted as the first pad's."""
        events = []
        for is_down in (1, 0):
            self._sdl.SDL_JoystickSetVirtualButton(pad, pygame.CONTROLLER_BUTTON_A, is_down)
            events += self.events()
        down, up = (event for event in events if isinstance(event, PadButton))
        assert (down.name, down.is_down, up.is_down) == ("a", True, False)
        return down.is_first_pad


@pytest.fixture
def pads():
    maps = Path("/proc/self/maps")
    if sys.platform != "linux":
        pytest.skip("finding SDL's library needs Linux")
    pygame.display.init()
    reader = EventReader()
    yield Pads(ctypes.CDLL(next(w for w in maps.read_text().split() if "/libSDL2-" in w)), reader)
    reader.close()
    pygame.quit()


def test_the_second_pad_becomes_the_first_when_that_is_unplugged(pads):
    first, second = pads.plug(), pads.plug()
    pads.events()
    assert (pads.is_first(first), pads.is_first(second)) == (True, False)
    pads.unplug(first)
    assert WindowEvent.FOCUS_LOST in pads.events()
    assert pads.is_first(second)
    third = pads.plug()
    pads.events()
    assert (pads.is_first(second), pads.is_first(third)) == (True, False)


def test_a_pad_may_come_and_go_between_two_frames(pads):
    loose, firm = pads.plug(), pads.plug()
    pads.unplug(loose)
    pads.events()
    assert pads.is_first(firm)
