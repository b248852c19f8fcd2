"""Learning how each opponent moves in a fight, and drawing futures from that.

A move's odds are the product of one number for each of its traits. After each turn the numbers of
the move that was made go up, and those of the moves that were expected go down.
"""

from math import prod, sqrt

import numpy as np
from numpy.typing import NDArray

from ghosthouse.ants.bots.champion.battle import FUTURES, foresee, futures_at
from ghosthouse.ants.bots.champion.land import NONE, OPTIONS
from ghosthouse.ants.bots.champion.traits import COMPANY, DANGER, HEADING, INERTIA, VALUES, approach
from ghosthouse.ants.bots.champion.workspace import (
    LEADERS,
    MOST_TRAIT_VALUES,
    TRAITS,
    Enemy,
    Habit,
    Option,
    Workspace,
)
from ghosthouse.ants.rules.squares import STAY
from ghosthouse.jit import kernel, long_kernel
from ghosthouse.jit.rng import WORD_MASK, roll_word

_MOST_ODDS = 1000.0
_FIRST_SURPRISE, _MOST_SURPRISE = 3.0, 500.0
"""There is a most so that it never stops learning, as an opponent may change its ways."""
_CHARGING_ODDS = (1.0, 30.0, 1000.0)
"""Of a move away from us, of one that keeps the distance, and of one towards us."""


def first_odds() -> NDArray[np.float64]:
    """What we expect of a stranger. These are rounded from what was learnt of five bots."""
    by_danger = np.array([1, 0.025, 0.05, 0.25, 1.5, 2])
    by_heading = np.array([(1, 0.8), (0.7, 0.55), (0.8, 0.8), (1.4, 1.3)])
    by_turns_still, by_turning = (0.55, 0.8, 1.15, 1.25, 1.25, 1.6), (1.45, 0.85, 0.9, 0.85, 0.6)
    timid_leaders, no_leaders, bold_leaders = (2, 0.35), (1, 0.75), (0.45, 1.4)
    expected = {
        DANGER: by_danger[..., None],  # In any crowd.
        HEADING: by_heading[..., None],
        INERTIA: np.array([*by_turns_still, *by_turning]),
        COMPANY: np.array([*[timid_leaders] * LEADERS, no_leaders, *[bold_leaders] * LEADERS]),
    }
    odds = np.ones((TRAITS, MOST_TRAIT_VALUES))
    for trait, shape in VALUES.items():
        odds[trait, : prod(shape)] = np.broadcast_to(expected.get(trait, 1), shape).ravel()
    return odds.ravel()


@long_kernel
def learn(work: Workspace) -> None:
    """Learn from the moves that the enemies in contact have just been seen to make."""
    for index in range(work.enemy_count):
        enemy = work.enemies[index]
        if enemy.is_in_contact and enemy.way != NONE and enemy.options[enemy.way].square != NONE:
            _learn_from(work, enemy, index)


@kernel
def _learn_from(work: Workspace, enemy: Enemy, index: int) -> None:
    _weigh_options(work, enemy)
    for way in range(OPTIONS):
        option = enemy.options[way]
        if option.square != NONE and NONE < work.enemy_at[option.square] < index:
            option.odds = 0  # As in a future, where an earlier enemy has taken the square.
    total = _total_odds(enemy)
    for way in range(OPTIONS):
        option = enemy.options[way]
        if option.odds > 0:
            _correct(work, enemy, option, (way == enemy.way) - option.odds / total)


@kernel
def _correct(work: Workspace, enemy: Enemy, option: Option, error: float) -> None:
    for trait in range(TRAITS):
        habit = _habit(work, enemy, option, trait)
        habit.surprise = min(habit.surprise + error * error, _MOST_SURPRISE)
        factor = 1 + abs(error) * work.tuning.learning_rate / sqrt(_FIRST_SURPRISE + habit.surprise)
        odds = habit.odds * factor if error > 0 else habit.odds / factor
        habit.odds = max(1 / _MOST_ODDS, min(odds, _MOST_ODDS))


@kernel
def _habit(work: Workspace, enemy: Enemy, option: Option, trait: int) -> Habit:
    return work.habits[enemy.owner].of[trait * MOST_TRAIT_VALUES + option.traits[trait]]


@long_kernel
def _weigh_options(work: Workspace, enemy: Enemy) -> None:
    """Set the odds of an enemy's options, given the moves of its leaders."""
    daring = LEADERS  # So that it is never negative.
    for place in range(enemy.leader_count):
        leader = work.enemies[enemy.leaders[place]]
        if leader.way != NONE:
            daring += 1 if leader.options[leader.way].is_exposed else -1
    for way in range(OPTIONS):
        option = enemy.options[way]
        option.odds = 0.0
        if option.square != NONE:
            option.traits[COMPANY] = daring * 2 + option.is_exposed
            option.odds = 1.0
            for trait in range(TRAITS):
                option.odds *= _habit(work, enemy, option, trait).odds


@kernel
def _total_odds(enemy: Enemy) -> float:
    total = 0.0
    for way in range(OPTIONS):
        total += enemy.options[way].odds
    return total


@long_kernel
def draw_futures(work: Workspace) -> None:
    """Draw a move for each enemy in contact, in each future. In a few of them all charge."""
    for future in range(FUTURES):
        for index in range(work.enemy_count):
            enemy = work.enemies[index]
            if enemy.is_in_contact:
                enemy.way = _draw_way(work, enemy, future)
                foresee(work.battle, enemy.options[enemy.way].square, future)


@kernel
def _draw_way(work: Workspace, enemy: Enemy, future: int) -> int:
    _weigh_options(work, enemy)
    for way in range(OPTIONS):
        option = enemy.options[way]
        if option.square == NONE or futures_at(work.battle, option.square) >> future & 1:
            option.odds = 0
        elif future < work.tuning.charging_futures:
            option.odds = _CHARGING_ODDS[1 + approach(work.from_ants, enemy, option)]
    luck = _total_odds(enemy) * roll_word(work.dice) / (WORD_MASK + 1)
    for way in range(STAY):
        luck -= enemy.options[way].odds
        if luck < 0:
            return way
    return STAY
