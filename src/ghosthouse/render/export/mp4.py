"""Pictures and sound as an MP4. This needs the `video` extra."""

from collections.abc import Iterable
from typing import BinaryIO

import av
import numpy as np
from av.video.reformatter import VideoReformatter
from numpy.typing import NDArray

from ghosthouse.render.art.palette import to_rgbx
from ghosthouse.render.export.formats import Picture

_PIXEL_FORMAT = "yuv420p"
_X264_OPTIONS = {"preset": "veryfast", "crf": "18"}


def write_mp4(
    stream: BinaryIO,
    frames: Iterable[tuple[Picture, NDArray[np.int16] | None]],
    frames_per_second: int,
    sample_hz: int | None = None,
) -> None:
    """Write H.264. If there is a sample rate, each frame has its samples, which become AAC."""
    reformatter = VideoReformatter()
    with av.open(stream, "w", format="mp4") as container:
        video = container.add_stream("h264", frames_per_second, _X264_OPTIONS)
        audio = container.add_stream("aac", sample_hz, layout="mono") if sample_hz else None
        video.pix_fmt = _PIXEL_FORMAT
        for tick, (pixels, samples) in enumerate(frames):
            colours = pixels if pixels.ndim == 3 else to_rgbx(pixels)
            if tick == 0:
                video.height, video.width, _ = colours.shape
            picture = av.VideoFrame.from_numpy_buffer(colours, "rgba")
            picture = reformatter.reformat(picture, format=_PIXEL_FORMAT)
            picture.pts = tick
            container.mux(video.encode(picture))
            if audio and samples is not None:
                sound = av.AudioFrame.from_ndarray(samples.reshape(1, -1), "s16", "mono")
                sound.sample_rate, sound.pts = audio.sample_rate, tick * len(samples)
                container.mux(audio.encode(sound))
        container.mux(video.encode(None))
        if audio:
            container.mux(audio.encode(None))
