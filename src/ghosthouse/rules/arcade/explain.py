"""What the arcade's ghosts are doing and why, for `Ghost.explain` and the overlay."""

from ghosthouse.base.geometry import Direction, Pixel, Tile, circle_round
from ghosthouse.maze.steps import includes, is_choice
from ghosthouse.rules.arcade.decisions import legal_ways
from ghosthouse.rules.arcade.house import counted_dots, idle_frames_left, limit_dots
from ghosthouse.rules.arcade.levels import difficulty
from ghosthouse.rules.arcade.maze import ArcadeMaze, cell_at
from ghosthouse.rules.arcade.state import BY_CHANCE, BY_HOME, EYES, HUNTING, WAITING, Ghost, State
from ghosthouse.rules.arcade.targets import inky_target, next_tile, pacman_tile
from ghosthouse.rules.catalogue import ARCADE
from ghosthouse.rules.common import BLINKY, CLYDE, INKY, PINKY
from ghosthouse.rules.common.decision import (
    CHANCE,
    NEAREST,
    NO_REVERSING,
    NO_UP,
    ORDERED,
    TIE_BREAK,
    WAY_HOME,
    Candidate,
    Decision,
)
from ghosthouse.rules.common.personalities import (
    CLYDE_SHY_TILES,
    INKY_LEAD_TILES,
    PINKY_LEAD_TILES,
    TIE_ORDER,
    ahead_of,
    distance2,
    nearest_way,
)


def decision_of(
    ghost: Ghost, name: str, maze: ArcadeMaze, aim: Tile | None = None
) -> Decision | None:
    """Explain the plan that a ghost has made for its next tile, if that is a junction.

    `aim` is a personality's target, which then stands in for the rules'.
    """
    if not (ghost.has_decided and ghost.activity in (HUNTING, EYES)):
        return None
    tile, facing = Tile(ghost.next_col, ghost.next_row), Direction(ghost.facing)
    exits, ways = cell_at(maze, *tile).exits, legal_ways(ghost, maze)
    if exits.bit_count() < 3:
        return None
    is_ordered = is_choice(ways) and not ghost.choices and ghost.activity == HUNTING
    knows_the_way = ghost.steering == BY_HOME and not maze.has_arcade_quirks
    target = (
        None if ghost.steering == BY_CHANCE or knows_the_way else Tile(ghost.aim_col, ghost.aim_row)
    )
    target = aim if aim and target and ghost.activity == HUNTING else target

    def candidate(way: Direction) -> Candidate:
        bar = NO_REVERSING if way == facing.opposite else NO_UP
        distance = distance2(*tile.ahead(way), target) if target else None
        return Candidate(way, distance, None if includes(ways, way) or knows_the_way else bar)

    candidates = tuple(candidate(Direction(way)) for way in TIE_ORDER if includes(exits, way))
    if target and ghost.plan == nearest_way(*tile, ways, target) and (aim or not is_ordered):
        reason = _reason(candidates, ghost.plan)
    else:
        reason = ORDERED if is_ordered or target else WAY_HOME if knows_the_way else CHANCE
    return Decision(name, tile, facing, target, candidates, Direction(ghost.plan), reason, True)


def _reason(candidates: tuple[Candidate, ...], way: int) -> str:
    """Name why a way won. If a barred way would have won, or left no choice, that is why."""
    best = min(candidates, key=lambda candidate: candidate.distance2 or 0)
    (chosen,) = (candidate for candidate in candidates if candidate.direction == way)
    rivals = [each for each in candidates if each is not chosen and not each.barred]
    if any(rival.distance2 == chosen.distance2 for rival in rivals):
        return TIE_BREAK
    if best.barred and best.distance2 != chosen.distance2:
        return best.barred
    return NEAREST if rivals else NO_UP


def ghost_status(state: State, maze: ArcadeMaze, index: int, target: Tile | None) -> str:
    """Say where a ghost aims, or how near it is to being released."""
    ghost = state.ghosts[index]
    if ghost.activity != WAITING:
        aim = f"aims at {target.col},{target.row}" if target else "no target"
        return aim + ", to reverse" * ghost.must_reverse
    idle = f"{idle_frames_left(state, difficulty(state)) / ARCADE.frames_per_second:.1f} s"
    counter = "shared dots" if state.uses_global_counter else "dots"
    dots = f"{counter} {counted_dots(state, ghost)}/{limit_dots(state, maze, index)}"
    return (
        f"next in {idle}" if state.is_endless else f"{dots} or {idle} idle"
    ) + ", to reverse" * ghost.must_reverse


def target_lines(state: State, maze: ArcadeMaze, index: int) -> list[list[Pixel]]:
    """Draw how a target comes about. Where Pac-Man faces up, the overflow is a second leg."""
    pacman, facing = Tile(*pacman_tile(state)), state.pacman.facing
    if index == CLYDE:
        return [circle_round(pacman, CLYDE_SHY_TILES)]
    lead = {PINKY: PINKY_LEAD_TILES, INKY: INKY_LEAD_TILES}.get(index, 0)
    straight, pivot = (
        ahead_of(pacman, facing, lead, bug) for bug in (False, state.has_overflow_bug)
    )
    lines = [[pacman, straight, pivot]]
    if index == INKY:
        lines.append([next_tile(state.ghosts[BLINKY]), pivot, inky_target(state, maze)])
    return [[Tile(*map(int, tile)).centre for tile in line] for line in lines]
