"""One or two players' games, from PLAYER ONE to GAME OVER. It needs no window."""

import datetime
import secrets
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from msgspec.structs import replace

from ghosthouse.app.context import Context
from ghosthouse.app.lineup import Lineup, Sides
from ghosthouse.app.scores import NO_INITIALS, Score
from ghosthouse.app.stick import Stick
from ghosthouse.app.take import Take
from ghosthouse.core.events import Event
from ghosthouse.game.game import Game
from ghosthouse.game.settings import Rules, Settings
from ghosthouse.game.setup import RANDOM, MazeChoice
from ghosthouse.game.starting import new_game
from ghosthouse.match.replay import Players
from ghosthouse.maze.series import MazeSeries
from ghosthouse.render.flat.hud import Hud
from ghosthouse.render.scenes import Phase, Scene, phase_scenes, step_scenes

AUTOSAVE_SECONDS = 3
_FRESH_SEEDS = 1_000_000


class _Turn(NamedTuple):
    take: Take
    sides: Sides

    @property
    def is_finished(self) -> bool:
        return self.take.recorder.is_finished or self.sides.has_stalled


def first_game(context: Context, lineup: Lineup, settings: Settings, maze: MazeChoice) -> Game:
    """The plain arcade game keeps its seed, so that patterns work. Any other gets a new one."""
    is_plain = settings.rules == Rules.ARCADE and lineup.names == Players() and maze != RANDOM
    if not (is_plain or context.has_fixed_seed):
        settings = replace(settings, seed=secrets.randbelow(_FRESH_SEEDS))
    return new_game(settings, maze)


class Session:
    """Each player has a game and a replay of their own, and they swap at each death."""

    def __init__(self, context: Context, lineup: Lineup, game: Game) -> None:
        self.lineup, self.is_practice = lineup, False
        self.stick, self.ghost_stick = (Stick(context.preferences.turn_buffer) for _ in range(2))
        self._storage = context.storage
        self._high_score = self._storage.load_scores().best
        self._turns = [self._new_turn(game.copy()) for _ in range(lineup.players)]
        self._player = 0
        self._saver = ThreadPoolExecutor(1)  # A slow disk must not cost a frame.

    @property
    def hud(self) -> Hud:
        scores = tuple(turn.take.game.score for turn in self._turns)
        return Hud(scores, self._player, self._high_score, players=self.lineup.names)

    @property
    def take(self) -> Take:
        return self._turn.take

    @property
    def sides(self) -> Sides:
        return self._turn.sides

    def scenes(self, opening: tuple[Phase, ...] = (Phase.PLAYER, Phase.READY)) -> Iterator[Scene]:
        """Every tick from now on. The stick is read as each frame of play is asked for."""
        while not self._turn.is_finished:
            for phase in opening:
                yield from self._phase(phase)
            yield from self._life()
            opening = (Phase.READY,)
            if self._turn.is_finished:
                yield from self._phase(Phase.GAME_OVER)
            other = (self._player + 1) % len(self._turns)
            if other != self._player and not self._turns[other].is_finished:
                self._player, opening = other, (Phase.SWAP, Phase.READY)

    def load(self, game: Game) -> None:
        """Put another game in the place of the one being played."""
        self._saver.submit(self.take.save).result()
        self._turns[self._player] = self._new_turn(game)

    def close(self) -> list[tuple[int, Score]]:
        """Keep the games as they stand. Return each player who made the table, with their entry."""
        self._saver.shutdown()
        entries = []
        for player, (take, _) in enumerate(self._turns):
            take.save()
            counts = take.recorder.frames and self.lineup.is_solo and not self.is_practice
            if counts and (entry := self._enter_score(take)):
                entries.append((player, entry))
        return entries

    @property
    def _turn(self) -> _Turn:
        return self._turns[self._player]

    def _new_turn(self, game: Game) -> _Turn:
        sides = Sides(self.lineup, game, self.stick, self.ghost_stick)
        return _Turn(Take(game, self.lineup.names, self._storage), sides)

    def _enter_score(self, take: Take) -> Score | None:
        game, team, today = take.game, self.lineup.ghosts.name, datetime.date.today()
        if not game._settings.endless:
            with self._storage.changing_teams() as book:
                book[team].enter(game._settings.rules, game.score)
        source = game._setup.source
        maze = RANDOM if isinstance(source, MazeSeries) else source.name if source else None
        entry = Score(
            NO_INITIALS, game.score, game.level, today, game._settings, take.path.name, team, maze
        )
        return entry if self._storage.enter_score(entry) else None

    def _life(self) -> Iterator[Scene]:
        turn = take, sides = self._turn
        game = take.game
        while not turn.is_finished:
            take.remember()
            events = yield from step_scenes(game, take.recorder, *sides.moves())
            sides.note(events)
            is_due = game.frame % (AUTOSAVE_SECONDS * game._frames_per_second) == 0
            if is_due or Event.DEATH in events:
                self._saver.submit(self._storage.save_replay, take.path, take.recorder.replay())
            if Event.DEATH in events or Event.LEVEL_CLEARED in events:
                self.stick.forget()
                self.ghost_stick.forget()
                if Event.DEATH in events or game.over:
                    return
                yield from self._phase(Phase.READY)

    def _phase(self, phase: Phase) -> Iterator[Scene]:
        return phase_scenes(self.take.game, phase)
