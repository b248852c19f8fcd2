"""The one search that both scouts round a point of interest and spreads its pull."""

from ghosthouse.ants.bots.memetix.mind import ENEMY_ANT, OWN_ANT, Mind, is_land, start_walk, visit
from ghosthouse.ants.rules.squares import SQUARES, WAYS, neighbour
from ghosthouse.jit import kernel, long_kernel, unsigned

FAR = 2**30
_RING = 2 * SQUARES - 1


@long_kernel
def search(mind: Mind, source: int, wanted_ants: int, most_enemies: int) -> None:
    """Walk outwards over known land until so many own ants, or more enemies, have been met.

    That alone is scouting, and fills in `mind.report`. `spread` then scores the trail.
    """
    report = mind.report
    report.own_ants = report.enemies = report.squares = 0
    report.own_steps = report.enemy_steps = FAR
    start_walk(mind)
    visit(mind, source)
    mind.queue[0] = mind.trail[0] = source
    head, tail, met, reached, steps = 0, 1, 0, 1, 0
    while head < tail:
        nearer = met
        while met < reached:
            _meet(mind, met, nearer, steps)
            met += 1
        if report.own_ants >= wanted_ants or report.enemies > most_enemies:
            return
        head, tail, reached = _advance(mind, head, tail, reached)
        steps += 1


@kernel
def _meet(mind: Mind, index: int, nearer: int, steps: int) -> None:
    square, report = unsigned(mind.trail[unsigned(index)]), mind.report
    mind.trail_steps[unsigned(index)], mind.delay[square] = steps, 0
    if mind.content[square] == OWN_ANT:
        report.own_ants += 1
        report.own_steps = min(report.own_steps, steps)
        report.squares = nearer
        mind.delay[square] = mind.stood[square] if mind.pulls.mud else 0
    elif mind.content[square] == ENEMY_ANT:
        report.enemies += 1
        report.enemy_steps = min(report.enemy_steps, steps)


@kernel
def _advance(mind: Mind, head: int, tail: int, reached: int) -> tuple[int, int, int]:
    """Take one step from every square in the queue. One with mud goes to the back instead."""
    end = tail
    for place in range(head, end):
        square = mind.queue[unsigned(place & _RING)]
        if mind.delay[unsigned(square)] > 0:
            mind.delay[unsigned(square)] -= 1
            mind.queue[unsigned(tail & _RING)] = square
            tail += 1
            continue
        for way in range(WAYS):
            beyond = neighbour(mind.torus, square, way)
            if is_land(mind, beyond) and visit(mind, beyond):
                mind.queue[unsigned(tail & _RING)] = mind.trail[unsigned(reached)] = beyond
                tail, reached = tail + 1, reached + 1
    return end, tail, reached


@kernel
def spread(mind: Mind, weight: float) -> None:
    """Score the trail, but stop short of the last ant, so that it has a higher neighbour."""
    for index in range(mind.report.squares):
        pull = pull_at(mind, weight, mind.trail_steps[unsigned(index)])
        mind.gravity[unsigned(mind.trail[unsigned(index)])] += pull


@kernel
def pull_at(mind: Mind, weight: float, steps: int) -> float:
    distance = float(steps + mind.pulls.falloff_steps)
    return weight / (distance * distance)
