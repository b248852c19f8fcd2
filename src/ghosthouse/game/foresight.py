"""What the ghosts will do, found by running a copy of the game."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from ghosthouse.base.geometry import NO_MOVE, Tile
from ghosthouse.game.either import has_choices
from ghosthouse.rules.common.decision import Decision
from ghosthouse.rules.common.events import LEVEL_CLEARED

if TYPE_CHECKING:
    from ghosthouse.game.game import Game

_FRAMES_PER_LOOK = 2
"""Nobody crosses a tile in so few."""


class Forecast(NamedTuple):
    """One ghost's future."""

    route: list[Tile]
    decision: Decision | None


def forecast(
    game: "Game",
    frames: int,
    team: "Callable[[Game], list[int]] | None" = None,
    aims: Mapping[str, Tile] | None = None,
) -> list[Forecast]:
    """Pac-Man carries on as he is, and can't be caught. `aims` are those that `team` leaves."""
    fork, aims = game.copy(), {} if aims is None else aims
    fork._state.is_invincible = True
    ghosts = fork.ghosts
    routes: list[list[Tile]] = [[ghost.tile] for ghost in ghosts]
    decisions: list[Decision | None] = [None] * len(ghosts)
    for frame in range(frames):
        if team and has_choices(fork._state):
            fork._give_orders(team(fork))
        for index, ghost in enumerate(ghosts if frame % _FRAMES_PER_LOOK == 0 else ()):
            if (tile := ghost.tile) != routes[index][-1]:
                routes[index].append(tile)
            if not decisions[index] and (decision := ghost._decision(aims.get(ghost.name))):
                decisions[index] = replace(decision, is_made=frame == 0)
        if fork.over or fork._calls.hold(fork._records, fork._layouts, NO_MOVE, 1) & LEVEL_CLEARED:
            break
    return list(map(Forecast, routes, decisions))
