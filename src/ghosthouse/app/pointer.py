"""The mouse and fingers: clicking what a picture offers, dragging, and swiping to steer.

A target's action is one of three things. An `Action` or a `Command` is pressed like a key, for as
long as the pointer is down. A `Slide` follows the pointer. Any other is a function that is called
when the pointer is let go, and returns an answer.
"""

import math
from collections.abc import Iterator, Sequence

from ghosthouse.app.context import Context
from ghosthouse.app.events import Drag, Drop, Grab, Hover, Spot
from ghosthouse.app.inputs import BUTTON_KEY, SWIPE_KEY, Command, Press
from ghosthouse.app.preferences import Action
from ghosthouse.app.screens.screen import Answer, Screen
from ghosthouse.base.geometry import Pixel
from ghosthouse.render.view2d.buttons import Slide
from ghosthouse.render.view2d.canvas import Target
from ghosthouse.render.view2d.placing import Quad
from ghosthouse.render.view3d.cameras import Camera

_SWIPE_PIXELS, _TAP_PIXELS = 18, 10
"""In the window's pixels."""


class Pointer:
    """Turns the pointer's events into presses and answers, by what was last shown."""

    def __init__(self, context: Context, camera: Camera) -> None:
        self._context, self._camera = context, camera
        self._targets: Sequence[Target] = ()
        self._quads: Sequence[Quad] = ()
        self.is_3d = False
        self._held: tuple[Target, Quad] | None = None
        self._grabbed_on: Screen | None = None
        self._travel, self._stroke = 0.0, 0j

    def see(self, targets: Sequence[Target], quads: Sequence[Quad], is_3d: bool) -> None:
        """Note what is on show, and where."""
        self._targets, self._quads, self.is_3d = targets, quads, is_3d

    def handle(
        self, event: Hover | Grab | Drag | Drop, screen: Screen
    ) -> Iterator["Press | Answer"]:
        self._context.pointer = pixel = self._pixel_at(event.spot)
        if isinstance(event, Hover):
            if (found := self._target_at(event.spot)) and found[0].on_hover:
                found[0].on_hover()
        elif isinstance(event, Grab):
            yield from self._grab(event.spot, pixel, screen)
        elif isinstance(event, Drop):
            yield from self._drop(event.spot, screen)
        elif screen is self._grabbed_on:
            yield from self._drag(event, pixel, screen)

    def _grab(self, spot: Spot, pixel: Pixel | None, screen: Screen) -> Iterator[Press]:
        self._held, self._grabbed_on = self._target_at(spot), screen
        self._travel, self._stroke = 0, 0
        if self._held:
            target, _ = self._held
            if target.on_hover:
                target.on_hover()
            if isinstance(target.action, Action | Command):
                yield Press(BUTTON_KEY, target.action)
            self._slide(spot)
        elif pixel:
            screen.grab(pixel)

    def _drag(self, event: Drag, pixel: Pixel | None, screen: Screen) -> Iterator[Press]:
        self._travel += math.hypot(*event.motion)
        if self._held:
            self._slide(event.spot)
        elif screen.takes_swipes and (event.is_touch or not self.is_3d):
            yield from self._swipe(complex(*event.motion))
        elif self.is_3d:
            self._camera.drag(*event.motion)
            self._context.camera = self._camera.name
        elif pixel:
            screen.drag(pixel)

    def _drop(self, spot: Spot, screen: Screen) -> Iterator["Press | Answer"]:
        held, grabbed_on, self._held, self._grabbed_on = self._held, self._grabbed_on, None, None
        if held and isinstance(action := held[0].action, Action | Command):
            yield Press(BUTTON_KEY, action, is_down=False)
        elif screen is not grabbed_on:
            return
        elif not held:
            yield screen.tap() if self._travel < _TAP_PIXELS else None
        elif callable(held[0].action) and held[0].box.holds(*held[1].pixel_at(*spot)):
            yield held[0].action()

    def _swipe(self, motion: complex) -> Iterator[Press]:
        """Steer along the latest stretch of a stroke, so that a finger need never be lifted."""
        self._stroke += motion
        if abs(stroke := self._stroke) >= _SWIPE_PIXELS:
            pulls = {Action.RIGHT: stroke.real, Action.DOWN: stroke.imag}
            pulls |= {Action.LEFT: -stroke.real, Action.UP: -stroke.imag}
            self._stroke = 0
            yield Press(SWIPE_KEY, max(pulls, key=pulls.__getitem__))

    def _slide(self, spot: Spot) -> None:
        if self._held and isinstance(slide := self._held[0].action, Slide):
            (left, _, width, _), (x, _) = self._held[0].box, self._held[1].pixel_at(*spot)
            slide.move(min(max((x - left) / (width - 1), 0), 1))

    def _pixel_at(self, spot: Spot) -> Pixel | None:
        """Find the pixel of the 2D picture that is at a spot, even if that is beyond its edge."""
        if self.is_3d or not self._quads:
            return None
        return Pixel(*map(math.floor, self._quads[0].pixel_at(*spot)))

    def _target_at(self, spot: Spot) -> tuple[Target, Quad] | None:
        for quad in reversed(self._quads):
            if quad.part.holds(*(pixel := quad.pixel_at(*spot))):
                hits = (each for each in reversed(self._targets) if each.box.holds(*pixel))
                return next(((target, quad) for target in hits), None)
        return None
