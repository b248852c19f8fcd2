"""One voice of the sound chip: it loops a short wave, at a pitch and volume set once a frame."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ghosthouse.render.scenes import FRAMES_PER_SECOND

SAMPLE_HZ = 48_000
FRAME_SAMPLES = SAMPLE_HZ // FRAMES_PER_SECOND
MAX_VOLUME = 15

Samples = NDArray[np.int16]
Wave = NDArray[np.float64]

_WAVE_STEPS = 32
_WAVE_LEVELS = 15
_OVERSAMPLING = 4  # Averaging tames the aliasing of the wave's steps.
_LOUDEST_SAMPLE = 8500  # A tune and two effects together stay within 16 bits.
_FADE_SAMPLES = 96


def _wave(shape: Wave) -> Wave:
    """Fit a shape to four bits, and centre it on silence."""
    levels = np.round((shape - shape.min()) / np.ptp(shape) * _WAVE_LEVELS)
    centred: Wave = levels - levels.mean()
    return centred / float(np.abs(centred).max())


_TIME = (np.arange(_WAVE_STEPS) + 0.5) / _WAVE_STEPS


def _harmonic(number: int) -> Wave:
    return np.sin(2 * np.pi * number * _TIME)


SINE = _wave(_harmonic(1))
TRIANGLE = _wave(np.abs(_TIME - 0.5))
ORGAN = _wave(_harmonic(1) + 0.7 * _harmonic(2) + 0.5 * _harmonic(3))
NASAL = _wave(np.sin(2 * np.pi * (1.2 * _TIME + 1.8 * _TIME**3)))
BELL = _wave(_harmonic(1) + 0.9 * _harmonic(4) + 0.8 * _harmonic(7) + 0.6 * _harmonic(11))
BUZZ = _wave(_harmonic(8) * (1 - _TIME))
RASP = _wave(_harmonic(16) * (0.25 + np.sin(np.pi * _TIME)))


def synthesise(
    wave: Wave,
    pitches_hz: Sequence[float],
    volumes: float | Sequence[float],
    *,
    loops: bool = False,
) -> Samples:
    """Play a frame at each pitch, with continuous phase."""
    frame_steps = FRAME_SAMPLES * _OVERSAMPLING
    cycles = np.cumsum(np.repeat(pitches_hz, frame_steps)) / (SAMPLE_HZ * _OVERSAMPLING)
    if loops:
        cycles *= round(cycles[-1]) / cycles[-1]  # A whole number of cycles joins without a click.
    steps = wave[(cycles * _WAVE_STEPS).astype(np.intp) % _WAVE_STEPS]
    frames = steps.reshape(-1, FRAME_SAMPLES, _OVERSAMPLING).mean(axis=2)
    signal = (frames * np.reshape(volumes, (-1, 1)) / MAX_VOLUME).ravel()
    if not loops:
        signal[-_FADE_SAMPLES:] *= np.linspace(1, 0, _FADE_SAMPLES)
    samples: Samples = (signal * _LOUDEST_SAMPLE).astype(np.int16)
    return samples
