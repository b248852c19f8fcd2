"""The contest's rules again, as plainly as they are described, for the kernels to be checked by."""

from collections import deque
from functools import cache
from types import SimpleNamespace

from ghosthouse.game.game import engine_of

UP, RIGHT, DOWN, LEFT = range(4)
FACTOR = 0.8999999761581421


def links_of(graph):
    return tuple(
        {way: other for way, other in enumerate(graph.nodes[node].neighbours) if other >= 0}
        for node in range(graph.node_count)
    )


def steps_from(links, start, heading=None):
    """Breadth first. With a heading, the walker turns back only at a dead end."""
    seen, found, queue = {(start, heading)}, {start: 0}, deque([(start, heading, 0)])
    while queue:
        node, came, steps = queue.popleft()
        for way, other in links[node].items():
            is_back = heading is not None and way == (came + 2) % 4 and len(links[node]) > 1
            if not is_back and (other, way) not in seen:
                seen.add((other, way))
                found.setdefault(other, steps + 1)
                queue.append((other, way, steps + 1))
    return found


@cache
def board(maze_set, index):
    graph = maze_set.pathfinders[index].graph
    nodes = [graph.nodes[node] for node in range(graph.node_count)]
    worth = {n: 50 if node.has_energizer else 10 for n, node in enumerate(nodes) if node.dot >= 0}
    return SimpleNamespace(
        links=links_of(graph), worth=worth, start=graph.start, exit=graph.lair_exits[0]
    )


class Plain:
    """It is told of random reversals. A ghost that would turn at random is given an order."""

    def __init__(self, game):
        self.maze_set, self.is_2012 = engine_of(game).setup.maze_set, game.rules == "versus-2012"
        self.level, self.lives, self.score, self.ticks = game.level - 1, game.lives, 0, 0
        self.has_extra, self.over = False, False
        self.start_level()

    def timer(self, base):
        return int(base * FACTOR ** (self.level % 6 if self.is_2012 else self.level))

    def start_level(self):
        self.board, self.clock = board(self.maze_set, self.level % 4), 0
        self.pills = dict(self.board.worth)
        self.reset()

    def reset(self):
        self.node, self.heading, self.value = self.board.start, LEFT, 200
        self.ghosts = [self.in_lair(index, 40 + 20 * index) for index in range(4)]

    def in_lair(self, index, base):
        heading = None if self.is_2012 else (LEFT, RIGHT)[index % 2]
        return SimpleNamespace(node=None, heading=heading, edible=0, lair=self.timer(base))

    def ways(self, ghost):
        back = None if ghost.heading is None else (ghost.heading + 2) % 4
        return [way for way in self.board.links[ghost.node] if way != back]

    def choices(self, ghost):
        is_idle = ghost.lair or (ghost.edible > 0 and ghost.edible % 2 == 0) or self.over
        return () if is_idle or len(self.ways(ghost)) < 2 else tuple(self.ways(ghost))

    def step(self, move, orders, is_reversal):
        links = self.board.links
        self.heading = move if move in links[self.node] else self.heading
        self.node = links[self.node].get(self.heading, self.node)
        eaten = self.pills.pop(self.node, 0)
        self.score += eaten
        if eaten == 50:
            self.value = 200
            for ghost in self.ghosts:
                ghost.edible = 0 if ghost.lair else self.timer(200)
        self.move_ghosts(orders, is_reversal or eaten == 50)
        self.contacts()
        for ghost in self.ghosts:
            ghost.edible = max(0, ghost.edible - 1)
            ghost.node = self.board.exit if ghost.lair == 1 else ghost.node
            ghost.lair = max(0, ghost.lair - 1)
        if self.score >= 10_000 and not (self.has_extra or self.over):
            self.has_extra, self.lives = True, self.lives + 1
        self.clock, self.ticks = self.clock + 1, self.ticks + 1
        self.endings()

    def move_ghosts(self, orders, is_reversal):
        turning = [g for g in self.ghosts if is_reversal and not g.lair and g.heading is not None]
        for ghost, order in zip(self.ghosts, orders, strict=True):
            if any(ghost is other for other in turning):
                ghost.heading = (ghost.heading + 2) % 4
            elif turning or ghost.lair or (ghost.edible > 0 and ghost.edible % 2 == 0):
                continue
            elif order in self.ways(ghost):
                ghost.heading = order
            elif ghost.heading not in self.ways(ghost):
                (ghost.heading,) = self.ways(ghost)
            ghost.node = self.board.links[ghost.node][ghost.heading]

    def contacts(self):
        links = self.board.links
        near = {self.node, *links[self.node].values()}
        near |= {other for node in near for other in links[node].values()}
        for index, ghost in enumerate(self.ghosts):
            if ghost.node in near and ghost.edible:
                self.score, self.value = self.score + self.value, self.value * 2
                self.ghosts[index] = self.in_lair(index, 40)
            elif ghost.node in near:
                self.lives -= 1
                self.over = self.lives == 0
                if not self.over:
                    self.reset()
                return

    def endings(self):
        if self.is_2012 and self.ticks == 24_000:
            self.score, self.over = self.score + 800 * self.lives, True
        elif not self.pills or self.clock == (4000 if self.is_2012 else 3000):
            self.score += 0 if self.is_2012 else sum(self.pills.values())
            self.over |= self.level == 15 and not self.is_2012
            if not self.over:
                self.level += 1
                self.start_level()
