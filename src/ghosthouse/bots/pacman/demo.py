"""The Pac-Man of the attract demo."""

from ghosthouse.base.geometry import Direction, Tile
from ghosthouse.game.game import engine_of
from ghosthouse.game.starting import Arcade
from ghosthouse.rules.common import BLINKY, PINKY
from ghosthouse.rules.common.personalities import nearest_way


def demo_game() -> Arcade:
    """Start the game that the demo plays."""
    return Arcade(lives=1, extra_life=None)


class DemoPacMan:
    """The demo's Pac-Man. He steers away from Pinky, or towards him while Blinky is blue."""

    def __init__(self) -> None:
        self._tile: Tile | None = None
        self._way = Direction.LEFT

    def __call__(self, game: Arcade) -> Direction:
        tile = game.pacman.tile
        if tile != self._tile:
            self._tile = tile
            exits = engine_of(game).info.grid.exits[tile]
            ways = sum(1 << way for way in exits if way != self._way.opposite)
            self._way = Direction(nearest_way(tile.col, tile.row, ways, _target(game)))
        return self._way


def _target(game: Arcade) -> tuple[int, int]:
    pacman, pinky = game.pacman.tile, game.ghosts[PINKY].next_tile
    if game.ghosts[BLINKY].blue:
        return pinky.col, pinky.row
    return 2 * pacman.col - pinky.col, 2 * pacman.row - pinky.row
