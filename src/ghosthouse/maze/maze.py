"""A checked maze."""

import os
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from importlib import resources
from pathlib import Path
from typing import Literal

from ghosthouse.core.errors import MAX_SEED, GhosthouseError, quoted, whole_number
from ghosthouse.core.files import read_text
from ghosthouse.core.geometry import Direction, Pixel, Tile
from ghosthouse.maze import landmarks
from ghosthouse.maze.generator import generate_text
from ghosthouse.maze.grid import DOT, ENERGIZER, Grid
from ghosthouse.maze.landmarks import House, TileError
from ghosthouse.maze.reader import MAX_CHARACTERS, VERSION, MazeText

CONTEST_NAMES = ("contest-a", "contest-b", "contest-c", "contest-d")
BUILT_IN_NAMES = ("classic", *CONTEST_NAMES)


@dataclass(frozen=True, repr=False)
class Plan:
    """All that the rules and the painters need to know of a maze."""

    grid: Grid
    no_up_tiles: frozenset[Tile]
    slow_tiles: frozenset[Tile]
    pacman_start: Pixel = field(compare=False)
    ghost_starts: tuple[Pixel, ...] = field(compare=False)
    fruit_pixel: Pixel = field(compare=False)
    house: House | None = field(compare=False)
    floor: frozenset[Tile] = field(compare=False)
    """The tiles that some actor can reach."""

    @cached_property
    def dot_tiles(self) -> list[Tile]:
        """Where each dot and energizer is. A dot's number is its place in this list."""
        return self.grid.find(DOT + ENERGIZER)

    @property
    def tunnel_mouths(self) -> list[tuple[Tile, Direction]]:
        """Each edge tile from which an actor can leave the maze, and the way out."""
        return [
            (tile, way)
            for tile in sorted(self.floor)
            for way, beyond in self.grid.exits[tile].items()
            if tile in self.grid and beyond not in self.grid
        ]

    @property
    def corners(self) -> tuple[Tile, ...]:
        """Each ghost's scatter target, just outside the maze."""
        width, height = self.grid.width, self.grid.height
        return Tile(width - 3, -4), Tile(2, -4), Tile(width - 1, height), Tile(0, height)


@dataclass(frozen=True, repr=False)
class Maze:
    """A maze that can be played. Get one from `classic`, `generate`, `from_text` or `load`.

    `str(maze)` is the text of a maze file.
    """

    name: str
    hue: int | None
    """The colour of its walls in degrees, or None for the arcade's blue."""
    _plan: Plan

    @staticmethod
    def classic() -> "Maze":
        """The maze of the 1980 game."""
        return built_in("classic")

    @staticmethod
    def from_text(text: str) -> "Maze":
        """Read a maze from the text of a maze file."""
        if not isinstance(text, str):
            raise GhosthouseError(f"{quoted(text)} is not the text of a maze. Give a str.")
        return _read(text, "maze")

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Maze":
        """Read a maze file, or one of Berkeley's `.lay` files."""
        if not isinstance(path, str | os.PathLike):
            raise GhosthouseError(
                f"{quoted(path)} is not the name of a file. Give a str or a Path."
            )
        return _read(read_text(Path(path), MAX_CHARACTERS), os.fspath(path))

    @staticmethod
    def generate(seed: int) -> "Maze":
        """A new maze in the arcade's style. The same seed gives the same maze."""
        return _read(generate_text(whole_number("seed", seed, 0, MAX_SEED)), "maze")

    @property
    def width(self) -> int:
        """The number of columns."""
        return self._plan.grid.width

    @property
    def height(self) -> int:
        """The number of rows."""
        return self._plan.grid.height

    def __str__(self) -> str:
        heading = {
            "version": VERSION,
            "name": self.name,
            "hue": "" if self.hue is None else str(self.hue),
            "no-up": _listed(self._plan.no_up_tiles),
            "slow": _listed(self._plan.slow_tiles),
        }
        lines = [f"{key}: {value}" for key, value in heading.items() if value]
        return "\n".join([*lines, *self._plan.grid.rows])

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle, (str(self),)

    def __repr__(self) -> str:
        return f"<Maze {self.name!r}, {self.width} x {self.height}>"


def plan_of(maze: Maze) -> Plan:
    """The details of a maze, which are not part of the public surface."""
    return maze._plan


@cache
def built_in(name: str) -> Maze:
    """One of the mazes that ship in this folder."""
    return _read(resources.files(__package__).joinpath(f"{name}.txt").read_text("utf-8"), name)


@lru_cache(maxsize=32)
@lru_cache(maxsize=8)
def maze_from(text: str | None) -> Maze | Literal["random"] | None:
    """A choice of maze that has travelled as text."""
    return "random" if text == "random" else None if text is None else Maze.from_text(text)


def _unpickle(text: str) -> Maze:
    return Maze.from_text(text)


def _read(text: str, source: str) -> Maze:
    parts = MazeText(source)
    grid = parts.read(text)
    no_up_tiles, slow_tiles = parts.tiles("no-up", grid), parts.tiles("slow", grid)
    try:
        pacman = landmarks.find_pacman(grid)
        house = landmarks.find_house(grid)
        ghosts = landmarks.find_ghosts(grid, house)
        starts = [start.tile for start in (pacman, *ghosts) if start.tile in grid.exits]
        floor = frozenset(grid.distances_from(starts))
        landmarks.check_tunnels(grid, floor)
        landmarks.check_dots(grid, pacman)
    except GhosthouseError as error:
        raise parts.error(
            error.tile if isinstance(error, TileError) else None, str(error)
        ) from None
    fruit = landmarks.find_fruit(grid, house, pacman)
    plan = Plan(grid, no_up_tiles, slow_tiles, pacman, ghosts, fruit, house, floor)
    return Maze(parts.value("name"), parts.hue(), plan)


def _listed(tiles: frozenset[Tile]) -> str:
    return " ".join(f"{col},{row}" for col, row in sorted(tiles))
