"""Moves as text: `L57 D21` holds the stick left for 57 frames, then down for 21."""

import re
from difflib import get_close_matches

import numpy as np
from numpy.typing import NDArray

from ghosthouse.base.errors import GhosthouseError, quoted
from ghosthouse.base.files import MEGABYTE

MAX_FRAMES = 5_000_000
"""About 23 hours of play. A perfect game takes a person six."""
MAX_FILE_BYTES = 4 * MEGABYTE

LETTERS = "URDLN"
"""The letter of each direction in order, and last that of no move."""

Track = NDArray[np.uint8]
"""One actor's move for each frame."""

_CODES = {letter: code for code, upper in enumerate(LETTERS) for letter in (upper, upper.lower())}
_WORDS = ("up", "right", "down", "left", "none")
_TOKENS = re.compile(r"([URDLNurdln])[ \t]*([0-9]+)(?![0-9.])|#.*|([^\s,;]+)")
_TITLE = re.compile(
    rf"\s*(?!(?:{'|'.join(_WORDS)})\b)[^\W\d]{{2,}}+\b(?:(?!\b[URDLN][0-9]).)*$(?=\s+\S)",
    re.IGNORECASE | re.MULTILINE,
)


def parse_moves(text: str, source: str = "moves") -> Track:
    """Read moves in either case, with spaces, commas, semicolons or line ends between them.

    `#` starts a comment, and a first line of words with no move in it is a title.
    """
    text = "\n".join(text.splitlines())
    title = _TITLE.match(text)
    if title and _is_misspelt_move(title[0]):
        title = None
    codes, counts, total = [], [], 0
    for token in _TOKENS.finditer(text, title.end() if title else 0):
        letter, digits, junk = token.groups()
        if junk:
            raise GhosthouseError(
                f"{_place(source, token)}: {quoted(junk)} is not a move. Write U, D, L, R or N "
                "(none) and a number of frames, as in L57 D21. Start a comment with #."
            )
        if letter:
            count = int(digits) if len(digits) < 20 else MAX_FRAMES + 1
            total += count
            if total > MAX_FRAMES:
                raise GhosthouseError(
                    f"{_place(source, token)}: the moves pass the limit of {MAX_FRAMES:,} frames. "
                    "Shorten them."
                )
            codes.append(_CODES[letter])
            counts.append(count)
    return np.repeat(np.array(codes, np.uint8), np.array(counts, np.int64))


def format_moves(track: Track) -> str:
    """Write moves as the text that `parse_moves` reads."""
    starts = np.flatnonzero(np.diff(track, prepend=np.uint8(len(LETTERS))))
    counts = np.diff(starts, append=len(track))
    runs = zip(track[starts].tolist(), counts.tolist(), strict=True)
    return " ".join([f"{LETTERS[code]}{count}" for code, count in runs])


def _is_misspelt_move(line: str) -> bool:
    word, *rest = line.lower().split()
    return bool(rest and rest[0][0].isdigit() and get_close_matches(word[:20], _WORDS, cutoff=0.7))


def _place(source: str, token: re.Match[str]) -> str:
    before = token.string[: token.start()]
    line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
    return f"{source}, line {line}, column {column}"
