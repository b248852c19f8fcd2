"""Why a ghost turns the way it does, as data and as a sentence."""

from dataclasses import dataclass
from typing import NamedTuple

from ghosthouse.base.geometry import Direction, Tile
from ghosthouse.maze.steps import includes, is_choice
from ghosthouse.rules.arcade.decisions import legal_ways
from ghosthouse.rules.arcade.maze import ArcadeMaze, cell_at
from ghosthouse.rules.arcade.state import BY_CHANCE, BY_HOME, EYES, HUNTING, Ghost
from ghosthouse.rules.common.personalities import TIE_ORDER, distance2, nearest_way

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


def decision_of(
    ghost: Ghost, name: str, layout: ArcadeMaze, aim: Tile | None = None
) -> Decision | None:
    """The decision that a ghost has made for its next tile, if that is a junction.

    `aim` is a personality's target, which then stands in for the rules'.
    """
    if not (ghost.has_decided and ghost.activity in (HUNTING, EYES)):
        return None
    tile, facing = Tile(ghost.next_col, ghost.next_row), Direction(ghost.facing)
    exits, ways = cell_at(layout, *tile).exits, legal_ways(ghost, layout)
    if exits.bit_count() < 3:
        return None
    is_ordered = is_choice(ways) and not ghost.choices and ghost.activity == HUNTING
    knows_the_way = ghost.steering == BY_HOME and not layout.has_arcade_quirks
    target = (
        None if ghost.steering == BY_CHANCE or knows_the_way else Tile(ghost.aim_col, ghost.aim_row)
    )
    target = aim if aim and target and ghost.activity == HUNTING else target
    candidates = tuple(
        Candidate(
            way,
            distance2(*tile.ahead(way), target) if target else None,
            None
            if includes(ways, way) or knows_the_way
            else NO_REVERSING
            if way == facing.opposite
            else NO_UP,
        )
        for way in map(Direction, TIE_ORDER)
        if includes(exits, way)
    )
    if target and ghost.plan == nearest_way(*tile, ways, target) and (aim or not is_ordered):
        reason = _reason(candidates, ghost.plan)
    else:
        reason = ORDERED if is_ordered or target else WAY_HOME if knows_the_way else CHANCE
    return Decision(name, tile, facing, target, candidates, Direction(ghost.plan), reason, True)


def _reason(candidates: tuple[Candidate, ...], way: int) -> str:
    """If a barred way would have won, or left no choice, the bar is the reason."""
    best = min(candidates, key=lambda candidate: candidate.distance2 or 0)
    (chosen,) = (candidate for candidate in candidates if candidate.direction == way)
    rivals = [each for each in candidates if each is not chosen and not each.barred]
    if any(rival.distance2 == chosen.distance2 for rival in rivals):
        return TIE_BREAK
    if best.barred and best.distance2 != chosen.distance2:
        return best.barred
    return NEAREST if rivals else NO_UP
