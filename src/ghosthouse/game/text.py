"""A game as text."""

from typing import TYPE_CHECKING

from ghosthouse.game.actors import Ghost, Mode
from ghosthouse.maze.text.grid import DOOR, DOT, ENERGIZER, FLOOR, WALL

if TYPE_CHECKING:
    from ghosthouse.game.game import Game

PACMAN, FRUIT, EYES = "@", "%", '"'


def board_text(game: "Game") -> str:
    """The board and a status line. A ghost is its initial, in lower case while it is blue."""
    grid = game._info.grid
    marks = dict.fromkeys(game.dots, DOT) | dict.fromkeys(game.energizers, ENERGIZER)
    if game.fruit:
        marks[game.fruit] = FRUIT
    marks |= {ghost.tile: _mark(ghost) for ghost in reversed(game.ghosts)}
    marks[game.pacman.tile] = PACMAN
    rows = [[mark if mark in WALL + DOOR else FLOOR for mark in row] for row in grid.rows]
    for tile, mark in marks.items():
        if tile in grid:
            rows[tile.row][tile.col] = mark
    return "\n".join([*("".join(row) for row in rows), status_text(game)])


def status_text(game: "Game") -> str:
    """The score and the like, on one line."""
    lives = "game over" if game.over else f"lives {game.lives}"
    return (
        f"score {game.score}, level {game.level}, {lives}, "
        f"dots left {game.dots_left}, frame {game.frame}"
    )


def _mark(ghost: Ghost) -> str:
    if ghost.mode == Mode.EYES:
        return EYES
    return ghost.name[0] if ghost.blue else ghost.name[0].upper()
