"""Moves as text: `L57 D21` holds the stick left for 57 frames, then down for 21."""

import re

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
_TOKENS = re.compile(r"([URDLNurdln])[ \t]*([0-9]+)(?![0-9.])|#.*|([^\s,;]+)")

_FIRST_OF_SEVERAL_LINES = re.compile(r"\s*+([^\W\d]{2}[^#\n]*+).*+(?=\s++\S)")
_MOVE_WORDS = ("up", "right", "down", "left", "none", "wait")
_NUMBER_IN_A_TITLE = re.compile(
    r"""
    \b(levels?|boards?|stage|round|maze|pattern|route|key|seed|version|v|no|attempt|try)
        [ .:]*[0-9]+(\s?(-|\.|to|and)\s?[0-9]+)*    # level 5, levels 5-16, v1.2
    | \b[0-9]+(st|nd|rd|th)\b                       # the 9th key
    | \b[0-9]+([-/.][0-9]+){2}(\W+[0-9]+(:[0-9]+)+)?  # a date, and perhaps the time
    """,
    re.IGNORECASE | re.VERBOSE,
)


def parse_moves(text: str, source: str = "moves") -> Track:
    """Read moves in either case, with spaces, commas, semicolons or line ends between them.

    `#` starts a comment, and a first line of words that can't be meant as moves is a title.
    """
    text = "\n".join(text.splitlines())
    first_line = _FIRST_OF_SEVERAL_LINES.match(text)
    start = first_line.end() if first_line and _is_title(first_line[1]) else 0
    codes, counts, total = [], [], 0
    for token in _TOKENS.finditer(text, start):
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


def _is_title(line: str) -> bool:
    """Whether a line that starts with a word can be skipped without losing a move.

    Any number might count frames, as in "pause 10", unless it plainly counts something else.
    """
    first, *_ = words = re.findall(r"\w+", line)
    return not (
        re.search(r"\d", _NUMBER_IN_A_TITLE.sub("", line))
        or {first.lower(), words[-1].lower()}.intersection(_MOVE_WORDS)
        or set("".join(words)) <= set(LETTERS)
    )


def _place(source: str, token: re.Match[str]) -> str:
    before = token.string[: token.start()]
    line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
    return f"{source}, line {line}, column {column}"
