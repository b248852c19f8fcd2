"""One or two players' games, from PLAYER ONE to GAME OVER. It needs no window."""

import datetime
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from ghosthouse.app.scores import NO_INITIALS, Score
from ghosthouse.app.stick import Stick
from ghosthouse.app.storage import Storage
from ghosthouse.game.settings import Settings
from ghosthouse.core.events import Event
from ghosthouse.game.arcade import Arcade
from ghosthouse.match.recorder import Recorder
from ghosthouse.render.flat.hud import Hud
from ghosthouse.render.scenes import FRAMES_PER_SECOND, Phase, Scene, phase_scenes, step_scenes

AUTOSAVE_FRAMES = 3 * FRAMES_PER_SECOND


class Session:
    """Each player has a game and a replay of their own, and they swap at each death."""

    def __init__(self, settings: Settings, players: int, stick: Stick, storage: Storage) -> None:
        self._stick = stick
        self._storage = storage
        self._high_score = storage.load_scores().best
        self._recorders = [Recorder(Arcade._resume(settings, None, None)) for _ in range(players)]
        self._paths = [storage.new_replay_path() for _ in range(players)]
        self._player = 0
        self._saver = ThreadPoolExecutor(1)  # A slow disk must not cost a frame.

    @property
    def hud(self) -> Hud:
        scores = tuple(recorder.game.score for recorder in self._recorders)
        return Hud(scores, self._player, self._high_score)

    def scenes(self) -> Iterator[Scene]:
        """Every tick of the session. The stick is read as each frame of play is asked for."""
        yield from phase_scenes(self._recorder.game, Phase.PLAYER)
        while not self._recorder.is_finished:
            yield from self._life()
            if self._recorder.is_finished:
                yield from phase_scenes(self._recorder.game, Phase.GAME_OVER)
            other = (self._player + 1) % len(self._recorders)
            if other != self._player and not self._recorders[other].is_finished:
                self._player = other
                yield from phase_scenes(self._recorder.game, Phase.SWAP)

    def close(self) -> list[tuple[int, Score]]:
        """Keep the games as they stand. Return each player who made the table, with their entry."""
        self._saver.shutdown()
        entries = []
        for player, recorder in enumerate(self._recorders):
            if recorder.frames:
                game, path, today = recorder.game, self._paths[player], datetime.date.today()
                self._storage.save_replay(path, recorder.replay())
                entry = Score(NO_INITIALS, game.score, game.level, today, game._settings, path.name)
                if self._storage.enter_score(entry):
                    entries.append((player, entry))
        return entries

    @property
    def _recorder(self) -> Recorder:
        return self._recorders[self._player]

    def _life(self) -> Iterator[Scene]:
        recorder, game = self._recorder, self._recorder.game
        yield from self._ready()
        while not recorder.is_finished:
            is_frozen = game._state.freeze_half_steps > 0
            direction = self._stick.read(game.pacman.tile, game.pacman.facing, is_frozen)
            events = yield from step_scenes(game, recorder, direction)
            if recorder.frames % AUTOSAVE_FRAMES == 0 or Event.DEATH in events:
                path = self._paths[self._player]
                self._saver.submit(self._storage.save_replay, path, recorder.replay())
            if Event.DEATH in events:
                self._stick.forget()
                return
            if Event.LEVEL_CLEARED in events:
                self._stick.forget()
                yield from self._ready()

    def _ready(self) -> Iterator[Scene]:
        return phase_scenes(self._recorder.game, Phase.READY)
