"""The six attractors. Their pulls add up on each square."""

from ghosthouse.ants.bots.memetix.mind import (
    ENEMY_ANT,
    ENEMY_HILL,
    FOOD,
    OWN_ANT,
    OWN_HILL,
    UNSEEN,
    Mind,
    is_land,
    start_walk,
    visit,
)
from ghosthouse.ants.rules.squares import SQUARES, WAYS, neighbour, square_at
from ghosthouse.jit import kernel, long_kernel, unsigned, widened

FAR = 2**30
_RING = 2 * SQUARES - 1


@kernel
def add_gravity(mind: Mind, is_everywhere: bool) -> None:
    """Unless it is wanted everywhere, it is complete only where an ant can be after one move."""
    for row in range(mind.torus.rows):
        for col in range(mind.torus.cols):
            square = square_at(row, col)
            if is_land(mind, square):
                _pull_from(mind, square, is_everywhere)
    if not is_everywhere:
        _pull_from_out_of_sight(mind)


@kernel
def _pull_from(mind: Mind, square: int, is_everywhere: bool) -> None:
    pulls, met = mind.pulls, mind.report
    if mind.hill[square] == ENEMY_HILL:
        search(mind, square, widened(pulls.enemy_hill_ants), widened(FAR))
        spread(mind, pulls.enemy_hill)
    elif mind.hill[square] == OWN_HILL:
        is_alarmed = _is_enemy_at_the_gate(mind, square)
        search(mind, square, widened(pulls.own_hill_ants), widened(FAR))
        if is_alarmed or met.enemies > met.own_ants:
            spread(mind, pulls.own_hill)
    if mind.content[square] == FOOD:
        search(mind, square, widened(pulls.food_ants), widened(FAR))
        if met.own_steps <= met.enemy_steps:
            spread(mind, pulls.food)
    elif mind.content[square] == ENEMY_ANT:
        search(mind, square, widened(pulls.enemy_ant_ants), widened(pulls.enemy_ant_ants))
        if met.own_ants > met.enemies:
            spread(mind, pulls.enemy_ant)
    if is_everywhere and _curiosity(mind, square) > 0:
        search(mind, square, widened(1), widened(FAR))
        spread(mind, _curiosity(mind, square))


@kernel
def _is_enemy_at_the_gate(mind: Mind, hill: int) -> bool:
    """The defenders may be nearer still, so this looks past them, for the first enemy."""
    search(mind, hill, widened(FAR), widened(0))
    return mind.report.enemy_steps <= mind.pulls.alarm_steps


@long_kernel
def _curiosity(mind: Mind, square: int) -> float:
    """The weight of land for being on the edge of the known, and for having expired."""
    weight = 0.0
    for way in range(WAYS):
        if mind.content[unsigned(neighbour(mind.torus, square, way))] == UNSEEN:
            weight = mind.pulls.unexplored
    if mind.turn - mind.last_seen[square] >= mind.pulls.expiry_turns:
        weight += mind.pulls.expired
    return weight


@kernel
def _pull_from_out_of_sight(mind: Mind) -> None:
    """Give the squares beside ants what thousands of searches for one ant each would give them.

    Such a search scores only squares that are nearer than the nearest ant. So it scores a square
    beside an ant just if that square is on a shortest way from the ants to the source.
    """
    reached = _walk_from_ants(mind)
    for index in range(mind.ant_count, reached):
        square = widened(mind.trail[index])
        if mind.ant_steps[square] > 1:
            break
        mind.gravity[square] += _pull_beyond(mind, square)


@kernel
def _walk_from_ants(mind: Mind) -> int:
    start_walk(mind)
    for index in range(mind.ant_count):
        ant = mind.trail[index] = mind.ants[index]
        visit(mind, widened(ant))
        mind.ant_steps[ant] = 0
    head, tail = 0, widened(mind.ant_count)
    while head < tail:
        square = mind.trail[unsigned(head)]
        head, steps = head + 1, mind.ant_steps[unsigned(square)]
        mind.remote_pull[square] = pull_at(
            mind, _curiosity(mind, widened(square)), max(steps - 1, 0)
        )
        for way in range(WAYS):
            beyond = neighbour(mind.torus, square, way)
            if is_land(mind, beyond) and visit(mind, beyond):
                mind.trail[unsigned(tail)], mind.ant_steps[unsigned(beyond)] = beyond, steps + 1
                tail += 1
    return tail


@kernel
def _pull_beyond(mind: Mind, start: int) -> float:
    """The sum over all that can be reached from here by steps that lead away from the ants."""
    start_walk(mind)
    mind.queue[0] = start
    head, tail, total = 0, 1, 0.0
    while head < tail:
        square = mind.queue[unsigned(head)]
        head, further = head + 1, mind.ant_steps[unsigned(square)] + 1
        total += mind.remote_pull[unsigned(square)]
        for way in range(WAYS):
            beyond = neighbour(mind.torus, square, way)
            is_further = is_land(mind, beyond) and mind.ant_steps[unsigned(beyond)] == further
            if is_further and visit(mind, beyond):
                mind.queue[unsigned(tail)] = beyond
                tail += 1
    return total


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
