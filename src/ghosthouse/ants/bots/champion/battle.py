"""Judging our moves against many futures at once. Each future is one bit of a word.

A **post** is a square that an enemy is on in some future. A **stand** is a square that one of our
ants could take, with a post in range. `hold` and `leave` keep the battle's `worth` up to date.
All opponents count as one side, as if they never fought each other.
"""

from ctypes import c_int16, c_int64
from typing import Annotated

from ghosthouse.ants.bots.champion.land import NONE, Land, in_range
from ghosthouse.ants.rules.squares import Ints
from ghosthouse.jit import Array, Int, Long, Record, bit_count, kernel, long_kernel, unsigned

FUTURES = 60
EVERY_FUTURE = (1 << FUTURES) - 1
MOST_PLACES = 4096
MOST_IN_RANGE = 21
"""As many as fit the contest's attack range. With a longer range, any more are overlooked."""

InRange = Annotated[Array[int], c_int16 * MOST_IN_RANGE]


class Post(Record):
    square: Int
    futures: Long
    """Those in which an enemy is here."""
    worth: Int
    """Of killing it."""
    won: Int
    """Its worth for each future in which it dies."""
    attacker_count: Int
    attackers: InRange
    """The stands in range that are held."""


class Stand(Record):
    square: Int
    worth: Int
    """Of the ant that holds it."""
    lost: Int
    recount: Long
    """The last recount that included it, so that none includes it twice."""
    post_count: Int
    posts: InRange
    with_foes: Annotated[Array[int], c_int64 * (MOST_IN_RANGE + 2)]
    """For each number, the futures in which at least so many enemies are in range."""


class Battle(Record):
    worth: Long
    """What we kill less what we lose, summed over the futures."""
    recount: Long
    effort: Long
    """The pairs of foes that have been looked at in this turn, which is most of a search's work."""
    post_count: Int
    stand_count: Int
    post_at: Ints
    stand_at: Ints
    posts: Annotated[Array[Post], Post.ctype * MOST_PLACES]
    stands: Annotated[Array[Stand], Stand.ctype * MOST_PLACES]


@kernel
def futures_at(battle: Battle, square: int) -> int:
    """The futures in which an enemy is on a square."""
    index = battle.post_at[unsigned(square)]
    return 0 if index == NONE else battle.posts[unsigned(index)].futures


@kernel
def add_post(battle: Battle, square: int, worth: int) -> None:
    if battle.post_at[square] == NONE and battle.post_count < MOST_PLACES:
        post = battle.posts[battle.post_count]
        post.square, post.worth = square, worth
        post.futures = post.won = post.attacker_count = 0
        battle.post_at[square] = battle.post_count
        battle.post_count += 1


@kernel
def foresee(battle: Battle, square: int, future: int) -> None:
    """Put an enemy on a post in one future."""
    if battle.post_at[square] != NONE:
        battle.posts[battle.post_at[square]].futures |= 1 << future


@long_kernel
def add_stand(battle: Battle, land: Land, square: int, worth: int) -> None:
    """Make a square a stand, if it is in range of a post. All futures must have been drawn."""
    if battle.stand_at[square] != NONE or battle.stand_count == MOST_PLACES:
        return
    stand = battle.stands[battle.stand_count]
    stand.square, stand.worth = square, worth
    stand.lost = stand.post_count = 0
    for foes in range(MOST_IN_RANGE + 2):
        stand.with_foes[foes] = EVERY_FUTURE if foes == 0 else 0
    for index in range(land.attack.size):
        post = in_range(land, square, index)
        futures = futures_at(battle, post)
        if futures and stand.post_count < MOST_IN_RANGE:
            stand.posts[stand.post_count] = battle.post_at[post]
            stand.post_count += 1
            for foes in range(stand.post_count, 0, -1):
                stand.with_foes[foes] |= stand.with_foes[foes - 1] & futures
    if stand.post_count:
        battle.stand_at[square] = battle.stand_count
        battle.stand_count += 1


@long_kernel
def hold(battle: Battle, index: int) -> None:
    """Put an ant on a stand."""
    stand = battle.stands[unsigned(index)]
    for place in range(stand.post_count):
        post = battle.posts[unsigned(stand.posts[place])]
        if post.attacker_count < MOST_IN_RANGE:
            post.attackers[unsigned(post.attacker_count)] = index
            post.attacker_count += 1
    _recount_near(battle, stand)


@long_kernel
def leave(battle: Battle, index: int) -> None:
    """Take the ant off a stand."""
    stand = battle.stands[unsigned(index)]
    for place in range(stand.post_count):
        post = battle.posts[unsigned(stand.posts[place])]
        for slot in range(post.attacker_count):
            if post.attackers[slot] == index:
                post.attacker_count -= 1
                post.attackers[slot] = post.attackers[unsigned(post.attacker_count)]
                break
    battle.worth += stand.lost
    stand.lost = 0
    _recount_near(battle, stand)


@kernel
def _kills(battle: Battle, post: Post) -> int:
    """The futures in which a post's enemy dies: it meets an ant with no more foes than its own."""
    futures = 0
    battle.effort += 1 + post.attacker_count
    for slot in range(post.attacker_count):
        attacker = battle.stands[unsigned(post.attackers[slot])]
        futures |= ~attacker.with_foes[unsigned(post.attacker_count + 1)]
    return futures & post.futures


@kernel
def _deaths(battle: Battle, stand: Stand) -> int:
    """The futures in which the ant on a stand dies, by the same rule."""
    futures = 0
    battle.effort += stand.post_count
    for place in range(stand.post_count):
        post = battle.posts[unsigned(stand.posts[place])]
        futures |= post.futures & stand.with_foes[unsigned(post.attacker_count)]
    return futures


@kernel
def _recount_near(battle: Battle, changed: Stand) -> None:
    """Count again the posts in range of a stand, and the ants in range of those."""
    battle.recount += 1
    for place in range(changed.post_count):
        post = battle.posts[unsigned(changed.posts[place])]
        won = post.worth * bit_count(_kills(battle, post))
        battle.worth += won - post.won
        post.won = won
        for slot in range(post.attacker_count):
            stand = battle.stands[unsigned(post.attackers[slot])]
            if stand.recount != battle.recount:
                stand.recount = battle.recount
                lost = stand.worth * bit_count(_deaths(battle, stand))
                battle.worth -= lost - stand.lost
                stand.lost = lost
