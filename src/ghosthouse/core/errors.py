"""The one error that a user's mistake raises, and the checks that raise it."""

import operator
import reprlib
from typing import Any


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
