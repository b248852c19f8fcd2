"""Recording one player's game in the window, and rewinding it."""

from collections import deque

from ghosthouse.app.storage import Storage
from ghosthouse.game.game import Game, engine_of
from ghosthouse.match.recorder import Recorder
from ghosthouse.match.replay import Players

REWIND_FRAMES = 18_000
"""Five minutes of the arcade game."""
_KEYFRAME_FRAMES = 30


class RecordedGame:
    """A game with its replay, and with copies of past moments (keyframes) to rewind to.

    A change that moves can't express, such as turning invincible, starts a new replay.
    """

    def __init__(self, game: Game, players: Players, storage: Storage) -> None:
        self.game, self._players, self._storage = game, players, storage
        self._past: deque[Game] = deque(maxlen=REWIND_FRAMES // _KEYFRAME_FRAMES)
        self._start_replay()

    def remember(self) -> None:
        """Keep a keyframe if one is due. Call this before each frame."""
        if self.recorder.frames % _KEYFRAME_FRAMES == 0:
            self._past.append(self.game.copy())

    def rewind(self, frames: int) -> None:
        """Go back by some frames. Before this replay's start, it can stop only on keyframes."""
        goal, first_frame = self.game.frame - frames, self.game.frame - self.recorder.frames
        while len(self._past) > 1 and self._past[-1].frame > goal:
            self._past.pop()
        if not self._past:
            return
        earlier = self._past[-1].copy()
        engine_of(earlier).state.is_invincible = engine_of(self.game).state.is_invincible
        if earlier.frame < first_frame:
            self._jump(earlier)
            return
        while earlier.frame < goal:
            stick, *orders = self.recorder.moves_at(earlier.frame - first_frame)
            earlier.step(stick, orders)
        self.recorder.rewind(earlier)

    def toggle_invincibility(self) -> bool:
        """Switch invincibility on or off, and say whether it is now on."""
        changed = self.game.copy()
        engine_of(changed).state.is_invincible ^= True
        self._jump(changed)
        return bool(engine_of(changed).state.is_invincible)

    def save(self) -> None:
        if self.recorder.frames:
            self._storage.save_replay(self.path, self.recorder.replay())

    def _jump(self, other: Game) -> None:
        self.save()
        engine_of(self.game).restore(engine_of(other))
        self._start_replay()

    def _start_replay(self) -> None:
        self.recorder = Recorder(self.game, self._players)
        self.path = self._storage.new_replay_path()
