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


def played(game, turns, *bots):
    """Play on with bots for the first players. The others stand still."""
    for _ in range(turns):
        game.step([bots[p](game.view(p)) if p < len(bots) else [] for p in range(game.players)])
    return game


class Watched:
    """Counts the times that a bot sends two ants to one square."""

    def __init__(self, bot):
        self.bot, self.collisions = bot, 0

    def __call__(self, view):
        orders = self.bot(view)
        moves = {(row, col): view.ahead((row, col), way) for row, col, way in orders}
        self.collisions += len(view.my_ants) - len({moves.get(ant, ant) for ant in view.my_ants})
        return orders
