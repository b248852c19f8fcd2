"""Playing one game of Ants between bots."""

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ghosthouse.ants.bots.catalogue import BotSpec, Entrant, find_entrant
from ghosthouse.ants.game import Game, Rejection, engine_of, settings_from, start_game
from ghosthouse.ants.maps.generator import generate_map
from ghosthouse.ants.maps.map import BUILT_IN_NAMES, Map, load_map, map_from, read_map
from ghosthouse.ants.protocol.players import LocalPlayer, Player, RemotePlayer, end_message
from ghosthouse.ants.replays.recorder import Recorder
from ghosthouse.ants.replays.replay import ANTS_REPLAY, ranks_of, save_replay
from ghosthouse.ants.settings import MAX_PLAYERS, MIN_PLAYERS, Status
from ghosthouse.base.errors import GhosthouseError, quoted, whole_number, yes_or_no
from ghosthouse.base.files import file_path
from ghosthouse.base.outputs import FileKind, check_output, make_folder, replacing
from ghosthouse.processes.bot_process import await_answers

_LOGGED_REJECTIONS_PER_TURN = 10
_LOGGED_LINE_CHARACTERS = 80

LOG = FileKind("a log", b"")
"""A bot can print anything, so a log is known only by the name that we give it."""


@dataclass(frozen=True)
class Result:
    """How a game went. Each list has an item for every player."""

    names: list[str]
    score: list[int]
    rank: list[int]
    """From 0. Players that tie share the better rank."""
    status: list[str]
    cutoff: str
    turns: int
    faults: list[str | None]
    """Why a bot was dropped."""
    rejected: list[int]
    """How many of its order lines were rejected."""
    think_ms: list[float] = field(compare=False)
    """Its mean time for a turn."""
    logs: list[str] = field(repr=False, compare=False)
    """Its standard error and its rejected orders, up to a limit."""
    game: Game = field(repr=False)
    """The final position."""


def play(
    *bots: BotSpec,
    map: str | os.PathLike[str] | None = None,
    seed: int = 0,
    scenario: bool = False,
    record: str | os.PathLike[str] | None = None,
    logs: str | os.PathLike[str] | None = None,
    on_turn: Callable[[Game], None] | None = None,
    **settings: Any,
) -> Result:
    """Play a game with one bot for each of the map's players.

    `map` is a file, a built-in name or the text of a map. The other settings are `from_map`'s.
    `record` names a file for the replay, and `logs` a folder for what each bot wrote to stderr.
    `on_turn` is called with the game after each turn.
    """
    rules = settings_from(seed=seed, **settings)
    ants_map = _default_map(len(bots)) if map is None else map_from(map)
    if len(bots) != ants_map.players:
        raise GhosthouseError(
            f"The map is for {ants_map.players} players, so it needs {ants_map.players} bots, "
            f"not {len(bots)}."
        )
    if not (on_turn is None or callable(on_turn)):
        raise GhosthouseError(f"on_turn must be a function of the game, not {quoted(on_turn)}.")
    replay_path = None if record is None else file_path("record", record)
    logs_folder = None if logs is None else file_path("logs", logs)
    _check_outputs(replay_path, logs_folder, len(bots))
    if yes_or_no("scenario", scenario) and not ants_map.ants:
        raise GhosthouseError("A scenario starts with the map's own ants, and this map has none.")
    entrants = [find_entrant(bot) for bot in bots]
    game = start_game(ants_map, rules, scenario)
    recorder = None if record is None else Recorder(game, [entrant.name for entrant in entrants])
    watchers = [watcher for watcher in (recorder, on_turn) if watcher]
    result = referee(game, entrants, watchers, logs_folder)
    if recorder and replay_path:
        save_replay(replay_path, recorder.replay())
    return result


def referee(
    game: Game,
    entrants: Sequence[Entrant],
    watchers: Sequence[Callable[[Game], None]] = (),
    logs: Path | None = None,
) -> Result:
    """Play a new game to its end. No bot's process is left running, even after an error."""
    game.copy().step([[]] * game.players)  # Compile now, and not while a bot spins or waits.
    with ExitStack() as stack:
        players: list[Player] = []
        if logs:
            stack.callback(_save_logs, players, logs)
        players += [_seated(entrant, stack) for entrant in entrants]
        match = _Match(game, players)
        match.load()
        while not game.over:
            match.play_turn()
            for watcher in watchers:
                watcher(game)
        match.dismiss(match.playing())
    return match.result([entrant.name for entrant in entrants])


def _default_map(players: int) -> Map:
    """The first built-in map for so many players, or else a generated one."""
    whole_number("The number of bots", players, MIN_PLAYERS, MAX_PLAYERS)
    fitting = (
        ants_map for ants_map in map(load_map, BUILT_IN_NAMES) if ants_map.players == players
    )
    return next(fitting, None) or read_map(generate_map(players=players))


def _check_outputs(record: Path | None, logs: Path | None, players: int) -> None:
    if logs:
        make_folder(logs)  # First, as the replay may be meant to go there too.
        for seat in range(players):
            check_output(_log_path(logs, seat), LOG)
    if record:
        check_output(record, ANTS_REPLAY)


def _log_path(folder: Path, seat: int) -> Path:
    return folder / f"player-{seat}.log"


def _save_logs(players: list[Player], folder: Path) -> None:
    for seat, player in enumerate(players):
        with replacing(_log_path(folder, seat), LOG) as stream:
            stream.write(str(player.log).encode())


def _seated(entrant: Entrant, stack: ExitStack) -> Player:
    if entrant.make:
        return LocalPlayer(entrant.make)
    player = RemotePlayer(entrant)
    stack.callback(player.process.stop)
    return player


class _Match:
    """Runs a game's turns, and keeps each player's faults and thinking time."""

    def __init__(self, game: Game, players: list[Player]) -> None:
        self._game, self._engine, self._players = game, engine_of(game), players
        self._processes = [player.process for player in players if player.process]
        self._faults: list[str | None] = [None] * game.players
        self._rejected, self._seconds = [0] * game.players, [0.0] * game.players

    def load(self) -> None:
        for seat in self.playing():
            self._players[seat].greet(self._engine.setup)
        self._answers("while loading")
        self._engine.check_ending()

    def play_turn(self) -> None:
        game, seats = self._game, self.playing()
        views = [game.view(seat) for seat in seats]
        for seat, view in zip(seats, views, strict=True):
            self._players[seat].ask(view)
        rejections = game.step(self._answers(f"in turn {game.turn + 1}"))
        for seat in seats:
            self._seconds[seat] += self._players[seat].seconds_taken
            if rejections[seat]:
                self._note_rejections(seat, rejections[seat])
        self.dismiss(sorted(set(seats) - set(self.playing())))

    def dismiss(self, seats: list[int]) -> None:
        """Tell these players how the game stands, and end their processes."""
        for seat in seats:
            if process := self._players[seat].process:
                process.dismiss(end_message(self._game, seat).encode())
        await_answers(self._processes)

    def result(self, names: list[str]) -> Result:
        game = self._game
        spent = zip(self._seconds, self._engine.per_player("last_turn"), strict=True)
        return Result(
            names=names,
            score=game.scores,
            rank=ranks_of(game.scores),
            status=game.status,
            cutoff=str(game.cutoff),
            turns=game.turn,
            faults=self._faults,
            rejected=self._rejected,
            think_ms=[1000 * seconds / max(turns, 1) for seconds, turns in spent],
            logs=[str(player.log) for player in self._players],
            game=game,
        )

    def playing(self) -> list[int]:
        return [seat for seat, is_alive in enumerate(self._game.alive) if is_alive]

    def _answers(self, when: str) -> list[list[str]]:
        """Collect the orders. Bots in this process run last, so as not to use up others' time."""
        await_answers(self._processes)
        answers: list[list[str]] = [[] for _ in self._players]
        for seat in self.playing():
            answers[seat] = self._players[seat].answer()
            if fault := self._players[seat].fault:
                self._game.drop(seat, Status.CRASHED if fault.has_crashed else Status.TIMEOUT)
                self._faults[seat] = f"{fault.cause.rstrip('.')}, {when}"
        return answers

    def _note_rejections(self, seat: int, rejections: list[Rejection]) -> None:
        self._rejected[seat] += len(rejections)
        for line, reason in rejections[:_LOGGED_REJECTIONS_PER_TURN]:
            note = f"turn {self._game.turn}: {reason}: {line[:_LOGGED_LINE_CHARACTERS]}\n"
            self._players[seat].log.add(note.encode(errors="replace"))
        if self._game.status[seat] == Status.INVALID:
            self._faults[seat] = f"sent an invalid order, in turn {self._game.turn}"
