"""A tournament's folder: what its files are called, and which of them are ours to replace."""

import re
import unicodedata
from contextlib import AbstractContextManager, suppress
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from ghosthouse.arena.bundles import RESULTS_FILE, fingerprint
from ghosthouse.arena.entries import Entry
from ghosthouse.arena.schedule import Fixture, Schedule, Terms
from ghosthouse.arena.store import Store
from ghosthouse.base.documents import json_kind
from ghosthouse.base.errors import GhosthouseError
from ghosthouse.base.files import MEGABYTE
from ghosthouse.base.outputs import (
    FileKind,
    check_folder,
    check_replaceable,
    clear_drafts,
    replacing,
)
from ghosthouse.render.export.formats import GIF, PNG

INDEX, GAMES, PICTURES = "index.html", "games", "pictures"
GAMES_TABLE, STANDINGS_TABLE, STANDINGS_DOCUMENT = "games.csv", "standings.csv", "standings.json"
STANDINGS_FORMAT = "ghosthouse-standings"

_MOST_SLUG_LETTERS = 20
_PAGE = FileKind("a page of a report", rb'<!doctype html>.*<link rel="icon" href="data:,">')
_STEM = "seed-[0-9]+_[0-9a-f]{10}"

_REPORT_KINDS = {
    INDEX: _PAGE,
    GAMES_TABLE: FileKind("a table of games", rb"\W*replay\W+board\W+seed"),
    STANDINGS_TABLE: FileKind("a table of standings", rb"\W*side\W+rank\W+name"),
    STANDINGS_DOCUMENT: json_kind("a file of standings", "format", STANDINGS_FORMAT, MEGABYTE),
}
_PAIRING_KINDS = {
    r"[0-9]+\.html": _PAGE,
    rf"{_STEM}\.json": FileKind("a replay", rb'\W*(format\W+ghosthouse-replay|challenge\W+ants)"'),
    rf"{_STEM}-[0-9]\.txt": FileKind("a bot's log", rb"\xef\xbb\xbf"),
    rf"{_STEM}-clip\.gif": GIF,  # A user who exports a game is likely to name it after the stem.
}
"""The files that we write in a pairing's folder, by a regular expression for the name."""


def check_report(folder: Path, schedule: Schedule) -> None:
    """Fail before any game is played, if the report would harm a file or can't be written."""
    check_folder(folder)
    kinds = {folder / name: kind for name, kind in _REPORT_KINDS.items()}
    kinds |= dict.fromkeys(folder.glob(f"{PICTURES}/maze-[0-9].png"), PNG)
    if not (folder / RESULTS_FILE).exists():
        for path in filter(Path.exists, (*kinds, folder / GAMES)):
            raise GhosthouseError(f"{path} is not from a tournament. Choose another folder.")
    pairings = [folder / name for name in _scheduled_folders(schedule)]
    for path in (folder / GAMES, folder / PICTURES, *pairings):
        check_folder(path)
    for path, kind in chain(kinds.items(), *map(_our_files_in, pairings)):
        check_replaceable(path, kind)


def writing(path: Path) -> AbstractContextManager[BinaryIO]:
    """Open one of the report's pages or tables."""
    return replacing(path, _REPORT_KINDS.get(path.name) or _pairing_kind(path))


def write_copy(path: Path, content: bytes) -> None:
    """Write a replay or a log. The store holds it too, so a draft and a sync would be wasted."""
    check_replaceable(path, _pairing_kind(path))
    path.write_bytes(content)


def remove_old_pairings(folder: Path, schedule: Schedule, store: Store) -> None:
    """Remove what we wrote for pairings that no longer count. The store still has their games."""
    clear_drafts(folder / GAMES)
    stored = {pairing_folder(terms, bots) for terms, bots in store.pairings()}
    for old in (folder / name for name in stored - _scheduled_folders(schedule)):
        clear_drafts(old)
        for path, kind in _our_files_in(old):
            with suppress(GhosthouseError, OSError):  # The user has claimed it, or has it open.
                check_replaceable(path, kind)
                path.unlink()
        with suppress(OSError):  # It is gone already, or holds something of the user's.
            old.rmdir()


@lru_cache(maxsize=64)
def pairing_folder(terms: Terms, bots: frozenset[Entry]) -> str:
    """The folder of a pairing's games. A hash separates similar names and versions of a bot."""
    ordered = sorted(bots, key=lambda entry: (entry.side != "pacman", entry.name))
    mark = fingerprint(terms, [entry.fingerprint for entry in ordered])[:10]
    return f"{GAMES}/{'_v_'.join(_slug(entry.name) for entry in ordered[:4])}_{mark}"


def game_stem(fixture: Fixture) -> str:
    """A game's file name. It includes the first bot, to tell Ants seat rotations apart."""
    return f"seed-{fixture.seed}_{fixture.board.fingerprint[:4]}{fixture.bots[0].fingerprint[:6]}"


def _scheduled_folders(schedule: Schedule) -> set[str]:
    return {pairing_folder(schedule.terms, frozenset(bots)) for bots in schedule.pairings()}


def _our_files_in(pairing: Path) -> list[tuple[Path, FileKind]]:
    """List the files of a pairing's folder that have our names, and what each should hold."""
    return [(path, kind) for path in pairing.glob("*") if (kind := _pairing_kind(path))]


def _pairing_kind(path: Path) -> FileKind | None:
    kinds = (kind for name, kind in _PAIRING_KINDS.items() if re.fullmatch(name, path.name))
    return next(kinds, None)


def _slug(name: str) -> str:
    """Reduce a name to plain letters and digits, for use in a file's name."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return re.sub("[^a-z0-9]+", "-", letters)[:_MOST_SLUG_LETTERS].strip("-") or "bot"
