"""Playing the app's sound. With no sound device, the game is silent."""

from functools import cache

import pygame

from ghosthouse.desktop import stderr_silenced
from ghosthouse.render.sound.synth import SAMPLE_HZ
from ghosthouse.render.sound.voices import VOICES, Playing, Voices

_BUFFER_SAMPLES = 512


class Speaker:
    """Keeps a mixer channel in step with each voice."""

    def __init__(self) -> None:
        self._started: list[Playing | None] = [None for _ in VOICES]
        self._clip = cache(lambda sound: pygame.mixer.Sound(buffer=sound.samples.tobytes()))
        try:
            with stderr_silenced():
                pygame.mixer.init(SAMPLE_HZ, -16, 1, _BUFFER_SAMPLES, allowedchanges=0)
        except pygame.error:
            self._channels = []
        else:
            self._channels = [pygame.mixer.Channel(voice) for voice in VOICES]

    def follow(self, voices: Voices, loudness: float, is_paused: bool) -> None:
        """Start and stop sounds to match the voices. `loudness` runs from 0 to 1."""
        for voice, channel in enumerate(self._channels):
            playing = voices.playing[voice]
            if playing is not self._started[voice]:
                self._started[voice] = playing
                channel.stop()
                if playing:
                    channel.play(self._clip(playing.sound), loops=-1 if playing.sound.loops else 0)
            channel.set_volume(loudness)
            if is_paused:
                channel.pause()
            else:
                channel.unpause()
