"""The lessons, as read from `lessons.toml`. Importing this compiles nothing."""

from functools import cache
from importlib import resources
from typing import Literal, NamedTuple

import msgspec

from ghosthouse.base.errors import one_of

Facing = Literal["up", "right", "down", "left"]


class Place(NamedTuple):
    """Where an actor starts, and which way it faces."""

    col: int
    row: int
    facing: Facing
    pixels_short: int = 0
    """How far before the tile's centre it stands."""


class Act(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One part of a lesson: a starting position, and what Pac-Man does from it."""

    caption: str
    frames: int
    pacman: Place | None = None
    """None for where he always starts."""
    ghosts: dict[str, Place | Literal["home"]] = {}
    """One that is not named stays away."""
    moves: str = ""
    eats: bool = False
    """Whether he goes for the nearest dot, once the moves have run out."""
    level: int = 1
    overflow_bug: bool = True
    dots: int = 0
    """How many small dots are left, those nearest to him. With 0, none count as eaten."""
    wave: int = 7
    wave_frames: int = 0
    idle_frames: int = 0
    global_dots: int | None = None
    """The global counter, if it is in use."""
    target: tuple[int, int] | None = None
    """Where Blinky aims, in place of his own target. The player can drag it."""
    invincible: bool = False
    still: int | None = None
    """The frame that a PNG of the lesson shows."""


class Lesson(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A topic's text, the acts that show it, and a task for the player to try."""

    name: str
    title: str
    text: str
    task: str
    acts: list[Act]
    focus: str = "all"


@cache
def lessons() -> dict[str, Lesson]:
    """Load the lessons, by name."""
    text = resources.files(__package__).joinpath("lessons.toml").read_bytes()
    (listed,) = msgspec.toml.decode(text, type=dict[str, list[Lesson]]).values()
    return {lesson.name: lesson for lesson in listed}


def find_lesson(name: str) -> Lesson:
    """Look up a lesson by its name or its number."""
    numbered = {str(number): lesson for number, lesson in enumerate(lessons().values(), start=1)}
    return numbered.get(name) or lessons()[one_of("lesson", name, lessons())]
