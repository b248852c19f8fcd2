"""The user's data folder: settings, scores and replays."""

import datetime
import os
import secrets
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import platformdirs

from ghosthouse.app.preferences import SETTINGS_FORMAT, Preferences
from ghosthouse.app.scores import SCORES_FORMAT, TEAMS_FORMAT, Score, ScoreTable, TeamBook
from ghosthouse.base.documents import Content, Format
from ghosthouse.base.errors import GhosthouseError
from ghosthouse.base.files import DamagedFileError
from ghosthouse.game.game import Game
from ghosthouse.match.recorder import Recorder
from ghosthouse.match.replay import Replay, open_replay

FOLDER_VARIABLE = "GHOSTHOUSE_HOME"
REPLAYS_FOLDER = "replays"
DEMO_REPLAY = "demo.json"
POSITION_FILE = "position.json"
REPLAY_TIME_FORMAT = "%Y-%m-%d_%H-%M-%S"

Report = Callable[[str, str], None]
"""Takes a headline that fits the screen, and the whole message."""


def data_folder() -> Path:
    """Find the folder for the user's files."""
    chosen = os.environ.get(FOLDER_VARIABLE)
    return Path(chosen or platformdirs.user_data_dir("ghosthouse", appauthor=False)).expanduser()


class Storage:
    """Reads and writes the data folder.

    A problem with a file is reported, and the game goes on. An unreadable file is not overwritten.
    """

    def __init__(self, folder: Path, report: Report) -> None:
        self.folder = folder
        self.replays_folder = folder / REPLAYS_FOLDER
        self.report = report
        self._unreadable: set[Path] = set()

    def prepare(self) -> None:
        """Create the folders and test writing to them, so that a game is not lost later."""
        for folder in (self.folder, self.replays_folder):
            try:
                folder.mkdir(parents=True, exist_ok=True)
                tempfile.TemporaryFile(dir=folder).close()
            except OSError as error:
                raise GhosthouseError(
                    f"Can't keep games in {folder}: {error.strerror}. "
                    f"Set {FOLDER_VARIABLE} to a folder that may be written to."
                ) from None

    def load_preferences(self) -> Preferences:
        return self._load(SETTINGS_FORMAT)

    def save_preferences(self, chosen: Preferences) -> None:
        self._load(SETTINGS_FORMAT)  # The file may have been damaged since it was read.
        self._save(SETTINGS_FORMAT, chosen)

    def load_scores(self) -> ScoreTable:
        return self._load(SCORES_FORMAT)

    def enter_score(self, entry: Score) -> bool:
        """Add a score, and say whether it made the table. It rereads what other windows saved."""
        table = self.load_scores()
        if is_listed := table.enter(entry):
            self._save(SCORES_FORMAT, table)
        return is_listed

    def load_teams(self) -> TeamBook:
        return self._load(TEAMS_FORMAT)

    @contextmanager
    def changing_teams(self) -> Iterator[TeamBook]:
        """Load the records against teams for a `with` block to change, and then save them."""
        book = self.load_teams()
        yield book
        self._save(TEAMS_FORMAT, book)

    def new_replay_path(self) -> Path:
        """Make a unique name for a replay, which sorts by time."""
        now = datetime.datetime.now().strftime(REPLAY_TIME_FORMAT)
        return self.replays_folder / f"{now}_{secrets.token_hex(3)}.json"

    def save_replay(self, path: Path, replay: Replay) -> None:
        try:
            replay.save(path)
        except GhosthouseError as error:
            self.report("can't save the replay", str(error))

    def save_position(self, game: Game) -> None:
        """Save a game's position, as a replay with no moves."""
        self.load_position()  # One that can't be read is set aside first.
        if (path := self.folder / POSITION_FILE) not in self._unreadable:
            self.save_replay(path, Recorder(game).replay())

    def load_position(self) -> Game | None:
        if (path := self.folder / POSITION_FILE).exists():
            with self.reading(path, "position"):
                replay, _ = open_replay(path)
                return replay.game_after(len(replay.moves))
        return None

    def recent_replays(self) -> list[Path]:
        """List the recorded games, newest first."""
        return sorted(self.replays_folder.glob("[0-9]*.json"), reverse=True)

    @contextmanager
    def reading(self, path: Path, kind: str) -> Iterator[None]:
        """Catch and report a failure to read a file, and protect it from being overwritten."""
        try:
            yield
        except DamagedFileError as error:
            self._set_aside(path, kind, error)
        except GhosthouseError as error:
            self._leave_alone(path, kind, error)

    def _path(self, kind: Format[Content]) -> Path:
        return self.folder / f"{kind.name}.json"

    def _load(self, kind: Format[Content]) -> Content:
        path = self._path(kind)
        if path.exists() and path not in self._unreadable:
            with self.reading(path, kind.name):
                return kind.load(path)
        return kind.content()

    def _save(self, kind: Format[Content], content: Content) -> None:
        if self._path(kind) not in self._unreadable:
            try:
                kind.save(self._path(kind), content)
            except GhosthouseError as error:
                self.report(f"can't save the {kind.name}", str(error))

    def _set_aside(self, path: Path, kind: str, error: GhosthouseError) -> None:
        names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
        aside = next(name for name in names if not name.exists())
        try:
            path.rename(aside)
        except OSError:
            self._leave_alone(path, kind, error)
        else:
            self.report(f"damaged {kind} set aside", f"{error} It was set aside as {aside.name}.")

    def _leave_alone(self, path: Path, kind: str, error: GhosthouseError) -> None:
        self._unreadable.add(path)
        self.report(f"can't open the {kind}", f"{error} It is left as it is, and not saved over.")
