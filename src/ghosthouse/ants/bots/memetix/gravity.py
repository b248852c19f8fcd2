"""Gravity: how strongly hills, food, enemies and unseen land attract ants to each square."""

from ghosthouse.ants.bots.memetix.workspace import (
    ENEMY_ANT,
    ENEMY_HILL,
    FOOD,
    OWN_ANT,
    OWN_HILL,
    UNSEEN,
    Workspace,
    is_land,
    start_walk,
    visit,
)
from ghosthouse.ants.rules.squares import SQUARES, WAYS, neighbour, square_at
from ghosthouse.jit import kernel, long_kernel, unsigned, widened

FAR = 2**30
_RING = 2 * SQUARES - 1


@kernel
def add_gravity(work: Workspace, is_everywhere: bool) -> None:
    """Add up every pull. Unless `is_everywhere`, it is complete only within one move of an ant."""
    for row in range(work.torus.rows):
        for col in range(work.torus.cols):
            square = square_at(row, col)
            if is_land(work, square):
                _pull_from(work, square, is_everywhere)
    if not is_everywhere:
        _pull_from_out_of_sight(work)


@kernel
def _pull_from(work: Workspace, square: int, is_everywhere: bool) -> None:
    pulls, met = work.pulls, work.found
    if work.hill[square] == ENEMY_HILL:
        search(work, square, widened(pulls.enemy_hill_ants), widened(FAR))
        spread(work, pulls.enemy_hill)
    elif work.hill[square] == OWN_HILL:
        is_alarmed = _is_enemy_near_hill(work, square)
        search(work, square, widened(pulls.own_hill_ants), widened(FAR))
        if is_alarmed or met.enemies > met.own_ants:
            spread(work, pulls.own_hill)
    if work.content[square] == FOOD:
        search(work, square, widened(pulls.food_ants), widened(FAR))
        if met.own_steps <= met.enemy_steps:
            spread(work, pulls.food)
    elif work.content[square] == ENEMY_ANT:
        search(work, square, widened(pulls.enemy_ant_ants), widened(pulls.enemy_ant_ants))
        if met.own_ants > met.enemies:
            spread(work, pulls.enemy_ant)
    if is_everywhere and _exploration_weight(work, square) > 0:
        search(work, square, widened(1), widened(FAR))
        spread(work, _exploration_weight(work, square))


@kernel
def _is_enemy_near_hill(work: Workspace, hill: int) -> bool:
    """Whether an enemy is within `alarm_steps` of a hill, however many defenders are nearer."""
    search(work, hill, widened(FAR), widened(0))
    return work.found.enemy_steps <= work.pulls.alarm_steps


@long_kernel
def _exploration_weight(work: Workspace, square: int) -> float:
    """The pull of a square for bordering on unseen land, and for not having been seen lately."""
    weight = 0.0
    for way in range(WAYS):
        if work.content[unsigned(neighbour(work.torus, square, way))] == UNSEEN:
            weight = work.pulls.unexplored
    if work.turn - work.last_seen[square] >= work.pulls.expiry_turns:
        weight += work.pulls.expired
    return weight


@kernel
def _pull_from_out_of_sight(work: Workspace) -> None:
    """Add the pull of unexplored and expired land to the squares beside our ants.

    This gives the same as one `search` from each such source, of which there are thousands. A
    search scores only squares nearer than the nearest ant, so it scores a square beside an ant
    exactly when that square is on a shortest path from the ants to the source.
    """
    reached = _walk_from_ants(work)
    for index in range(work.ant_count, reached):
        square = widened(work.trail[index])
        if work.ant_steps[square] > 1:
            break
        work.gravity[square] += _pull_beyond(work, square)


@kernel
def _walk_from_ants(work: Workspace) -> int:
    start_walk(work)
    for index in range(work.ant_count):
        ant = work.trail[index] = work.ants[index]
        visit(work, widened(ant))
        work.ant_steps[ant] = 0
    head, tail = 0, widened(work.ant_count)
    while head < tail:
        square = work.trail[unsigned(head)]
        head, steps = head + 1, work.ant_steps[unsigned(square)]
        weight = _exploration_weight(work, widened(square))
        work.remote_pull[square] = pull_at(work, weight, max(steps - 1, 0))
        for way in range(WAYS):
            beyond = neighbour(work.torus, square, way)
            if is_land(work, beyond) and visit(work, beyond):
                work.trail[unsigned(tail)], work.ant_steps[unsigned(beyond)] = beyond, steps + 1
                tail += 1
    return tail


@kernel
def _pull_beyond(work: Workspace, start: int) -> float:
    """The total pull of the squares that are reached from `start` by moving away from the ants."""
    start_walk(work)
    work.queue[0] = start
    head, tail, total = 0, 1, 0.0
    while head < tail:
        square = work.queue[unsigned(head)]
        head, further = head + 1, work.ant_steps[unsigned(square)] + 1
        total += work.remote_pull[unsigned(square)]
        for way in range(WAYS):
            beyond = neighbour(work.torus, square, way)
            is_further = is_land(work, beyond) and work.ant_steps[unsigned(beyond)] == further
            if is_further and visit(work, beyond):
                work.queue[unsigned(tail)] = beyond
                tail += 1
    return total


@long_kernel
def search(work: Workspace, source: int, wanted_ants: int, most_enemies: int) -> None:
    """Search outwards over known land until `wanted_ants` of ours, or too many enemies, are met.

    It fills in `work.found` and `work.trail`. Call `spread` next to add gravity along the trail.
    """
    found = work.found
    found.own_ants = found.enemies = found.squares = 0
    found.own_steps = found.enemy_steps = FAR
    start_walk(work)
    visit(work, source)
    work.queue[0] = work.trail[0] = source
    head, tail, met, reached, steps = 0, 1, 0, 1, 0
    while head < tail:
        nearer = met
        while met < reached:
            _meet(work, met, nearer, steps)
            met += 1
        if found.own_ants >= wanted_ants or found.enemies > most_enemies:
            return
        head, tail, reached = _advance(work, head, tail, reached)
        steps += 1


@kernel
def _meet(work: Workspace, index: int, nearer: int, steps: int) -> None:
    square, found = unsigned(work.trail[unsigned(index)]), work.found
    work.trail_steps[unsigned(index)], work.delay[square] = steps, 0
    if work.content[square] == OWN_ANT:
        found.own_ants += 1
        found.own_steps = min(found.own_steps, steps)
        found.squares = nearer
        work.delay[square] = work.stood[square] if work.pulls.mud else 0
    elif work.content[square] == ENEMY_ANT:
        found.enemies += 1
        found.enemy_steps = min(found.enemy_steps, steps)


@kernel
def _advance(work: Workspace, head: int, tail: int, reached: int) -> tuple[int, int, int]:
    """Advance the search by one step. A square with mud (an idle ant) waits in the queue."""
    end = tail
    for place in range(head, end):
        square = work.queue[unsigned(place & _RING)]
        if work.delay[unsigned(square)] > 0:
            work.delay[unsigned(square)] -= 1
            work.queue[unsigned(tail & _RING)] = square
            tail += 1
            continue
        for way in range(WAYS):
            beyond = neighbour(work.torus, square, way)
            if is_land(work, beyond) and visit(work, beyond):
                work.queue[unsigned(tail & _RING)] = work.trail[unsigned(reached)] = beyond
                tail, reached = tail + 1, reached + 1
    return end, tail, reached


@kernel
def spread(work: Workspace, weight: float) -> None:
    """Add gravity along the last search's trail, short of the last ant so that it moves uphill."""
    for index in range(work.found.squares):
        pull = pull_at(work, weight, work.trail_steps[unsigned(index)])
        work.gravity[unsigned(work.trail[unsigned(index)])] += pull


@kernel
def pull_at(work: Workspace, weight: float, steps: int) -> float:
    distance = float(steps + work.pulls.falloff_steps)
    return weight / (distance * distance)
