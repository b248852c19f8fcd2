"""A user's bot that is loaded again whenever its file is saved."""

import importlib
from pathlib import Path

from ghosthouse.base.errors import GhosthouseError
from ghosthouse.base.geometry import NO_MOVE
from ghosthouse.bots.catalogue import Side
from ghosthouse.bots.loading import find_bot, sides_in
from ghosthouse.bots.players import Bot, Player
from ghosthouse.game.game import Game
from ghosthouse.game.marks import Marks, drawing_of
from ghosthouse.rules.common import MAX_GHOSTS

_KEPT_VERSIONS = 10


class ReloadingBot:
    """A bot that follows its file. A version that fails gives way to the one before it."""

    def __init__(self, path: Path, side: Side) -> None:
        self.name, self.error = path.name, ""
        self._path, self._side, self._stamp = path, side, _file_stamp(path)
        self._versions: list[Bot] = [find_bot(path, side)]

    @property
    def current(self) -> Bot | None:
        """The version that is in play."""
        return self._versions[-1] if self._versions else None

    def look_for_change(self) -> bool:
        """Load the file if it has changed, and say whether there is a new version."""
        if (stamp := _file_stamp(self._path)) in (self._stamp, None):  # An editor may be mid-save.
            return False
        self._stamp = stamp
        importlib.invalidate_caches()
        try:
            self._versions = [*self._versions[-_KEPT_VERSIONS:], find_bot(self._path, self._side)]
        except GhosthouseError as error:
            self.error = str(error)
            return False
        self.error = ""
        return True

    def drop_version(self, error: GhosthouseError) -> None:
        """Go back to the version before this one, which has failed."""
        self.error = self.error or str(error)
        self._versions.pop()

    def join(self, game: Game, marks: Marks | None = None) -> Player:
        players: dict[Bot, Player] = {}

        def player(game: Game) -> list[int]:
            while bot := self.current:
                try:
                    if bot not in players:
                        players.clear()
                        drawing_of(marks or Marks()).aims.clear()
                        players[bot] = bot.join(game, marks)
                    return players[bot](game)
                except GhosthouseError as error:
                    self.drop_version(error)
            return [NO_MOVE] * (1 if self._side == Side.PACMAN else MAX_GHOSTS)

        return player


def watch(path: Path, free_sides: list[Side]) -> dict[Side, ReloadingBot]:
    """Watch a file for each of the free sides that it has a bot for."""
    sides = [side for side in sides_in(path) if side in free_sides] or free_sides[-1:]
    if not sides:
        raise GhosthouseError(f"{path} has no side left to play. Leave out --pacman or --ghosts.")
    return {side: ReloadingBot(path, side) for side in sides}


def _file_stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
