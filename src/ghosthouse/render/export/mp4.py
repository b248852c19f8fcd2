"""Scenes as an MP4 with sound. This needs the `video` extra."""

from collections.abc import Iterable
from typing import BinaryIO

import av
from av.video.reformatter import VideoReformatter

from ghosthouse.render.art.palette import to_rgbx
from ghosthouse.render.export.pictures import Photographer
from ghosthouse.render.scenes import FRAMES_PER_SECOND, Scene
from ghosthouse.render.sound.synth import FRAME_SAMPLES, SAMPLE_HZ
from ghosthouse.render.sound.voices import Voices

_PIXEL_FORMAT = "yuv420p"
_X264_OPTIONS = {"preset": "veryfast", "crf": "18"}


def write_mp4(stream: BinaryIO, scenes: Iterable[Scene], take: Photographer) -> None:
    """Write H.264 at 60 frames a second, with AAC sound."""
    voices, reformatter = Voices(), VideoReformatter()
    with av.open(stream, "w", format="mp4") as container:
        video = container.add_stream("h264", FRAMES_PER_SECOND, _X264_OPTIONS)
        audio = container.add_stream("aac", SAMPLE_HZ, layout="mono")
        video.pix_fmt = _PIXEL_FORMAT
        for tick, scene in enumerate(scenes):
            pixels = take(scene, 1)
            pixels = pixels if pixels.ndim == 3 else to_rgbx(pixels)
            if tick == 0:
                video.height, video.width, _ = pixels.shape
            picture = av.VideoFrame.from_numpy_buffer(pixels, "rgba")
            picture = reformatter.reformat(picture, format=_PIXEL_FORMAT)
            picture.pts = tick
            container.mux(video.encode(picture))
            voices.hear(scene)
            sound = av.AudioFrame.from_ndarray(voices.samples().reshape(1, -1), "s16", "mono")
            sound.sample_rate, sound.pts = SAMPLE_HZ, tick * FRAME_SAMPLES
            container.mux(audio.encode(sound))
        container.mux(video.encode(None))
        container.mux(audio.encode(None))
