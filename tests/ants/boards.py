"""Games of Ants from pictures."""

import re

from ghosthouse import ants


def map_text(picture, players=2):
    rows = picture.split()
    return f"rows {len(rows)}\ncols {len(rows[0])}\nplayers {players}\n" + "".join(
        f"m {row}\n" for row in rows
    )


def drawn(picture, **settings):
    """A scenario without new food, which goes on until its turn limit."""
    players = 3 if re.search("[cC2]", picture) else 2
    settings = {"food": False, "early_endings": False} | settings
    return ants.Game.from_map(map_text(picture, players), scenario=True, **settings)


def altered(game, **changes):
    return ants.Game.from_position(game.position() | changes)


def own(game, player=0):
    return [(row, col) for row, col, owner in game.ants if owner == player]
