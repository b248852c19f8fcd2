"""A game's state as plain named values, which is how a replay stores its start position."""

import ctypes
from typing import Any

from ghosthouse.arcade.boards import Boards
from ghosthouse.arcade.state import ABSENT, EYES, HUNTING, Ghost, State
from ghosthouse.core.errors import GhosthouseError, quoted
from ghosthouse.core.geometry import Pixel, Tile
from ghosthouse.maze.maze import Plan

Position = dict[str, Any]

_WITHIN_A_FRAME = ("events", "is_caught", "queued", "queue")


def position_of(state: State) -> Position:
    """Every field that lasts from one frame to the next. The dots are a hexadecimal bitmap."""
    position: Position = _plain(state)
    position["dots"] = bytes(position["dots"]).rstrip(b"\0").hex()
    return {name: value for name, value in position.items() if name not in _WITHIN_A_FRAME}


def restore_position(state: State, boards: Boards, position: Position) -> None:
    """Check a position, which may come from anyone's file, and put it in `state`."""
    fields = dict(position)
    if fields.keys() != position_of(state).keys():
        raise GhosthouseError("the start position has missing or unknown fields")
    try:
        bitmap = bytes.fromhex(fields["dots"])
    except (TypeError, ValueError):
        raise GhosthouseError("the start position's dots are not hexadecimal") from None
    fields["dots"] = list(bitmap.ljust(len(state.dots), b"\0"))
    _fill(state, fields)
    plan = boards.plan_for(state.level)
    dots = int.from_bytes(bitmap, "little")
    if dots >> len(plan.dot_tiles) or dots.bit_count() != state.dots_left:
        raise GhosthouseError("the start position's dots do not fit the maze")
    is_pacman_placed = Pixel(state.pacman.x, state.pacman.y).tile in plan.floor
    if not is_pacman_placed or not all(
        _is_placed(state.ghosts[index], plan, index) for index in range(len(state.ghosts))
    ):
        raise GhosthouseError("the start position has someone off the floor")


def _is_placed(ghost: Ghost, plan: Plan, index: int) -> bool:
    if index >= len(plan.ghost_starts) or ghost.activity == ABSENT:
        return index >= len(plan.ghost_starts) and ghost.activity == ABSENT
    tile = Pixel(ghost.x, ghost.y).tile
    if ghost.activity in (HUNTING, EYES):
        next_tile = plan.grid.wrapped(Tile(ghost.next_col, ghost.next_row))
        return tile in plan.floor and next_tile in plan.floor
    return plan.house is not None and tile in plan.grid


def _plain(value: Any) -> Any:
    if isinstance(value, ctypes.Structure):
        return {field[0]: _plain(getattr(value, field[0])) for field in value._fields_}
    if isinstance(value, ctypes.Array):
        return [_plain(item) for item in value]
    return value


def _fill(record: Any, fields: Position) -> None:
    for name, value in fields.items():
        allowed = record.declaration.ranges.get(name)
        setattr(record, name, _filled(getattr(record, name), value, name, allowed))


def _filled(current: Any, value: Any, name: str, allowed: range | None) -> Any:
    """`value` in the shape of `current`, if it has that shape."""
    if isinstance(current, ctypes.Structure):
        if isinstance(value, dict) and value.keys() == _plain(current).keys():
            _fill(current, value)
            return current
    elif isinstance(current, ctypes.Array):
        if isinstance(value, list) and len(value) == len(current):
            current[:] = [_filled(current[i], item, name, allowed) for i, item in enumerate(value)]
            return current
    elif type(value) is type(current) and (allowed is None or value in allowed):
        return value
    raise GhosthouseError(f"the start position can't have {quoted(value)} for {name}")
