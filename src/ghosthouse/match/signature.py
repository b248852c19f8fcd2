"""One number that shows whether the rules still behave the same."""

from collections.abc import Iterator

from ghosthouse.base.geometry import Direction
from ghosthouse.game.game import Game, engine_of
from ghosthouse.game.starting import Arcade, Versus
from ghosthouse.jit.rng import random_word
from ghosthouse.match.replay import checksum
from ghosthouse.rules.common.events import Events

_DETOUR_ODDS = 8


def signature() -> str:
    """Checksum every frame of some fixed games. It is the same everywhere, compiled or not."""
    running = 0
    for game, _ in signature_frames():
        running = checksum(game, running)
    return f"{running:08x}"


def signature_frames() -> Iterator[tuple[Game, Events]]:
    """Play fixed games in which, between them, every kind of event happens."""
    yield from _eat_dots(Arcade(level=1, seed=0, lives=9, extra_life=2000), frames=5000)
    yield from _eat_dots(Arcade(level=3, seed=1, overflow_bug=False), frames=2000)
    yield from _eat_dots(Arcade(level=5, seed=2, hard=True, lives=1), frames=1500)
    yield from _eat_dots(Arcade(level=256, seed=3), frames=1500)
    yield from _eat_dots(Versus(level=3, seed=4, lives=5, extra_life=1000), frames=2500)
    yield from _eat_dots(Versus(level=4, seed=5, rules="versus-2012"), frames=1500)


def _eat_dots(game: Game, frames: int) -> Iterator[tuple[Game, Events]]:
    """Head for the fruit or the nearest dot, ignoring ghosts, with now and then a detour."""
    tile, way = None, Direction.LEFT
    while game.frame < frames and not game.over:
        if game.pacman.tile != tile:
            tile, grid = game.pacman.tile, engine_of(game).info.grid
            goals = [game.fruit] if game.fruit else [*game.dots, *game.energizers]
            steps, exits = grid.distances_from(goals or [tile]), grid.exits[tile]
            ways = sorted(exits, key=lambda way: (steps[exits[way]], way))
            is_detour = random_word(game.level, game.frame) % _DETOUR_ODDS == 0
            way = ways[-1 if is_detour else 0]
        yield game, game.step(way)
