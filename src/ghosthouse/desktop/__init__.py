"""The desktop host: a window, input and sound through pygame, and 3D through moderngl."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "ghosthouse")
_STDERR = 2


@contextmanager
def stderr_silenced() -> Iterator[None]:
    """Keep out of the terminal the complaints of ALSA and Wayland when SDL tries each driver."""
    kept = os.dup(_STDERR)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), _STDERR)
            yield
    finally:
        os.dup2(kept, _STDERR)
        os.close(kept)
