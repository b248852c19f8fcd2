"""Ants, the game of the 2011 AI Challenge. The names in `__all__` are public."""

from typing import TYPE_CHECKING

from ghosthouse.base.lazy import lazy_getattr

if TYPE_CHECKING:
    from ghosthouse.ants.bots.champion.bot import Champion
    from ghosthouse.ants.bots.memetix.bot import Memetix
    from ghosthouse.ants.game import Game, Rejection
    from ghosthouse.ants.maps.generator import generate_map
    from ghosthouse.ants.referee import Result, play
    from ghosthouse.ants.view import Order, View

__all__ = [
    "Champion",
    "Game",
    "Memetix",
    "Order",
    "Rejection",
    "Result",
    "View",
    "generate_map",
    "play",
]

# A bot that needs only `View` and `Order` must not spend its load time on Numba.
_HOMES = {
    "Champion": "bots.champion.bot",
    "Game": "game",
    "Memetix": "bots.memetix.bot",
    "Order": "view",
    "Rejection": "game",
    "Result": "referee",
    "View": "view",
    "generate_map": "maps.generator",
    "play": "referee",
}

if not TYPE_CHECKING:
    __getattr__ = lazy_getattr(__name__, _HOMES)


def __dir__() -> list[str]:
    return __all__
