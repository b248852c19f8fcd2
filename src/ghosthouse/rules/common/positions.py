"""A game's state as plain named values, which is how a file stores it."""

import ctypes
from typing import Any

from ghosthouse.base.errors import GhosthouseError, quoted

Position = dict[str, Any]


def position_of(state: Any) -> Position:
    """Read out every field that lasts from one frame to the next. The dots are a hex bitmap."""
    position: Position = _plain(state)
    position["dots"] = bytes(position["dots"]).rstrip(b"\0").hex()
    return position


def fill_position(state: Any, position: Position) -> None:
    """Put a position, which may come from anyone's file, in `state`, checking each field's range.

    A field that it lacks, because a later release added it, stays as it is.
    """
    fields = dict(position)
    try:
        fields["dots"] = list(bytes.fromhex(fields["dots"]).ljust(len(state.dots), b"\0"))
    except (KeyError, TypeError, ValueError):
        raise GhosthouseError("the start position's dots are not hexadecimal") from None
    _filled(state, fields, "its fields", None)


def check_dots(state: Any, dot_count: int) -> None:
    """Refuse a position with dots that its maze does not have."""
    dots = int.from_bytes(bytes(state.dots), "little")
    if dots >> dot_count or dots.bit_count() != state.dots_left:
        raise GhosthouseError("the start position's dots do not fit the maze")


def _lasting(record: Any) -> list[str]:
    return [name for name, _ in record._fields_ if name not in record.declaration.unsaved]


def _plain(value: Any) -> Any:
    if isinstance(value, ctypes.Structure):
        return {name: _plain(getattr(value, name)) for name in _lasting(value)}
    if isinstance(value, ctypes.Array):
        return [_plain(item) for item in value]
    return value


def _filled(current: Any, value: Any, name: str, allowed: range | None) -> Any:
    """Convert `value` to the shape of `current`, or refuse it if it has another."""
    if isinstance(current, ctypes.Structure):
        if isinstance(value, dict) and value.keys() <= set(_lasting(current)):
            for field, item in value.items():
                allowed = current.declaration.ranges.get(field)
                setattr(current, field, _filled(getattr(current, field), item, field, allowed))
            return current
    elif isinstance(current, ctypes.Array):
        if isinstance(value, list) and len(value) == len(current):
            current[:] = [_filled(current[i], item, name, allowed) for i, item in enumerate(value)]
            return current
    elif type(value) is type(current) and (allowed is None or value in allowed):
        return value
    raise GhosthouseError(f"the start position can't have {quoted(value)} for {name}")
