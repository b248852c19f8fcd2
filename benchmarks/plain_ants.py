"""The rules of Ants in plain Python, written for clarity: the tests' twin, and the baseline.

It has no new food, no drops and no endings. Ties between hills go to the first.
"""

from collections import Counter

STEPS = {"n": (-1, 0), "e": (0, 1), "s": (1, 0), "w": (0, -1)}


class PlainAnts:
    def __init__(self, position: dict) -> None:
        rows, settings = position["map"], position["settings"]
        self.rows, self.cols, self.turn = len(rows), len(rows[0]), position["turn"]
        self.water = {(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x == "%"}
        self.ants = {(row, col): owner for row, col, owner in position["ants"]}
        self.food = {(row, col) for row, col in position["food"]}
        self.hills = [list(hill) for hill in position["hills"]]
        self.hive, self.score = list(position["hive"]), list(position["score"])
        self.offsets = {
            name: [
                (r, c)
                for r in range(-20, 21)
                for c in range(-20, 21)
                if r * r + c * c <= settings[f"{name}_radius2"]
            ]
            for name in ("view", "attack", "gather")
        }

    def near(self, square: tuple[int, int], reach: str) -> set[tuple[int, int]]:
        row, col = square
        return {((row + r) % self.rows, (col + c) % self.cols) for r, c in self.offsets[reach]}

    def step(self, orders: list[list[str]]) -> None:
        self.turn += 1
        self.move(orders)
        self.fight()
        self.raze()
        self.spawn()
        self.gather()
        self.sight = [set() for _ in orders]
        for square, owner in self.ants.items():
            self.sight[owner] |= self.near(square, "view")

    def move(self, orders: list[list[str]]) -> None:
        targets = {}
        for player, lines in enumerate(orders):
            for _, row, col, way in map(str.split, lines):
                ant, (down, right) = (int(row), int(col)), STEPS[way]
                target = ((ant[0] + down) % self.rows, (ant[1] + right) % self.cols)
                is_blocked = target in self.water or target in self.food
                if self.ants.get(ant) == player and not is_blocked:
                    targets.setdefault(ant, target)
        moved = [(targets.get(ant, ant), owner) for ant, owner in self.ants.items()]
        crowds = Counter(square for square, _ in moved)
        self.ants = {square: owner for square, owner in moved if crowds[square] == 1}

    def fight(self) -> None:
        foes = {
            ant: [
                other for other in self.near(ant, "attack") if self.ants.get(other, owner) != owner
            ]
            for ant, owner in self.ants.items()
        }
        for ant, enemies in foes.items():
            if any(len(foes[enemy]) <= len(enemies) for enemy in enemies):
                del self.ants[ant]

    def raze(self) -> None:
        for hill in self.hills:
            row, col, owner, is_razed, _ = hill
            visitor = self.ants.get((row, col))
            if visitor == owner:
                hill[4] = self.turn
            elif visitor is not None and not is_razed:
                hill[3] = 1
                self.score[visitor] += 2
                self.score[owner] -= 1

    def spawn(self) -> None:
        for hill in sorted(self.hills, key=lambda hill: hill[4]):
            row, col, owner, is_razed, _ = hill
            if self.hive[owner] and not is_razed and (row, col) not in self.ants:
                self.hive[owner] -= 1
                self.ants[row, col], hill[4] = owner, self.turn

    def gather(self) -> None:
        for food in list(self.food):
            owners = {self.ants[ant] for ant in self.near(food, "gather") if ant in self.ants}
            if owners:
                self.food.remove(food)
            if len(owners) == 1:
                self.hive[owners.pop()] += 1
