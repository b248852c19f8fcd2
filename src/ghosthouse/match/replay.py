"""A recorded game, and its file."""

import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import numpy as np

from ghosthouse.arcade import calls
from ghosthouse.arcade.calls import FIRST_ORDER, MOVE_COLUMNS, STICK, Moves
from ghosthouse.arcade.frame import REVISION
from ghosthouse.arcade.position import Position
from ghosthouse.arcade.settings import Settings
from ghosthouse.arcade.state import GHOST_NAMES
from ghosthouse.core.documents import Format, NewerVersionError
from ghosthouse.core.errors import GhosthouseError, quoted
from ghosthouse.core.files import MEGABYTE
from ghosthouse.core.geometry import NO_MOVE
from ghosthouse.game.arcade import Arcade
from ghosthouse.match.checksums import checksum
from ghosthouse.match.moves import format_moves, parse_moves
from ghosthouse.maze.maze import Maze

CHECK_FRAMES = 60
"""A checksum follows every so many frames, and the last frame."""

Count = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]


class Result(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How the game stood at the end of the replay."""

    frames: Count
    score: Count
    level: Count
    lives: Count


class _File(msgspec.Struct, forbid_unknown_fields=True):
    rules: Literal["arcade"]
    revision: Count
    settings: Settings
    result: Result
    maze: list[str]
    start: Position | None
    moves: str
    orders: dict[str, str]
    checksums: str


_FORMAT = Format("replay", 1, _File, 64 * MEGABYTE)


@dataclass(frozen=True, eq=False)
class Replay:
    """A game is its settings, its maze, where it started, and both sides' moves."""

    settings: Settings
    maze: Maze
    start: Position | None
    moves: Moves
    checksums: list[int]
    result: Result
    revision: int = REVISION

    def new_game(self) -> Arcade:
        """The game before the first move."""
        return Arcade._resume(self.settings, self.maze, self.start)

    def game_after(self, frames: int) -> Arcade:
        """The game after so many of the moves."""
        game = self.new_game()
        calls.play_moves(game._records, game._layouts, self.moves[:frames])
        return game

    def divergence(self, on_progress: Callable[[int], None] = lambda frames: None) -> range | None:
        """Play the moves again. If the game differs from the record, say within which frames."""
        game = self.new_game()
        running = opening_checksum(self.settings, self.maze, self.start)
        for stretch, recorded in zip(_stretches(len(self.moves)), self.checksums, strict=True):
            moves = self.moves[stretch.start : stretch.stop]
            calls.play_moves(game._records, game._layouts, moves)
            running = extended_checksum(running, moves.tobytes(), game)
            is_last = stretch.stop == len(self.moves)
            if running != recorded or (is_last and result_of(game, stretch.stop) != self.result):
                return range(min(stretch.start + 1, stretch.stop), stretch.stop + 1)
            on_progress(stretch.stop)
        return None

    def save(self, path: Path) -> None:
        """Write a replay file."""
        tracks = dict(zip(GHOST_NAMES, self.moves[:, FIRST_ORDER:].T, strict=True))
        content = _File(
            rules="arcade",
            revision=self.revision,
            settings=self.settings,
            result=self.result,
            maze=str(self.maze).split("\n"),
            start=self.start,
            moves=format_moves(self.moves[:, STICK]),
            orders={
                name: format_moves(track)
                for name, track in tracks.items()
                if (track != NO_MOVE).any()
            },
            checksums=" ".join([f"{value:08x}" for value in self.checksums]),
        )
        _FORMAT.save(path, content)


def open_replay(
    path: Path, on_progress: Callable[[int, int], None] = lambda done, total: None
) -> tuple[Replay, str | None]:
    """Read a replay file and verify it.

    One that was recorded under other rules opens even if it diverges, along with a warning.
    Under these very rules, a divergence means that the file was changed.
    """
    content = _FORMAT.load(path)
    try:
        replay = _from_file(content)
        frames = replay.divergence(lambda done: on_progress(done, len(replay.moves)))
    except NewerVersionError as error:
        raise NewerVersionError(f"{path}: {error}") from None
    except GhosthouseError as error:
        raise _FORMAT.damaged(path, str(error)) from None
    if frames is None:
        return replay, None
    place = f"by frame {frames[-1]} (it agrees up to frame {max(0, frames[0] - 1)})"
    if replay.revision == REVISION:
        raise _FORMAT.damaged(path, f"the game differs from its record {place}")
    return replay, (
        f"{path} was recorded under revision {replay.revision} of the rules. "
        f"Under revision {REVISION} the game takes another course {place}."
    )


def read_result(path: Path) -> Result:
    """The result that a replay file claims, without playing it."""
    return _FORMAT.load(path).result


def result_of(game: Arcade, frames: int) -> Result:
    """The result of a replay that leaves the game like this."""
    return Result(frames, game.score, game.level, game.lives)


def opening_checksum(settings: Settings, maze: Maze, start: Position | None) -> int:
    """The chain of checksums begins with all that is fixed before the first move."""
    fixed = [msgspec.structs.asdict(settings), str(maze).split("\n"), start]
    return zlib.crc32(msgspec.json.encode(fixed, order="sorted"))


def extended_checksum(earlier: int, moves: bytes | bytearray, game: Arcade) -> int:
    """Each link covers the moves since the last, so that even an idle edit shows."""
    return checksum(game, zlib.crc32(moves, earlier))


def _stretches(frames: int) -> Iterator[range]:
    """The frames that each checksum covers. The last stretch is short, and may be empty."""
    for start in range(0, frames + 1, CHECK_FRAMES):
        yield range(start, min(start + CHECK_FRAMES, frames))


def _from_file(content: _File) -> Replay:
    stick = parse_moves(content.moves, '"moves"')
    if len(stick) != content.result.frames:
        raise GhosthouseError(f"it has moves for {len(stick)} frames of {content.result.frames}")
    moves = np.full((len(stick), MOVE_COLUMNS), NO_MOVE, np.uint8)
    moves[:, STICK] = stick
    for name, text in content.orders.items():
        if name not in GHOST_NAMES:
            raise GhosthouseError(f"it has orders for {quoted(name)}, who is not a ghost")
        if len(track := parse_moves(text, f'"{name}"')) != len(stick):
            raise GhosthouseError(f"it has orders for {len(track)} frames of {len(stick)}")
        moves[:, FIRST_ORDER + GHOST_NAMES.index(name)] = track
    try:
        checksums = np.frombuffer(bytes.fromhex(content.checksums), ">u4").tolist()
    except ValueError:
        raise GhosthouseError("its checksums are not hexadecimal words") from None
    if len(checksums) != len(stick) // CHECK_FRAMES + 1:
        raise GhosthouseError("it has the wrong number of checksums")
    maze = Maze.from_text("\n".join(content.maze))
    return Replay(
        content.settings, maze, content.start, moves, checksums, content.result, content.revision
    )
