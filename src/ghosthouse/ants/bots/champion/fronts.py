"""Sharing the free ants among the fronts, the unexplored land and the siege of a hill."""

from ghosthouse.ants.bots.champion.jobs import FOLLOW, FRONT, SIEGE, URGENT
from ghosthouse.ants.bots.champion.land import (
    FAR,
    NONE,
    faded,
    goes_on,
    nearness,
    reach,
    start_walk,
    start_walk_at,
    start_walk_round,
    steps_to,
    walk_on,
    ways_back,
)
from ghosthouse.ants.bots.champion.sites import add_offer, employ, new_site
from ghosthouse.ants.bots.champion.workspace import MOST_OFFERS, Ant, Site, Workspace
from ghosthouse.jit import kernel, long_kernel, widened

_MOST_FRONTS, _MOST_FRONTIERS = 40, 8
_FRONT_STEPS = 7
"""Enemies belong to one front if they are within so many steps of the first of them."""
_MOST_CALL_STEPS = 90
_NEAR_STEPS = 20
_OFFERS_PER_PLACE, _SPARE_OFFERS = 4, 8
_LEAST_FOLLOWERS = 0.5
_STRAY_ENEMY_SHARE = 0.1


@long_kernel
def deploy(work: Workspace) -> None:
    """Give each ant that has no urgent job the one at which it is most useful."""
    work.site_count = 0
    for index in range(work.enemy_count):
        work.enemies[index].has_front = False
    for place in range(work.from_ants.tail):
        square = widened(work.from_ants.queue[place])
        if work.site_count == _MOST_FRONTS or steps_to(work.from_ants, square) > _NEAR_STEPS:
            break
        if work.enemy_at[square] != NONE and not work.enemies[work.enemy_at[square]].has_front:
            _add_front(work, square)
    most_sites = work.site_count + _MOST_FRONTIERS
    for index in range(work.ant_count):
        ant = work.ants[index]
        wants_follower = ant.wild_squares / work.tuning.frontier_squares >= _LEAST_FOLLOWERS
        if wants_follower and work.site_count < most_sites:
            _add_frontier(work, ant)
    for index in range(work.ant_count):
        _consider_siege(work, work.ants[index])
    while _accept_best_offer(work):
        pass
    besiegers = 0
    for index in range(work.ant_count):
        besiegers += work.ants[index].job == SIEGE
    work.reserve = max(0, besiegers - work.enemy_count)


@long_kernel
def _add_front(work: Workspace, first: int) -> None:
    """Make a site of the enemies near one. It wants an ant for each, and some more."""
    tuning, walk, members = work.tuning, work.walk, 0
    start_walk_at(walk, first)
    while goes_on(walk, _FRONT_STEPS):
        index = work.enemy_at[walk_on(work.land, walk)]
        if index != NONE and not work.enemies[index].has_front:
            work.enemies[index].has_front = True
            work.listed[members] = work.enemies[index].square
            members += 1
    start_walk(walk)
    for member in range(members):
        reach(walk, widened(work.listed[member]), widened(0))
    site = new_site(work, first, FRONT)
    site.wanted = members * tuning.front_ratio + tuning.front_extra_ants
    near_home = nearness(work.from_home, first, tuning.home_front_steps)
    site.worth = tuning.front_worth + tuning.home_front_worth * near_home
    _collect_offers(work, site)


@kernel
def _add_frontier(work: Workspace, pioneer: Ant) -> None:
    """Make a site of a scout that has more unexplored land ahead than it can cover."""
    site = new_site(work, pioneer.square, FOLLOW)
    site.worth = work.tuning.frontier_worth
    site.wanted = pioneer.wild_squares / work.tuning.frontier_squares
    start_walk_round(work.land, work.walk, widened(pioneer.square))
    _collect_offers(work, site)


@long_kernel
def _collect_offers(work: Workspace, site: Site) -> None:
    """Go on with the walk from a site, and list the nearest ants that it could tempt."""
    most = min(MOST_OFFERS, _OFFERS_PER_PLACE * site.wanted + _SPARE_OFFERS)
    while site.offer_count < most and goes_on(work.walk, _MOST_CALL_STEPS):
        square = walk_on(work.land, work.walk)
        index = work.ant_at[square]
        usefulness = faded(site.worth, steps_to(work.walk, square), work.tuning.patience_steps)
        if index != NONE and work.ants[index].usefulness < usefulness:
            add_offer(work, site, square, index, False)


@kernel
def _consider_siege(work: Workspace, ant: Ant) -> None:
    """The nearest enemy hill has use for any number of ants. Failing one, so has any enemy."""
    has_target = steps_to(work.from_targets, ant.square) < FAR
    walk = work.from_targets if has_target else work.from_enemies
    steps = steps_to(walk, ant.square)
    usefulness = faded(work.tuning.siege_worth, steps, work.tuning.siege_patience_steps)
    if not has_target:
        usefulness *= _STRAY_ENEMY_SHARE
    if steps < FAR and usefulness > ant.usefulness:
        employ(ant, SIEGE, NONE, ways_back(work.land, walk, ant.square), usefulness)


@kernel
def _accept_best_offer(work: Workspace) -> bool:
    """Send one ant to the site where it adds most. A site that has its fill pays less and less."""
    most, best = 0.0, NONE
    for index in range(work.site_count):
        site = work.sites[index]
        need = min(1.0, site.wanted / (site.taken + 1))
        while site.next_offer < site.offer_count:
            offer = site.offers[site.next_offer]
            usefulness = faded(site.worth * need * need, offer.steps, work.tuning.patience_steps)
            if usefulness > work.ants[offer.bidder].usefulness:
                if usefulness > most:
                    most, best = usefulness, index
                break
            site.next_offer += 1
    if best == NONE:
        return False
    site = work.sites[best]
    offer = site.offers[site.next_offer]
    employ(work.ants[offer.bidder], site.job, site.square, offer.ways, URGENT)
    site.taken += 1
    return True
