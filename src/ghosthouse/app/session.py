"""One or two players' games, from PLAYER ONE to GAME OVER. It needs no window."""

import datetime
import secrets
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ghosthouse.app.context import Context
from ghosthouse.app.lineup import Lineup, Sides
from ghosthouse.app.scores import NO_INITIALS, Score
from ghosthouse.app.stick import Stick
from ghosthouse.core.events import Event
from ghosthouse.game.settings import Rules, Settings
from ghosthouse.game.setup import RANDOM, MazeChoice
from ghosthouse.game.starting import new_game
from ghosthouse.match.recorder import Recorder
from ghosthouse.match.replay import Players
from ghosthouse.maze.series import MazeSeries
from ghosthouse.render.flat.hud import Hud
from ghosthouse.render.scenes import Phase, Scene, phase_scenes, step_scenes

AUTOSAVE_SECONDS = 3
_FRESH_SEEDS = 1_000_000


class _Turn(NamedTuple):
    """One player's game."""

    recorder: Recorder
    sides: Sides
    path: Path

    @property
    def is_finished(self) -> bool:
        return self.recorder.is_finished or self.sides.has_stalled


class Session:
    """Each player has a game and a replay of their own, and they swap at each death."""

    def __init__(
        self, context: Context, lineup: Lineup, settings: Settings, maze: MazeChoice
    ) -> None:
        self.lineup = lineup
        self.stick, self.ghost_stick = (Stick(context.preferences.turn_buffer) for _ in range(2))
        self._storage = context.storage
        self._high_score = self._storage.load_scores().best
        is_classic = settings.rules == Rules.ARCADE and lineup.names == Players() and maze != RANDOM
        if not (is_classic or context.has_fixed_seed):  # Patterns need the classic game to repeat.
            settings = replace(settings, seed=secrets.randbelow(_FRESH_SEEDS))
        self._turns = []
        for _ in range(lineup.players):
            game = new_game(settings, maze)
            sides = Sides(lineup, game, self.stick, self.ghost_stick)
            self._turns.append(
                _Turn(Recorder(game, lineup.names), sides, self._storage.new_replay_path())
            )
        self._player = 0
        self._saver = ThreadPoolExecutor(1)  # A slow disk must not cost a frame.

    @property
    def hud(self) -> Hud:
        scores = tuple(turn.recorder.game.score for turn in self._turns)
        return Hud(scores, self._player, self._high_score, players=self.lineup.names)

    def scenes(self) -> Iterator[Scene]:
        """Every tick of the session. The stick is read as each frame of play is asked for."""
        yield from self._phase(Phase.PLAYER)
        while not self._turn.is_finished:
            yield from self._life()
            if self._turn.is_finished:
                yield from self._phase(Phase.GAME_OVER)
            other = (self._player + 1) % len(self._turns)
            if other != self._player and not self._turns[other].is_finished:
                self._player = other
                yield from self._phase(Phase.SWAP)

    def close(self) -> list[tuple[int, Score]]:
        """Keep the games as they stand. Return each player who made the table, with their entry."""
        self._saver.shutdown()
        entries = []
        for player, turn in enumerate(self._turns):
            if turn.recorder.frames:
                self._storage.save_replay(turn.path, turn.recorder.replay())
                if self.lineup.is_solo and (entry := self._enter_score(turn)):
                    entries.append((player, entry))
        return entries

    @property
    def _turn(self) -> _Turn:
        return self._turns[self._player]

    def _enter_score(self, turn: _Turn) -> Score | None:
        game, team, today = turn.recorder.game, self.lineup.ghosts.name, datetime.date.today()
        if not game._settings.endless:
            with self._storage.changing_teams() as book:
                book[team].enter(game._settings.rules, game.score)
        source = game._setup.source
        maze = RANDOM if isinstance(source, MazeSeries) else source.name if source else None
        entry = Score(
            NO_INITIALS, game.score, game.level, today, game._settings, turn.path.name, team, maze
        )
        return entry if self._storage.enter_score(entry) else None

    def _life(self) -> Iterator[Scene]:
        turn = recorder, sides, path = self._turn
        game = recorder.game
        yield from self._phase(Phase.READY)
        while not turn.is_finished:
            events = yield from step_scenes(game, recorder, *sides.moves())
            sides.note(events)
            is_due = recorder.frames % (AUTOSAVE_SECONDS * game._frames_per_second) == 0
            if is_due or Event.DEATH in events:
                self._saver.submit(self._storage.save_replay, path, recorder.replay())
            if Event.DEATH in events or Event.LEVEL_CLEARED in events:
                self.stick.forget()
                self.ghost_stick.forget()
                if Event.DEATH in events or game.over:
                    return
                yield from self._phase(Phase.READY)

    def _phase(self, phase: Phase) -> Iterator[Scene]:
        return phase_scenes(self._turn.recorder.game, phase)
