"""Sites, which are places that want ants, and giving an ant a job."""

from ghosthouse.ants.bots.champion.land import steps_to, ways_back
from ghosthouse.ants.bots.champion.workspace import Ant, Site, Workspace
from ghosthouse.jit import kernel


@kernel
def new_site(work: Workspace, square: int, job: int) -> Site:
    """Add a site. The caller checks that there is room."""
    site = work.sites[work.site_count]
    site.square, site.job, site.has_sequel = square, job, False
    site.taken = site.next_offer = site.offer_count = 0
    work.site_count += 1
    return site


@kernel
def add_offer(work: Workspace, site: Site, square: int, bidder: int, is_food: bool) -> None:
    """Note who `work.walk`, which began at the site, has met on a square."""
    offer = site.offers[site.offer_count]
    offer.bidder, offer.is_food = bidder, is_food
    offer.steps, offer.ways = steps_to(work.walk, square), ways_back(work.land, work.walk, square)
    site.offer_count += 1


@kernel
def employ(ant: Ant, job: int, goal: int, ways: int, usefulness: float) -> None:
    ant.job, ant.goal, ant.ways, ant.usefulness = job, goal, ways, usefulness
