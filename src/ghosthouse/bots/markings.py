"""The marks that built-in bots draw: what is in their minds after they have thought."""

from collections.abc import Callable

from ghosthouse.bots.catalogue import Side
from ghosthouse.bots.common.ghost_moves import nearest_energizer
from ghosthouse.bots.common.taxis import NO_TAXI
from ghosthouse.bots.common.workspace import Workspace
from ghosthouse.bots.pacman.spooks import safety
from ghosthouse.game.game import Game
from ghosthouse.game.marks import Marks

_TAXI_COLOURS = ("red", "pink", "cyan", "orange")


def _safety_map(bot: Workspace, game: Game, marks: Marks) -> None:
    graph, zone = game._graph, bot.zone
    energizer, centres = (
        nearest_energizer(bot.state, graph),
        game._atlas.tile_indexes[game._board].nodes,
    )
    reached = {tile: node for tile, node in centres.items() if zone.ticks[node] > 0}
    marks.heat({tile: safety(bot, graph, node, energizer) for tile, node in reached.items()})


def _assignments(bot: Workspace, game: Game, marks: Marks) -> None:
    """Each pickup is ringed in its taxi's colour, or in green if it gets none."""
    for place in range(bot.pickup_count):
        pickup = bot.pickups[place]
        tile = game._tile_at(pickup.node)
        if pickup.taxi == NO_TAXI:
            marks.tile(tile, "green")
        else:
            taxi, colour = game.ghosts[pickup.taxi], _TAXI_COLOURS[pickup.taxi]
            marks.tile(tile, colour)
            marks.path([taxi.tile, *(game.path(taxi, tile, facing=taxi.facing) or ())], colour)


MARKINGS: dict[tuple[Side, str], Callable[[Workspace, Game, Marks], None]] = {
    (Side.PACMAN, "spooks"): _safety_map,
    (Side.PACMAN, "phantom-menace"): _assignments,
    (Side.GHOSTS, "phantom-menace"): _assignments,
}
