"""Every sound of the game. The effects follow the arcade's pitches; the tunes are our own."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ghosthouse.render.sound import synth
from ghosthouse.render.sound.synth import BELL, BUZZ, NASAL, ORGAN, RASP, SINE, TRIANGLE, Wave


@dataclass(frozen=True)
class Part:
    """What one voice does, frame by frame."""

    wave: Wave
    volumes: float | Sequence[float]
    pitches_hz: Sequence[float]


class Sound:
    """An effect or a tune, which is synthesised when it is first played."""

    def __init__(self, *parts: Part, loops: bool = False) -> None:
        self.parts = parts
        self.loops = loops
        self.frames = len(parts[0].pitches_hz)

    @cached_property
    def samples(self) -> synth.Samples:
        voices = [
            synth.synthesise(p.wave, p.pitches_hz, p.volumes, loops=self.loops) for p in self.parts
        ]
        return np.asarray(np.sum(voices, axis=0, dtype=np.int16))


def _sweep(start_hz: float, *legs: tuple[float, int]) -> list[float]:
    """List a gliding pitch for each frame. A leg is a change in Hz per frame, and its frames."""
    changes = [hz for hz, frames in legs for _ in range(frames)]
    return [start_hz + sum(changes[:frame]) for frame in range(len(changes))]


def _siren(start_hz: float, hz: float, frames: int) -> Sound:
    return Sound(Part(TRIANGLE, 6, _sweep(start_hz, (hz, frames), (-hz, frames))), loops=True)


SIRENS = {  # By the dots eaten.
    0: _siren(375, 47, 12),
    116: _siren(469, 59, 11),
    180: _siren(563, 70, 10),
    212: _siren(703, 82, 9),
    228: _siren(844, 94, 8),
}
FRIGHT = Sound(Part(BUZZ, 10, _sweep(35, (35, 8))), loops=True)
EYES = Sound(Part(SINE, 10, _sweep(2625, (-141, 16))), loops=True)
ODD_DOT = Sound(Part(NASAL, 12, _sweep(164, (70, 5))))
EVEN_DOT = Sound(Part(NASAL, 12, _sweep(492, (-70, 5))))
FRUIT = Sound(Part(TRIANGLE, 15, _sweep(516, (-47, 11), (47, 12))))
GHOST_EATEN = Sound(Part(RASP, 12, _sweep(3, (3, 32))))
FOLDING = Sound(
    Part(
        ORGAN,
        [15 - frame // 12 for frame in range(68)],
        [hz for cycle in range(6) for hz in _sweep(750 - 47 * cycle, (-23, 6), (23, 6))][:68],
    )
)
BURST = Sound(Part(SINE, 8, 2 * _sweep(188, (188, 11))))
EXTRA_LIFE = Sound(Part(BELL, 10 * [15 - frame for frame in range(12)], 120 * [375]))
COIN = Sound(Part(NASAL, 15, _sweep(375, (-59, 6), (59, 7))))

_NOTE_NAMES = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"]


def _notes(wave: Wave, volume: float, fade: float, beat_frames: int, score: str) -> Part:
    """Parse a tune. A note is a name and an octave, `-` holds it for a beat, and `.` is a rest."""
    pitches_hz: list[float] = []
    volumes: list[float] = []
    hz, level = 440.0, 0.0
    for note in score.replace("|", " ").split():
        if note == ".":
            level = 0
        elif note != "-":
            semitones = _NOTE_NAMES.index(note[:-1]) + 12 * int(note[-1])
            hz, level = 440 * 2 ** ((semitones - _NOTE_NAMES.index("A")) / 12 - 4), volume
        for _ in range(beat_frames):
            pitches_hz.append(hz)
            volumes.append(level)
            level *= fade
    return Part(wave, volumes, pitches_hz)


START_TUNE = Sound(
    _notes(SINE, 13, 0.93, 4, """
        D5  -  G5  -  B5 G5  D5  - E5 -  G5  -  B5 -  -   . |
        D#5 -  G#5 -  C6 G#5 D#5 - F5 -  G#5 -  C6 -  -   . |
        D6  -  B5  -  G5 B5  D6  - E6 -  C6  -  A5 -  -   . |
        D5  E5 F#5 G5 A5 -   B5  - C6 -  F#6 -  G6 -  -   -
    """),
    _notes(NASAL, 12, 0.88, 16, "G2 D2 E2 G2 | G#2 D#2 F2 G#2 | B2 G2 C3 A2 | D2 F#2 A2 G2"),
)  # fmt: skip
INTERMISSION_TUNE = Sound(
    _notes(TRIANGLE, 12, 0.92, 6, """
        A4 . C5 E5 A5 - G5 E5 | F5 . D5 F5 E5 -  C5  . |
        D5 . B4 D5 C5 - A4 C5 | B4 . E4 G#4 B4 C5 D5 D#5 |
        E5 . C5 E5 A5 - B5 C6 | D6 . A5 F5 C6 -  A5  . |
        B5 A5 G#5 F5 E5 D5 C5 B4 | A4 . E5 . A4 - . .
    """),
    _notes(NASAL, 10, 0.86, 12, """
        A2 E2 A2 E2 | D2 A2 A2 E2 | E2 B2 A2 E2 | E2 B2 G#2 E2 |
        A2 E2 A2 C3 | D3 D2 F2 A2 | E2 G#2 B2 E2 | A2 E2 A2 .
    """),
    loops=True,
)  # fmt: skip
