"""Why a ghost turns the way it does, as data and as a sentence."""

from dataclasses import dataclass
from typing import NamedTuple

from ghosthouse.base.geometry import Direction, Tile

NEAREST, TIE_BREAK, NO_REVERSING, NO_UP = "nearest", "tie-break", "no reversing", "no-up tile"
CHANCE, ORDERED, WAY_HOME = "chance", "ordered", "way home"


class Candidate(NamedTuple):
    """An open way out of a junction."""

    direction: Direction
    distance2: int | None
    """The square of the straight line from its first tile to the target, if there is one."""
    barred: str | None
    """`no reversing` or `no-up tile`, if the ghost may not take it."""


@dataclass(frozen=True)
class Decision:
    """A ghost's turn at a junction. `str` gives it as a sentence."""

    ghost: str
    tile: Tile
    facing: Direction
    """The way that the ghost arrives."""
    target: Tile | None
    candidates: tuple[Candidate, ...]
    direction: Direction
    reason: str
    """`nearest`, `tie-break`, `no reversing`, `no-up tile`, `chance`, `ordered` or `way home`."""
    is_made: bool
    """If not, it is a forecast, which holds if Pac-Man carries on as he is."""

    def __str__(self) -> str:
        way, is_straight = self.direction.name.lower(), self.direction == self.facing
        verbs = ("carries on", "will carry on") if is_straight else ("turns", "will turn")
        return f"{self.ghost.title()} {verbs[not self.is_made]} {way}: {self._grounds()}"

    def _grounds(self) -> str:
        if self.target is None or self.reason == ORDERED:
            plain = {CHANCE: "he is blue, so it is chance", WAY_HOME: "it is the way home"}
            return plain.get(self.reason, "those are his orders")
        ranked = sorted(self.candidates, key=lambda candidate: candidate.distance2 or 0)
        (own,) = (each.distance2 for each in ranked if each.direction == self.direction)
        others = [each for each in ranked if each.direction != self.direction]
        if self.reason == NO_UP:
            return f"{own} from his target; up is barred here"
        if self.reason == NO_REVERSING:
            return f"{own} from his target; back is {others[0].distance2}, but he can't reverse"
        rival = next(each for each in others if not each.barred)
        going = f"going {rival.direction.name.lower()}"
        if self.reason == TIE_BREAK:
            return f"{own} from his target, as {going}; ties go up, left, down, right"
        return f"{own} from his target, against {rival.distance2} {going}"
