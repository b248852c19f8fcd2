"""A map, and its text in the contest's format."""

import os
import re
from dataclasses import dataclass
from importlib import resources

import numpy as np

from ghosthouse.ants.maps.torus import Mask, Shape, Square
from ghosthouse.ants.settings import MAX_HILLS, MAX_PLAYERS, MAX_SIDE, MIN_PLAYERS
from ghosthouse.base.errors import GhosthouseError, quoted
from ghosthouse.base.files import MEGABYTE, file_path, read_text

MAX_FILE_BYTES = MEGABYTE
BUILT_IN_NAMES = ("warren", "meadow", "catacombs", "steppe")

LAND, WATER, FOOD = ".%*"
HILLS, ANTS, ANTS_ON_HILLS = "0123456789", "abcdefghij", "ABCDEFGHIJ"

Owned = tuple[int, int, int]
"""A row, a column and an owner."""

_SIZES = {"rows": (1, MAX_SIDE), "cols": (1, MAX_SIDE), "players": (MIN_PLAYERS, MAX_PLAYERS)}
_ROW_KEY = "m"


@dataclass(frozen=True, eq=False)
class Map:
    """What a map file holds. The lists are sorted."""

    players: int
    water: Mask
    hills: list[Owned]
    ants: list[Owned]
    food: list[Square]

    @property
    def shape(self) -> Shape:
        rows, cols = self.water.shape
        return rows, cols

    def hills_of(self, player: int) -> list[Square]:
        return [(row, col) for row, col, owner in self.hills if owner == player]

    def rows(self) -> list[str]:
        """Draw the map as rows of text, with no header. An ant hides another player's hill."""
        marks = np.where(self.water, WATER, LAND)
        for square in self.food:
            marks[square] = FOOD
        for row, col, owner in self.hills:
            marks[row, col] = HILLS[owner]
        for row, col, owner in self.ants:
            marks[row, col] = (ANTS_ON_HILLS if marks[row, col] == HILLS[owner] else ANTS)[owner]
        return ["".join(row) for row in marks.tolist()]

    def __str__(self) -> str:
        sizes = zip(_SIZES, (*self.shape, self.players), strict=True)
        lines = [*sizes, *((_ROW_KEY, row) for row in self.rows())]
        return "".join(f"{key} {value}\n" for key, value in lines)


def water_in(rows: list[str]) -> Mask:
    """Read the water from rows of text, after checking their size. Other marks are ignored."""
    if not (0 < len(rows) <= MAX_SIDE and 0 < len(rows[0]) <= MAX_SIDE):
        raise GhosthouseError(f"its map must have from 1 to {MAX_SIDE} rows and columns")
    if any(len(row) != len(rows[0]) for row in rows):
        raise GhosthouseError("the rows of its map differ in length")
    return np.array([[mark == WATER for mark in row] for row in rows])


def map_from(source: str | os.PathLike[str]) -> Map:
    """Read a map from a file, a built-in name or its own text."""
    return read_map(source) if isinstance(source, str) and "\n" in source else load_map(source)


def load_map(source: str | os.PathLike[str]) -> Map:
    """Read a file, or the built-in map of that name."""
    if isinstance(source, str) and source.lower() in BUILT_IN_NAMES:
        file = resources.files(__package__).joinpath(f"{source.lower()}.map")
        return read_map(file.read_text("utf-8"), source)
    return read_map(read_text(file_path("map", source), MAX_FILE_BYTES), os.fspath(source))


def read_map(text: str, name: str = "The map") -> Map:
    """Read the text of a map file."""
    if not isinstance(text, str):
        raise GhosthouseError(f"A map is given as text, not as {quoted(text)}.")
    if len(text) > MAX_FILE_BYTES:
        raise GhosthouseError(
            f"{name} is larger than the limit of {MAX_FILE_BYTES / MEGABYTE:g} MB. Is it a map?"
        )
    sizes: dict[str, int] = {}
    rows: dict[str, str] = {}
    for number, line in enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), 1):
        key, *rest = line.split(maxsplit=1) or [""]
        key, value, place = key.lower(), "".join(rest).rstrip(), f"{name}, line {number}"
        if key == _ROW_KEY:
            rows[place] = value
        elif key in _SIZES:
            _read_size(sizes, key, value, place)
    _check_rows(sizes, rows, name)
    return _drawn(list(rows.values()), sizes["players"], name)


def _read_size(sizes: dict[str, int], key: str, value: str, place: str) -> None:
    least, most = _SIZES[key]
    if not (re.fullmatch("[0-9]{1,9}", value) and least <= int(value) <= most):
        raise GhosthouseError(
            f"{place}: {key} must be a whole number from {least} to {most}, not {quoted(value)}."
        )
    if sizes.setdefault(key, int(value)) != int(value):
        raise GhosthouseError(f"{place}: {key} was given before, as {sizes[key]}. Keep one.")


def _check_rows(sizes: dict[str, int], rows: dict[str, str], name: str) -> None:
    for key in _SIZES:
        if key not in sizes:
            raise GhosthouseError(f'{name} has no "{key}" line. Add one, such as: {key} 2')
    for index, (place, row) in enumerate(rows.items()):
        if index == sizes["rows"]:
            raise GhosthouseError(f'{place}: this row is past the {index} that "rows" declares.')
        _check_marks(row, sizes["players"], place)
        if len(row) != sizes["cols"]:
            raise GhosthouseError(
                f'{place}: this row has {len(row)} squares, but "cols" declares {sizes["cols"]}.'
            )
    if len(rows) < sizes["rows"]:
        raise GhosthouseError(
            f"{next(reversed(rows), name)}: the map stops after {len(rows)} of its "
            f'{sizes["rows"]} rows. Each row is a line that starts with "m ".'
        )


def _check_marks(row: str, players: int, place: str) -> None:
    owned = HILLS[:players] + ANTS[:players] + ANTS_ON_HILLS[:players]
    if stray := re.search(f"[^{re.escape(LAND + WATER + FOOD + owned)}]", row):
        where = f"{place}: {quoted(stray[0])} in column {stray.start()}"
        if stray[0] in HILLS + ANTS + ANTS_ON_HILLS:
            raise GhosthouseError(f'{where} is for a player past the {players} in "players".')
        raise GhosthouseError(
            f"{where} is not a square. Use . for land, % water, * food, 0-9 a hill, "
            "a-j an ant, or A-J an ant on its hill."
        )


def _drawn(rows: list[str], players: int, name: str) -> Map:
    def owned(*alphabets: str) -> list[Owned]:
        owners = {mark: owner for marks in alphabets for owner, mark in enumerate(marks)}
        return [(row, col, owners[mark]) for row, col, mark in things if mark in owners]

    things = [
        (row, found.start(), found[0])
        for row, marks in enumerate(rows)
        for found in re.finditer(f"[^{LAND}{WATER}]", marks)
    ]
    hills = owned(HILLS, ANTS_ON_HILLS)
    if len(hills) > MAX_HILLS:
        raise GhosthouseError(f"{name} has {len(hills):,} hills. The limit is {MAX_HILLS}.")
    food = [(row, col) for row, col, mark in things if mark == FOOD]
    return Map(players, water_in(rows), hills, owned(ANTS, ANTS_ON_HILLS), food)
