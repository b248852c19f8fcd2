"""Exporting a lesson as a film or a picture."""

from collections.abc import Callable, Iterator
from pathlib import Path

from ghosthouse.lessons.catalogue import Lesson
from ghosthouse.lessons.player import PAUSE_TICKS, ActPlayer
from ghosthouse.render.export.formats import exporting, is_still
from ghosthouse.render.export.pictures import scene_drawer, write_png
from ghosthouse.render.export.replays import write_film
from ghosthouse.render.scenes import Scene
from ghosthouse.render.views import Viewpoint


def export_lesson(
    lesson: Lesson, path: Path, viewpoint: Viewpoint, on_progress: Callable[[int, int], None]
) -> None:
    """Write a film of every act, or a PNG of the frame that the lesson has chosen."""
    acts = [act for act in lesson.acts if act.still is not None] if is_still(path) else lesson.acts
    player = ActPlayer(lesson, acts[0])

    def scenes() -> Iterator[Scene]:
        nonlocal player
        done, total = 0, sum(PAUSE_TICKS + act.frames for act in acts)
        for act in acts:
            player = ActPlayer(lesson, act)
            for scene in player.scenes():
                on_progress(done := done + 1, max(done, total))
                yield scene

    # The lambda looks `player` up at each call, because each act has its own.
    with scene_drawer(viewpoint, content_of=lambda scene: player.overlay_content(scene)) as draw:  # noqa: PLW0108
        if is_still(path):
            chosen = next(scene for scene in scenes() if scene.game.frame == acts[0].still)
            with exporting(path) as stream:
                write_png(stream, chosen.game, draw)
        else:
            write_film(path, scenes(), draw)
