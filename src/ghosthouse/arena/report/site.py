"""Writing the report. It goes through the games once, and holds only a page of them at a time."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import msgspec
import numpy as np

from ghosthouse.arena.entries import COLONY, GHOSTS, PACMAN, Entry
from ghosthouse.arena.report import pictures
from ghosthouse.arena.report.folder import (
    GAMES_TABLE,
    INDEX,
    PICTURES,
    STANDINGS_DOCUMENT,
    STANDINGS_FORMAT,
    STANDINGS_TABLE,
    game_stem,
    pairing_folder,
    remove_old_pairings,
    write_copy,
    writing,
)
from ghosthouse.arena.schedule import Fixture, Schedule
from ghosthouse.arena.standings import CONFIDENCE_PERCENT, Standing, Tally
from ghosthouse.arena.store import Outcome, Store
from ghosthouse.base.outputs import make_folder

STANDINGS_VERSION = 1
GAMES_PER_PAGE = 200
_BINS = 24
_NOTABLE_TITLES = ("The highest score", "The longest game", "The shortest game")
SIDES = {
    PACMAN: ("Pac-Men", "Mean score"),
    GHOSTS: ("Ghost teams", "Mean score allowed"),
    COLONY: ("Colonies", "Elo"),
}
_GAME_COLUMNS = ("replay", "board", "seed", "ticks", "ending")
_BOT_COLUMNS = ("side", "name", "score", "fault", "late_moves")

_PAGES = jinja2.Environment(
    loader=jinja2.PackageLoader(__name__.rpartition(".")[0], "pages"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_PAGES.filters["whole"] = lambda number: f"{round(number):,}"
_PAGES.globals["zip"] = zip


class Row(NamedTuple):
    fixture: Fixture
    outcome: Outcome
    stem: str
    has_logs: list[bool]


def write_report(
    schedule: Schedule, store: Store, folder: Path, on_games: Callable[[int], None]
) -> tuple[list[Standing], list[str]]:
    """Write the site and the tables. Return the standings, and a line on each bot that failed."""
    site = _Site(schedule, store, folder)
    with _csv_file(folder / GAMES_TABLE, _GAME_COLUMNS + _BOT_COLUMNS) as add_row:
        for bots in schedule.pairings():
            for fixture, outcome, _, _ in site.write_pairing(bots):
                replay = f"{site.path_of(fixture)}.json"
                game = (replay, fixture.board.name, fixture.seed, outcome.ticks, outcome.ending)
                for entry, result in zip(fixture.bots, outcome.results, strict=True):
                    score = f"{result.score:.12g}"
                    add_row((*game, entry.side, entry.name, score, result.fault, result.late_moves))
                on_games(site.games)
    tables = {side: site.tally.standings(side) for side in schedule.entries}
    standings = [standing for table in tables.values() for standing in table.values()]
    with _csv_file(folder / STANDINGS_TABLE, Standing._fields) as add_row:
        for standing in standings:
            add_row(standing)
    document = msgspec.json.encode(standings_document(schedule, standings))
    with writing(folder / STANDINGS_DOCUMENT) as stream:
        stream.write(msgspec.json.format(document))
    site.write_index(tables)
    remove_old_pairings(folder, schedule, store)
    return standings, [
        f"{entry.name} was put out of {total.faults.total():,} of {total.games:,} games: {cause}."
        for entry, total in site.tally.totals.items()
        for _, cause in total.causes
    ]


def standings_document(schedule: Schedule, standings: list[Standing]) -> dict[str, object]:
    heading = {"format": STANDINGS_FORMAT, "version": STANDINGS_VERSION}
    rows = [standing._asdict() for standing in standings]
    title, rules = schedule.contest.title, schedule.terms.rules
    return heading | {"title": title, "rules": rules, "standings": rows}


@contextmanager
def _csv_file(path: Path, columns: tuple[str, ...]) -> Iterator[Callable[[tuple[Any, ...]], None]]:
    """Open a CSV file for adding rows. It has a byte-order mark, or Excel garbles accents."""
    with writing(path) as stream:
        text = io.TextIOWrapper(stream, "utf-8-sig", newline="")
        writer = csv.writer(text)
        writer.writerow(columns)
        yield lambda row: writer.writerow(map(_csv_cell, row))
        text.detach()


class _Site:
    def __init__(self, schedule: Schedule, store: Store, folder: Path) -> None:
        self._schedule, self._store, self._folder = schedule, store, folder
        self.tally, self.games = Tally(schedule), 0
        self._notable: dict[str, tuple[float, Row]] = {}
        self._groups: list[tuple[Entry, ...]] = []

    def folder_of(self, *bots: Entry) -> str:
        return pairing_folder(self._schedule.terms, frozenset(bots))

    def path_of(self, fixture: Fixture) -> str:
        return f"{self.folder_of(*fixture.bots)}/{game_stem(fixture)}"

    def write_pairing(self, bots: tuple[Entry, ...]) -> Iterator[Row]:
        """Write its replays, logs and pages, and yield its games on the way."""
        folder, fixtures = self._folder / self.folder_of(*bots), self._schedule.fixtures_of(bots)
        make_folder(folder)
        self._groups += [bots] * (len(bots) > 2)
        count = len(self._schedule.seeds) * (len(bots) if self._schedule.is_ants else 1)
        pages = -(-count // GAMES_PER_PAGE)
        for page in range(1, pages + 1):
            rows = [self._write_game(game, folder) for game in islice(fixtures, GAMES_PER_PAGE)]
            path = folder / f"{page}.html"
            self._render("games.html", path, bots=bots, rows=rows, page=page, pages=pages)
            yield from rows

    def write_index(self, tables: dict[str, dict[Entry, Standing]]) -> None:
        schedule, totals = self._schedule, self.tally.totals
        make_folder(self._folder / PICTURES)
        entered = schedule.entries
        ranked = {side: list(dict.fromkeys([*tables[side], *entered[side]])) for side in tables}
        self._render(
            INDEX,
            self._folder / INDEX,
            sides=[self._side(side, table) for side, table in tables.items()],
            rows=ranked.get(PACMAN) or ranked[COLONY],
            columns=ranked.get(GHOSTS) or ranked[COLONY],
            everyone=[entry for entries in ranked.values() for entry in entries],
            totals=totals,
            against=self.tally.against,
            highest=max(max(total.scores) for total in totals.values()) or 1,
            groups=self._groups,
            mazes=[] if schedule.is_ants else pictures.write_mazes(schedule, self._folder),
            death_spots=pictures.death_spots,
            clips=list(self._clips()),
            games=self.games,
            confidence=CONFIDENCE_PERCENT,
        )

    def _write_game(self, fixture: Fixture, folder: Path) -> Row:
        outcome, stem = self._store.outcome(fixture), game_stem(fixture)
        replay, logs = self._store.record(fixture)
        write_copy(folder / f"{stem}.json", replay)
        for seat, log in enumerate(logs):
            if log:
                write_copy(folder / f"{stem}-{seat}.txt", log.encode("utf-8-sig"))
        self.games += 1
        self.tally.add(fixture, outcome)
        row = Row(fixture, outcome, stem, [bool(log) for log in logs])
        self._keep_if_notable(row)
        return row

    def _keep_if_notable(self, row: Row) -> None:
        """Keep a game for a clip if it sets a record. Games with a fault are a last resort."""
        ticks, score = row.outcome.ticks, max(result.score for result in row.outcome.results)
        handicap = 1e12 * any(result.fault for result in row.outcome.results)
        for title, claim in zip(_NOTABLE_TITLES, (score, ticks, -ticks), strict=True):
            if title not in self._notable or claim - handicap > self._notable[title][0]:
                self._notable[title] = claim - handicap, row

    def _clips(self) -> Iterator[tuple[str, Row, str]]:
        notable = reversed(self._notable.items())
        titles = {self.path_of(row.fixture): (title, row) for title, (_, row) in notable}
        for path, (title, row) in reversed(titles.items()):
            if not (clip := self._folder / f"{path}-clip.gif").exists():
                pictures.write_clip(self._folder / f"{path}.json", clip, self._schedule.is_ants)
            yield title, row, path

    def _side(self, side: str, table: dict[Entry, Standing]) -> dict[str, object]:
        ends = [end for row in table.values() for end in (row.rating, row.low or 0, row.high or 0)]
        scores = {entry: self.tally.totals[entry].scores for entry in table}
        least, most = min(*ends, 0), max(*ends, 1)
        top = max(map(max, scores.values())) or 1
        return {
            "title": SIDES[side][0],
            "measure": SIDES[side][1],
            "table": table,
            "percent": lambda value: round(100 * (value - least) / (most - least), 1),
            "top": top,
            "histograms": {entry: _histogram(scores[entry], top) for entry in table},
        }

    def _render(self, template: str, path: Path, **values: object) -> None:
        values |= {"schedule": self._schedule, "folder_of": self.folder_of}
        text = _PAGES.get_template(template).render(values)
        with writing(path) as stream:
            stream.write(text.encode())


def _histogram(scores: Counter[float], top: float) -> list[float]:
    """The height of each bar, as a share of the tallest."""
    counts, _ = np.histogram(list(scores), _BINS, (0, top), weights=list(scores.values()))
    return [round(float(count / counts.max()), 3) for count in counts]


def _csv_cell(value: object) -> object:
    """Escape text that a spreadsheet would run as a formula."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if is_formula else value
