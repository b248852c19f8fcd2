"""The contest's five sample bots. None finds paths or judges fights."""

from collections.abc import Iterable, Iterator

import numpy as np

from ghosthouse.ants.maps.torus import DIRECTIONS, Square, coords
from ghosthouse.ants.view import Order, View

_LEFT, _AHEAD, _RIGHT, _BACK = -1, 0, 1, 2
_FIRST_HEADINGS = {(0, 0): "n", (0, 1): "s", (1, 0): "e", (1, 1): "w"}


def hold(view: View) -> list[Order]:
    """Never moves."""
    return []


def wander(view: View) -> Iterator[Order]:
    """Each ant takes a random step. It may well walk into another that stays."""
    claimed: set[Square] = set()
    for ant in view.my_ants:
        for direction in view.rng.sample(DIRECTIONS, len(DIRECTIONS)):
            square = view.ahead(ant, direction)
            if not view.water[square] and square not in claimed:
                claimed.add(square)
                yield Order(*ant, direction)
                break


def hunter(view: View) -> list[Order]:
    """Each ant steps towards the nearest food or enemy."""
    orders, prey = _OrderList(view), _Targets(view, [*view.food, *view.enemy_ants])
    for ant in view.my_ants:
        orders.towards(ant, prey.nearest(ant))
    return orders.given


class Greedy:
    """Each ant goes for a hill, else food of its own, else an enemy, else anywhere."""

    def __init__(self) -> None:
        self._meals: dict[Square, Square] = {}

    def __call__(self, view: View) -> list[Order]:
        orders, food = _OrderList(view), _Targets(view, view.food)
        hills, enemies = _Targets(view, view.enemy_hills), _Targets(view, view.enemy_ants)
        kept = {ant: self._meals[ant] for ant in view.my_ants if ant in self._meals}
        kept = {ant: meal for ant, meal in kept.items() if food.take(meal)}
        self._meals = {}
        for ant in view.my_ants:
            if orders.towards(ant, hills.nearest(ant)):
                continue
            meal = kept.get(ant) or food.nearest(ant)
            if meal and (reached := orders.towards(ant, meal)):
                food.take(meal)
                self._meals[reached] = meal
            elif not orders.towards(ant, enemies.nearest(ant)):
                orders.any_of(ant, list(DIRECTIONS))
        return orders.given


class Lefty:
    """Each ant goes straight until it meets water, and then keeps the water on its left."""

    def __init__(self) -> None:
        self._straight: dict[Square, str] = {}
        self._hugging: dict[Square, str] = {}

    def __call__(self, view: View) -> list[Order]:
        orders, straight, hugging = _OrderList(view), self._straight, self._hugging
        self._straight, self._hugging = {}, {}
        for ant in view.my_ants:
            if ant not in straight and ant not in hugging:
                straight[ant] = _FIRST_HEADINGS[ant[0] % 2, ant[1] % 2]
            if ant in straight:
                heading = straight[ant]
                if view.water[view.ahead(ant, heading)]:
                    hugging[ant] = _turned(heading, _RIGHT)
                elif reached := orders.step(ant, heading):
                    self._straight[reached] = heading
                else:
                    self._straight[ant] = _turned(heading, _LEFT)
            if ant in hugging:
                self._follow_wall(view, orders, ant, hugging[ant])
        return orders.given

    def _follow_wall(self, view: View, orders: "_OrderList", ant: Square, heading: str) -> None:
        for direction in (_turned(heading, turn) for turn in (_LEFT, _AHEAD, _RIGHT, _BACK)):
            if not view.water[view.ahead(ant, direction)]:
                if reached := orders.step(ant, direction):
                    self._hugging[reached] = direction
                else:
                    self._straight[ant] = _turned(heading, _RIGHT)
                return


class _OrderList:
    """One turn's orders, which send no two ants to one square."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._claimed: set[Square] = set()
        self.given: list[Order] = []

    def step(self, ant: Square, direction: str) -> Square | None:
        """Order the step if the square is free, and return the square."""
        square = self._view.ahead(ant, direction)
        if square in self._claimed or not self._view.is_free(square):
            return None
        self._claimed.add(square)
        self.given.append(Order(*ant, direction))
        return square

    def any_of(self, ant: Square, directions: list[str]) -> Square | None:
        self._view.rng.shuffle(directions)
        return next(filter(None, (self.step(ant, way) for way in directions)), None)

    def towards(self, ant: Square, target: Square | None) -> Square | None:
        return target and self.any_of(ant, self._view.towards(ant, target))


class _Targets:
    """Squares that ants may go for."""

    def __init__(self, view: View, squares: Iterable[Square]) -> None:
        self._shape, self._squares = np.array([view.rows, view.cols]), coords(squares, 2)

    def nearest(self, ant: Square) -> Square | None:
        if not len(self._squares):
            return None
        apart = np.abs(self._squares - ant)
        row, col = self._squares[np.minimum(apart, self._shape - apart).sum(1).argmin()].tolist()
        return row, col

    def take(self, square: Square) -> bool:
        """Leave a square to one ant, if it is still there to be had."""
        is_other = (self._squares != square).any(1)
        self._squares = self._squares[is_other]
        return not is_other.all()


def _turned(heading: str, quarter_turns: int) -> str:
    return DIRECTIONS[(DIRECTIONS.index(heading) + quarter_turns) % len(DIRECTIONS)]
