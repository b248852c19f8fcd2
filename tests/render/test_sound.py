import numpy as np
import pytest

import ghosthouse as gh
from ghosthouse.render.scenes import Phase, Scene, phase_scenes
from ghosthouse.render.sound import sounds
from ghosthouse.render.sound.voices import Voices

from helpers import BLINKY, energize, meet, play, set_eaten

Event = gh.Event


def heard_hz(sound, frame):
    """The pitch of one frame of samples, from the shortest shift that repeats them."""
    samples = sound.samples[800 * frame :][:700].astype(float)
    misfit = np.array([np.mean((samples[lag:] - samples[:-lag]) ** 2) for lag in range(10, 400)])
    first = int(np.argmax(misfit < 0.06 * samples.var()))
    return 48_000 / (10 + first + np.argmin(misfit[first : first + 8 + first // 8]))


@pytest.mark.parametrize(
    ("sound", "frames", "pitches_hz"),
    [
        (sounds.SIRENS[0], 24, {0: 375, 12: 375 + 12 * 47, 23: 422}),
        (sounds.SIRENS[116], 22, {0: 469, 11: 469 + 11 * 59}),
        (sounds.SIRENS[180], 20, {0: 563, 10: 1263}),
        (sounds.SIRENS[212], 18, {0: 703, 9: 703 + 9 * 82}),
        (sounds.SIRENS[228], 16, {0: 844, 8: 844 + 8 * 94}),
        (sounds.FRIGHT, 8, {3: 140, 4: 175}),
        (sounds.EYES, 16, {5: 2625 - 5 * 141, 15: 510}),
        (sounds.ODD_DOT, 5, {0: 164, 4: 444}),
        (sounds.EVEN_DOT, 5, {0: 492, 4: 212}),
        (sounds.FRUIT, 23, {0: 516, 5: 281, 22: 516}),
        (sounds.GHOST_EATEN, 32, {19: 16 * 60, 31: 16 * 96}),
        (sounds.FOLDING, 68, {0: 750, 6: 612, 12: 703, 60: 515}),
        (sounds.BURST, 22, {0: 188, 3: 752, 11: 188}),
        (sounds.EXTRA_LIFE, 120, {0: 375, 115: 375}),
        (sounds.COIN, 13, {0: 375, 3: 198, 12: 375}),
    ],
)
def test_each_sound_has_the_arcades_length_and_pitches(sound, frames, pitches_hz):
    assert len(sound.samples) == 800 * frames
    heard = {frame: heard_hz(sound, frame) for frame in pitches_hz}
    assert heard == pytest.approx(pitches_hz, rel=0.04)


def test_the_tunes_have_two_voices_of_one_length_and_nothing_can_clip():
    assert [len(part.pitches_hz) for part in sounds.START_TUNE.parts] == [256, 256]
    assert len({len(part.pitches_hz) for part in sounds.INTERMISSION_TUNE.parts}) == 1
    loudest = (sounds.START_TUNE, sounds.INTERMISSION_TUNE, sounds.COIN)
    peaks = [int(np.abs(sound.samples).max()) for sound in loudest]
    assert 1000 < min(peaks) < max(peaks[:2]) + 2 * peaks[2] < 2**15


def playing(voices):
    return [each and each.sound for each in voices.playing]


def background(game):
    voices = Voices()
    voices.hear(Scene(game))
    return playing(voices)[1]


def test_eyes_outrank_fright_which_outranks_a_siren_that_rises():
    game = gh.Arcade()
    for eaten, stage in ((0, 0), (115, 0), (116, 116), (180, 180), (227, 212), (228, 228)):
        set_eaten(game, eaten)
        assert background(game) is sounds.SIRENS[stage]
    energize(game)
    meet(game, BLINKY)
    assert background(game) is sounds.FRIGHT
    play(game, 60)
    assert background(game) is sounds.EYES


def test_dots_alternate_and_give_way_to_louder_effects():
    game, voices, heard = gh.Arcade(), Voices(), []
    script = [Event.DOT, Event.ENERGIZER, Event.FRUIT, Event.DOT, Event.GHOST_EATEN, Event.FRUIT]
    for eaten, event in enumerate(script, start=1):
        set_eaten(game, eaten)
        voices.hear(Scene(game, events=(event, Event.EXTRA_LIFE)))
        heard.append(playing(voices)[2])
    assert heard == [
        sounds.ODD_DOT,
        sounds.EVEN_DOT,
        *2 * [sounds.FRUIT],
        *2 * [sounds.GHOST_EATEN],
    ]
    assert playing(voices)[0] is sounds.EXTRA_LIFE


def audible_frames(*phases):
    game, voices = gh.Arcade(), Voices()
    voices.hear(Scene(game))
    scenes = [scene for phase in phases for scene in phase_scenes(game, phase)]
    return [n for n, scene in enumerate(scenes) if (voices.hear(scene), voices.samples())[1].any()]


def test_when_the_pauses_are_silent():
    assert audible_frames(Phase.PLAYER, Phase.READY) == list(range(256))
    assert audible_frames(Phase.DYING) == list(range(90, 180))
    assert audible_frames(Phase.CLEARED, Phase.READY, Phase.GAME_OVER) == []
    assert audible_frames(Phase.INTERMISSION)[-1] > 590
