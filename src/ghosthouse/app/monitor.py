"""A window that only shows the pictures that a program gives it."""

import pygame

from ghosthouse.app.hush import drivers_hushed
from ghosthouse.app.window import PlainWindow
from ghosthouse.render.art.palette import Pixels


class Monitor:
    """Once the user has closed it, it shows nothing and no longer holds the program back."""

    def __init__(self) -> None:
        with drivers_hushed():
            pygame.display.init()
        self._window: PlainWindow | None = PlainWindow(trouble="")
        self._clock = pygame.Clock()

    def show(self, pixels: Pixels, pictures_per_second: int) -> None:
        if self._window and any(event.type == pygame.WINDOWCLOSE for event in pygame.event.get()):
            self.close()
        if self._window:
            height, width = pixels.shape
            self._window.make_room((width, height))
            self._window.show(pixels, is_whole=True)
            self._clock.tick(pictures_per_second)

    def close(self) -> None:
        if self._window:
            self._window.close()
            self._window = None
