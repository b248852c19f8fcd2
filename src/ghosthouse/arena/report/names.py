"""Users' names, made safe for each place where they appear."""

import re
import unicodedata
from functools import lru_cache

from ghosthouse.arena.bundles import fingerprint
from ghosthouse.arena.entries import Entry
from ghosthouse.arena.plan import Fixture, Terms

_MOST_SLUG_LETTERS = 20


def slug(name: str) -> str:
    """Plain letters and digits, for a file's name."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return re.sub("[^a-z0-9]+", "-", letters)[:_MOST_SLUG_LETTERS].strip("-") or "bot"


def cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if is_formula else value


@lru_cache(maxsize=64)
def pairing_folder(terms: Terms, bots: frozenset[Entry]) -> str:
    """The fingerprint keeps apart like names, and the versions of one bot."""
    ordered = sorted(bots, key=lambda entry: (entry.side != "pacman", entry.name))
    mark = fingerprint(terms, [entry.fingerprint for entry in ordered])[:10]
    return f"games/{'_v_'.join(slug(entry.name) for entry in ordered[:4])}_{mark}"


def game_stem(fixture: Fixture) -> str:
    """Which bot sits first tells an Ants game from its rotations."""
    return f"seed-{fixture.seed}_{fixture.board.fingerprint[:4]}{fixture.bots[0].fingerprint[:6]}"
