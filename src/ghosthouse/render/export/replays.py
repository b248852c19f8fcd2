"""Exporting a replay, in the format that the file's name asks for."""

from collections.abc import Callable, Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import BinaryIO

from ghosthouse.core.errors import GhosthouseError
from ghosthouse.core.files import check_writable, replacing
from ghosthouse.game.game import Game
from ghosthouse.match.replay import Players, Replay
from ghosthouse.render.export.gif import write_gif
from ghosthouse.render.export.pictures import Photographer, photographer
from ghosthouse.render.export.stills import write_png
from ghosthouse.render.scenes import Scene, replay_scenes
from ghosthouse.render.views import Viewpoint

FilmWriter = Callable[[BinaryIO, Iterable[Scene], Photographer], None]


def is_still(path: Path) -> bool:
    """Whether a name asks for one picture, not a film."""
    return path.suffix.lower() == ".png"


def check_export(path: Path) -> None:
    """Refuse at once an export that could not be finished."""
    if not is_still(path):
        film_writer(path)
    check_writable(path)


def export_still(
    game: Game, path: Path, viewpoint: Viewpoint, players: Players = Players()
) -> None:
    """Write a PNG."""
    with photographer(viewpoint, players) as take, replacing(path) as stream:
        write_png(stream, game, take)


def export_film(
    replay: Replay, path: Path, frames: range, viewpoint: Viewpoint, on_frame: Callable[[int], None]
) -> None:
    """Write a GIF or an MP4, calling `on_frame` with the number of each frame on the way."""
    write = film_writer(path)

    def scenes() -> Iterator[Scene]:
        for frame, scene in replay_scenes(replay, frames[0], frames[-1]):
            on_frame(frame)
            yield scene

    with photographer(viewpoint, replay.players) as take, replacing(path) as stream:
        write(stream, scenes(), take)


def film_writer(path: Path) -> FilmWriter:
    if path.suffix.lower() == ".gif":
        return write_gif
    if path.suffix.lower() != ".mp4":
        raise GhosthouseError(f"Can't export to {path}. End the name with .png, .gif or .mp4.")
    if find_spec("av") is None:
        raise GhosthouseError(
            'MP4 needs the video extra. In the Ghosthouse folder, run: pip install ".[video]"'
        )
    from ghosthouse.render.export.mp4 import write_mp4

    return write_mp4
