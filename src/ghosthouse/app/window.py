"""The window itself: it shows a canvas at the largest whole scale that fits."""

import os

import pygame

from ghosthouse.app.hush import drivers_hushed
from ghosthouse.render.art import sprites
from ghosthouse.render.art.palette import RGB, Pixels, enlarged
from ghosthouse.render.flat.canvas import SCREEN_HEIGHT, SCREEN_WIDTH

TITLE = "Ghosthouse"

_INVISIBLE_DRIVERS = ("dummy", "offscreen", "evdev")
_SHARE_OF_DESKTOP = 0.88
_PALETTE = [tuple(colour) for colour in RGB.tolist()]


def has_display() -> bool:
    """Whether a window would be seen. With no display, SDL opens an invisible one."""
    try:
        with drivers_hushed():
            pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in _INVISIBLE_DRIVERS


class Window:
    """A resizable window. Drawing never waits for the display."""

    def __init__(self) -> None:
        pygame.display.init()
        if pygame.display.get_driver() == "x11":
            # SDL would open the window a second time to draw through GL, which X11 has no need of.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        _, desktop_height = pygame.display.get_desktop_sizes()[0]
        scale = max(1, int(desktop_height * _SHARE_OF_DESKTOP / SCREEN_HEIGHT))
        size = (SCREEN_WIDTH * scale, SCREEN_HEIGHT * scale)
        self._window = pygame.Window(TITLE, size, resizable=True)
        self._window.minimum_size = (SCREEN_WIDTH, SCREEN_HEIGHT)
        icon = _surface(enlarged(sprites.ghost(0, 1, 0), 4))
        icon.set_colorkey(0)
        self._window.set_icon(icon)

    def set_fullscreen(self, is_fullscreen: bool) -> None:
        if is_fullscreen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()
        pygame.mouse.set_visible(not is_fullscreen)

    def show(self, pixels: Pixels) -> None:
        """Centre a picture. Only one that is larger than the window is scaled by a fraction."""
        target = self._window.get_surface()
        picture = _surface(pixels).convert(target)
        fit = min(target.width / picture.width, target.height / picture.height)
        picture = pygame.transform.scale_by(picture, int(fit) or fit)
        if picture.size != target.size:
            target.fill("black")
        target.blit(picture, picture.get_rect(center=target.get_rect().center))
        self._window.flip()

    def close(self) -> None:
        self._window.destroy()


def _surface(pixels: Pixels) -> pygame.Surface:
    height, width = pixels.shape
    surface = pygame.image.frombytes(pixels.tobytes(), (width, height), "P")
    surface.set_palette(_PALETTE)
    return surface
