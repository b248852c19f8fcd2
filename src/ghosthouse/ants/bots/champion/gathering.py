"""Sending ants to food. One ant may be counted on for several pieces that lie close together."""

from ghosthouse.ants.bots.champion.jobs import GATHER, IDLE, URGENT
from ghosthouse.ants.bots.champion.land import (
    FAR,
    NONE,
    goes_on,
    start_walk_round,
    steps_to,
    walk_on,
)
from ghosthouse.ants.bots.champion.sites import add_offer, employ, new_site
from ghosthouse.ants.bots.champion.workspace import MOST_SITES, Offer, Site, Workspace
from ghosthouse.jit import kernel, long_kernel, widened

_MOST_BIDDING_ANTS = 4
_MOST_BIDDING_FOOD = 12


@long_kernel
def gather(work: Workspace) -> None:
    """Match ants to food, the quickest pair first."""
    _list_food(work)
    for index in range(work.site_count):
        _collect_offers(work, work.sites[index])
    while _claim_quickest(work):
        pass


@kernel
def _list_food(work: Workspace) -> None:
    """List the food that we could reach about as soon as an enemy, nearest first."""
    work.site_count = 0
    for place in range(work.from_ants.tail):
        square = widened(work.from_ants.queue[place])
        steps = steps_to(work.from_ants, square)
        if steps > work.tuning.food_steps or work.site_count == MOST_SITES:
            return
        is_ours = steps <= steps_to(work.from_enemies, square) + work.tuning.food_lag_steps
        if work.land.has_food[square] and is_ours:
            work.site_at[square] = work.site_count
            new_site(work, square, GATHER)


@kernel
def _collect_offers(work: Workspace, site: Site) -> None:
    ants = 0
    start_walk_round(work.land, work.walk, widened(site.square))
    while ants < _MOST_BIDDING_ANTS and goes_on(work.walk, work.tuning.food_steps):
        square = walk_on(work.land, work.walk)
        if work.site_at[square] != NONE and site.offer_count - ants < _MOST_BIDDING_FOOD:
            add_offer(work, site, square, work.site_at[square], True)
        elif work.ant_at[square] != NONE and work.ants[work.ant_at[square]].job == IDLE:
            add_offer(work, site, square, work.ant_at[square], False)
            ants += 1


@kernel
def _claim_quickest(work: Workspace) -> bool:
    """Accept the offer that reaches unclaimed food soonest, if there is one."""
    fewest, best_site, best_offer = FAR, NONE, NONE
    for index in range(work.site_count):
        site = work.sites[index]
        for place in range(0 if site.taken else site.offer_count):
            steps = _arrival_steps(work, site.offers[place])
            if steps < fewest:
                fewest, best_site, best_offer = steps, index, place
    if fewest == FAR:
        return False
    site = work.sites[best_site]
    offer = site.offers[best_offer]
    site.taken, site.arrival_steps = 1, fewest
    if offer.is_food:
        work.sites[offer.bidder].has_sequel = True
    else:
        ways = offer.ways if offer.steps > 1 else 0
        work.ants[offer.bidder].steps_to_food = offer.steps
        employ(work.ants[offer.bidder], GATHER, site.square, ways, URGENT)
    return True


@kernel
def _arrival_steps(work: Workspace, offer: Offer) -> int:
    if not offer.is_food:
        return widened(offer.steps) if work.ants[offer.bidder].job == IDLE else FAR
    before = work.sites[offer.bidder]
    can_go_on = before.taken and not before.has_sequel
    return before.arrival_steps + offer.steps - 1 if can_go_on else FAR
