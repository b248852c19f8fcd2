"""How fast the rules run."""

import time
from collections.abc import Callable

from ghosthouse.arcade import frame
from ghosthouse.arcade.calls import Records
from ghosthouse.core.geometry import Direction
from ghosthouse.core.kernel import entry_kernel
from ghosthouse.core.rng import random_word, scramble
from ghosthouse.game.arcade import Arcade

_BATCH_FRAMES = 500_000
_CALLS = 2000


@entry_kernel
def _play_at_random(
    game: Records, fresh: Records, layouts: Records, seed: int, frames: int
) -> None:
    """A new random direction on every frame, and a new game whenever one ends."""
    state, stream = game[0], scramble(seed)
    for count in range(frames):
        frame.step(state, layouts, random_word(stream, count) & 3)
        if state.lives == 0:
            game[0] = fresh[0]


def frames_per_second(seconds: float) -> float:
    """Frames of random play per second of this thread's processor time, within compiled code."""
    game, fresh = Arcade(), Arcade()
    seeds = iter(range(2**62))

    def play_batch() -> None:
        _play_at_random(game._records, fresh._records, game._layouts, next(seeds), _BATCH_FRAMES)

    return _BATCH_FRAMES / seconds_per_call(play_batch, seconds)


def step_seconds(seconds: float) -> float:
    """The time of one `Arcade.step` from Python, with the loop around it."""
    stream = scramble(1)
    directions = [Direction(random_word(stream, count) % 4) for count in range(_CALLS)]

    def play() -> None:
        game = Arcade(lives=99)
        for direction in directions:
            game.step(direction)

    return seconds_per_call(play, seconds) / _CALLS


def copy_seconds(seconds: float) -> float:
    """The time of one `Arcade.copy`, with the loop around it."""
    game = Arcade()

    def fork() -> None:
        for _ in range(_CALLS):
            game.copy()

    return seconds_per_call(fork, seconds) / _CALLS


def seconds_per_call(work: Callable[[], object], seconds: float) -> float:
    """The mean processor time of `work`, called for about so long after one call to warm up."""
    work()
    calls, start = 0, time.process_time()
    while calls == 0 or time.process_time() - start < seconds:
        work()
        calls += 1
    return (time.process_time() - start) / calls
