"""Which sound each of the three voices plays, from one scene to the next."""

from dataclasses import dataclass

import numpy as np

from ghosthouse.render.scenes import BURST_FRAME, FOLDING_FRAME, Phase, Scene, cast_of
from ghosthouse.render.sound import sounds
from ghosthouse.render.sound.sounds import Sound
from ghosthouse.render.sound.synth import FRAME_SAMPLES, Samples
from ghosthouse.rules.arcade.maze import ARCADE_DOTS
from ghosthouse.rules.common.appearance import Look
from ghosthouse.rules.common.events import Event

CHIME, BACKGROUND, EFFECT = VOICES = range(3)

_EFFECT_RANKS = {
    sounds.ODD_DOT: 0,
    sounds.EVEN_DOT: 0,
    sounds.FRUIT: 1,
    sounds.GHOST_EATEN: 2,
    sounds.FOLDING: 3,
    sounds.BURST: 4,
}


@dataclass(eq=False)
class Playing:
    """A sound that is being played, and how far it has got."""

    sound: Sound
    frame: int = 0


class Voices:
    """Picks the sounds for scenes. A host plays `playing`, and an export asks for `samples`."""

    def __init__(self) -> None:
        self.playing: list[Playing | None] = [None for _ in VOICES]

    def hear(self, scene: Scene) -> None:
        """Advance by a tick, and start or stop sounds to suit its scene."""
        self._advance()
        if Event.EXTRA_LIFE in scene.events:
            self.chime(sounds.EXTRA_LIFE)
        if effect := _effect(scene):
            current = self._sound_on(EFFECT)
            if current is None or _EFFECT_RANKS[effect] >= _EFFECT_RANKS[current]:
                self.playing[EFFECT] = Playing(effect)
        current = self._sound_on(BACKGROUND)
        if (background := _background(scene, current)) is not current:
            self.playing[BACKGROUND] = Playing(background) if background else None

    def chime(self, sound: Sound) -> None:
        """Play a sound on the voice that nothing else interrupts."""
        self.playing[CHIME] = Playing(sound)

    def stop_all(self) -> None:
        self.playing = [None for _ in VOICES]

    def samples(self) -> Samples:
        """Mix this tick's samples."""
        mix = np.zeros(FRAME_SAMPLES, np.int16)
        for playing in filter(None, self.playing):
            mix += playing.sound.samples.reshape(-1, FRAME_SAMPLES)[playing.frame]
        return mix

    def _sound_on(self, voice: int) -> Sound | None:
        playing = self.playing[voice]
        return playing.sound if playing else None

    def _advance(self) -> None:
        for voice, playing in enumerate(self.playing):
            if playing:
                playing.frame = (playing.frame + 1) % playing.sound.frames
                if playing.frame == 0 and not playing.sound.loops:
                    self.playing[voice] = None


def _effect(scene: Scene) -> Sound | None:
    if scene.phase == Phase.DYING:
        return {FOLDING_FRAME: sounds.FOLDING, BURST_FRAME: sounds.BURST}.get(scene.frame)
    if Event.GHOST_EATEN in scene.events:
        return sounds.GHOST_EATEN
    if Event.FRUIT in scene.events:
        return sounds.FRUIT
    if Event.DOT in scene.events or Event.ENERGIZER in scene.events:
        return sounds.ODD_DOT if scene.engine.state.dots_eaten % 2 else sounds.EVEN_DOT
    return None


def _background(scene: Scene, current: Sound | None) -> Sound | None:
    if scene.phase == Phase.PLAYER and scene.frame == 0:
        return sounds.START_TUNE
    if scene.phase in (Phase.PLAYER, Phase.READY):
        return current if current is sounds.START_TUNE else None
    if scene.phase == Phase.INTERMISSION:
        return sounds.INTERMISSION_TUNE
    if scene.phase != Phase.PLAY:
        return None
    engine, ghosts = scene.engine, cast_of(scene).ghosts
    if any(ghost.look == Look.EYES and not ghost.is_waiting for ghost in ghosts):
        return sounds.EYES
    if engine.is_fright():
        return sounds.FRIGHT
    maze_dots = ARCADE_DOTS if engine.is_split_screen() else len(engine.info.dot_tiles)
    arcade_dots = engine.state.dots_eaten * ARCADE_DOTS // max(maze_dots, 1)
    return sounds.SIRENS[max(dots for dots in sounds.SIRENS if dots <= arcade_dots)]
