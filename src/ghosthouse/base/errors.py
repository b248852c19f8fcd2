"""The one error that a user's mistake raises, and the checks that raise it."""

import difflib
import operator
import reprlib
from collections.abc import Iterable
from typing import Any

MAX_SEED = 2**63 - 1


class GhosthouseError(ValueError):
    """A mistake that the user can mend. The message names the cause, the place and the remedy."""


def quoted(value: object) -> str:
    """Show what a user gave: shortened, and with control characters escaped."""
    return reprlib.repr(value)


def whole_number(name: str, value: Any, least: int, most: int) -> int:
    """Return `value` as an int if it is a whole number from `least` to `most`."""
    is_whole = hasattr(value, "__index__") and not isinstance(value, bool)
    if is_whole and least <= operator.index(value) <= most:
        return operator.index(value)
    raise GhosthouseError(
        f"{name} must be a whole number from {least:,} to {most:,}, not {quoted(value)}."
    )


def yes_or_no(name: str, value: object) -> bool:
    """Return `value` as a bool, refusing the likes of "no", which Python takes for true."""
    if value not in (True, False):
        raise GhosthouseError(f"{name} must be True or False, not {quoted(value)}.")
    return bool(value)


def one_of(kind: str, value: object, names: Iterable[str]) -> str:
    """Return the name that `value` is, in any letter case, or else suggest the nearest."""
    known = [str(name) for name in names]
    wanted = value.strip().lower().replace("_", "-") if isinstance(value, str) else ""
    if wanted in known:
        return wanted
    raise unknown_name(kind, value, known, wanted)


def unknown_name(
    kind: str, value: object, known: list[str], tidied: str | None = None
) -> GhosthouseError:
    """Make the error for an unknown name, which suggests the nearest known one."""
    nearest = difflib.get_close_matches(str(value) if tidied is None else tidied, known, n=1)
    remedy = f"Did you mean {nearest[0]}? " if nearest else ""
    return GhosthouseError(
        f"Unknown {kind} {quoted(value)}. {remedy}Choose from {', '.join(known)}."
    )
