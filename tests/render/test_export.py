import av
import numpy as np
import pytest
from PIL import Image, ImageSequence

import ghosthouse as gh
from ghosthouse.base import lazy as extras
from ghosthouse.render.art.palette import RGB, enlarged
from ghosthouse.render.export import formats, replays
from ghosthouse.render.scenes import Scene
from ghosthouse.render.view2d.screen import draw_scene
from ghosthouse.render.views import Viewpoint

from helpers import KEY_PATTERN, record


@pytest.fixture(scope="module")
def replay():
    return record(KEY_PATTERN, level=19).replay()


def expected(replay, frame, scale):
    return RGB[enlarged(draw_scene(Scene(replay.game_after(frame))).pixels, scale)]


def test_a_png_is_the_frame_pixel_for_pixel(replay, tmp_path):
    replays.export_still(replay.game_after(500), tmp_path / "a.png", Viewpoint(scale=3))
    with Image.open(tmp_path / "a.png") as image:
        assert (np.asarray(image) == expected(replay, 500, 3)).all()


def test_a_gif_is_every_second_frame_pixel_for_pixel_in_real_time(replay, tmp_path):
    progress = []
    replays.export_film(replay, tmp_path / "a.gif", range(101, 161), Viewpoint(), progress.append)
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.info["loop"] == 0
        shown = [
            (np.asarray(f.convert("RGB")), f.info["duration"]) for f in ImageSequence.Iterator(gif)
        ]
    for frame, (pixels, _) in zip(range(101, 161, 2), shown, strict=True):
        assert (pixels == expected(replay, frame, 2)).all()
    assert sum(duration_ms for _, duration_ms in shown) == 1000
    assert progress == list(range(101, 161))


def test_an_mp4_has_every_frame_and_the_sound(replay, tmp_path):
    replays.export_film(replay, tmp_path / "a.mp4", range(1, 121), Viewpoint(), lambda frame: None)
    with av.open(tmp_path / "a.mp4") as film:
        assert film.streams.video[0].average_rate == 60
        pictures = [frame.to_ndarray(format="rgb24") for frame in film.decode(video=0)]
    with av.open(tmp_path / "a.mp4") as film:
        sound = np.hstack([frame.to_ndarray()[0] for frame in film.decode(audio=0)])
    misfits = {
        f: np.abs(pictures[-1] - 1.0 * expected(replay, f, 2)).mean() for f in range(115, 125)
    }
    assert (len(pictures), min(misfits, key=misfits.get)) == (120, 120)
    assert len(sound) == pytest.approx(2 * 48_000, abs=2048)
    assert sound.std() > 0.03


def test_without_the_extra_mp4_is_answered_with_the_command_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    with pytest.raises(gh.GhosthouseError, match=r"pip install .*\[video\]"):
        formats.check_export(tmp_path / "a.mp4")
