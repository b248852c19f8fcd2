"""A slow, literal twin of the arcade rules, in screen coordinates, sharing no code with ours.

It keeps the arcade's own mechanisms where ours are generalised for any maze: no-up tiles and
tunnels skip a decision here, and the house is a set of fixed pixels.
"""

from pathlib import Path
from types import SimpleNamespace

import ghosthouse

ROWS = (
    (Path(ghosthouse.__file__).parent / "maze" / "built_in" / "classic.txt")
    .read_text()
    .splitlines()[4:]
)
TILES = {(c, r + 3): mark for r, row in enumerate(ROWS) for c, mark in enumerate(row.ljust(28))}
U, R, D, L = (0, -1), (1, 0), (0, 1), (-1, 0)
HEX = "22222222 24489122 24922492 24924925 25252525 2AAA5555 55555555 6AAAD555 6AD56AD5 5AD6B5AD"
PATTERNS = dict(zip((40, 45, 50, 55, 60, 75, 80, 85, 90, 95), HEX.split(), strict=True))
PATTERNS |= {100: "6D6D6D6D", 105: "6DB6DB6D"}
FRIGHT_SECONDS = [6, 5, 4, 3, 2, 5, 2, 2, 1, 5, 2, 1, 1, 3, 1, 1, 0, 1, 0, 0, 0]
ELROY_DOTS = [20, 30] + 3 * [40] + 3 * [50] + 3 * [60] + 3 * [80] + 4 * [100] + 3 * [120]
FRUIT_POINTS = [100, 300, 500, 500, 700, 700, 1000, 1000, 2000, 2000, 3000, 3000, 5000]
CORNERS = [(25, -1), (2, -1), (27, 34), (0, 34)]
HOUSE_X = [111, 111, 95, 127]


def add(a, b, times=1):
    return a[0] + times * b[0], a[1] + times * b[1]


def back(way):
    return -way[0], -way[1]


def tile(actor):
    return actor.x >> 3, actor.y >> 3


def is_open(place):
    return TILES.get(place, " " if place[1] == 17 else "#") in " .oP"


def squared(a, b):
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def rotate(actor, column):
    bits = actor.speeds[column]
    actor.speeds[column] = bits[1:] + bits[0]
    return bits[0] == "1"


def shift(actor, way):
    actor.x, actor.y = (actor.x + way[0] + 16) % 256 - 16, actor.y + way[1]


def is_centred(actor):
    return actor.x & 7 == 3 if actor.dir[0] else actor.y & 7 == 4


class Twin:
    def __init__(self, level, lives, hard):
        self.level, self.lives, self.hard, self.score, self.has_bonus = level, lives, hard, 0, True
        self.new_level()

    def new_level(self):
        hard_levels = [2, 4, 5, *range(7, 19)]
        self.rank = min(self.level, 21)
        if self.hard:
            self.rank = hard_levels[self.level - 1] if self.level <= len(hard_levels) else 21
        self.dots = {place for place, mark in TILES.items() if mark in ".o"}
        self.eaten, self.counters, self.shown, self.is_global = 0, [0] * 4, set(), False
        self.new_life()

    def new_life(self):
        percents = (90, 90, 95, 45, 50, 100, 105)
        if self.rank <= 20:
            percents = (100, 100, 95, 60, 50, 100, 105)
        if self.rank <= 4:
            percents = (90, 95, 85, 55, 45, 90, 95)
        if self.rank == 1:
            percents = (80, 90, 75, 50, 40, 80, 85)
        columns = ("pac", "pac fright", "ghost", "blue", "tunnel", "elroy 1", "elroy 2")
        speeds = {c: f"{int(PATTERNS[p], 16):032b}" for c, p in zip(columns, percents, strict=True)}
        self.pac = SimpleNamespace(x=111, y=212, dir=L, pause=1, speeds=dict(speeds))
        self.ghosts = [
            SimpleNamespace(
                x=x, y=140, dir=way, next=way, T=(13, 14), state="waiting", blue=False,
                reverse=False, tile=None, speeds=dict(speeds),
            )
            for x, way in zip(HOUSE_X, (L, D, U, U), strict=True)
        ]  # fmt: skip
        self.ghosts[0].y, self.ghosts[0].state = 116, "out"
        self.fright = self.freeze = self.chain = self.fruit = self.elroy = self.n = 0
        self.timer = self.switches = self.idle = self.global_count = self.house_clock = 0
        self.seen, self.is_dead, self.victim = self.eaten, False, None

    def step(self, stick):
        if self.eaten == 244:
            self.level += 1
            self.new_level()
            return
        self.queue = []
        for _ in range(2):
            if not self.is_dead:
                self.half_step(None if stick is None else (U, R, D, L)[stick])
        self.idle_timer()
        if not self.freeze:
            self.house()
        self.waves()
        self.fruit = max(0, self.fruit - 1)
        if self.eaten in (70, 170) and self.eaten not in self.shown:
            self.shown.add(self.eaten)
            self.fruit = 570
        for index, kind in self.queue:
            self.decide(index, kind)
        if self.is_dead and self.eaten < 244:
            self.lives -= 1
            if self.lives:
                self.is_global = True
                self.new_life()

    def half_step(self, stick):
        for index, ghost in enumerate(self.ghosts):
            if not (self.freeze and ghost is self.victim):
                self.move_eyes(index, ghost)
        if self.freeze:
            self.freeze -= 1
            return
        if self.collide():
            return
        self.move_pacman(stick)
        for index, ghost in enumerate(self.ghosts):
            if ghost.state == "out" and rotate(ghost, self.column(index, ghost)):
                self.move_ghost(index, ghost)
        if self.fright:
            self.fright -= 1
            if not self.fright or not any(ghost.blue for ghost in self.ghosts):
                self.fright = 0
                for ghost in self.ghosts:
                    ghost.blue = False
        self.release()

    def points(self, points):
        self.score += points
        if self.score >= 10000 and self.has_bonus:
            self.has_bonus, self.lives = False, self.lives + 1

    def collide(self):
        pac, live = self.pac, [ghost for ghost in self.ghosts[::-1] if ghost.state == "out"]
        hits = [ghost for ghost in live if ghost.tile == tile(pac)]
        if self.fright:
            hits += [g for g in live if 0 <= g.y - pac.y <= 3 and 0 <= pac.x - g.x <= 3]
        if hits and hits[0].blue:
            self.victim, hits[0].state, self.freeze = hits[0], "eyes", 119
            self.points(200 << self.chain)
            self.chain += 1
        elif hits:
            self.is_dead = True
        return bool(hits)

    def move_pacman(self, stick):
        pac = self.pac
        if pac.pause:
            pac.pause -= 1
            return
        if not rotate(pac, "pac fright" if self.fright else "pac"):
            return
        self.seen = self.eaten
        if not 0 < tile(pac)[0] < 27:
            pac.dir = stick if stick in (L, R) else pac.dir
        else:
            if stick and is_open(add(tile(pac), stick)):
                pac.dir = stick
            if not is_open(add(tile(pac), pac.dir)) and is_centred(pac):
                return
        shift(pac, pac.dir)
        off_lane = 4 - (pac.y & 7) if pac.dir[0] else 3 - (pac.x & 7)
        nudge = max(-1, min(1, off_lane))
        shift(pac, (0, nudge) if pac.dir[0] else (nudge, 0))
        if self.fruit and (pac.x, pac.y) == (111, 164):
            self.fruit = 0
            self.points(FRUIT_POINTS[min(self.level, 13) - 1])
        if tile(pac) in self.dots:
            self.eat(tile(pac))

    def eat(self, place):
        self.dots.remove(place)
        self.eaten += 1
        _, pinky, inky, clyde = (ghost.state == "waiting" for ghost in self.ghosts)
        if self.is_global:
            self.global_count += 1
        elif clyde:
            self.counters[3 if not inky else 2 if not pinky else 1] += 1
        self.points(10 if TILES[place] == "." else 50)
        self.pac.pause = 2 if TILES[place] == "." else 7
        if TILES[place] == "o":
            self.fright, self.chain = 120 * FRIGHT_SECONDS[self.rank - 1] or 1, 0
            for ghost in self.ghosts:
                ghost.blue = ghost.reverse = True

    def column(self, index, ghost):
        if index == 0 and self.ghosts[3].state != "waiting":
            limit = ELROY_DOTS[self.rank - 1]
            self.elroy = max(self.elroy, (len(self.dots) <= limit) + (len(self.dots) <= limit // 2))
        col, row = tile(ghost)
        if row == 17 and (0 <= col <= 4 or 23 <= col <= 27):
            return "tunnel"
        if ghost.blue:
            return "blue"
        return f"elroy {self.elroy}" if index == 0 and self.elroy else "ghost"

    def move_ghost(self, index, ghost):
        if is_centred(ghost):
            col, row = ghost.T = (ghost.T[0] + 2) % 32 - 2, ghost.T[1]
            kind = "eyes" if ghost.state == "eyes" else "blue" if ghost.blue else "hunt"
            if 0 < col < 27 and not (kind == "hunt" and 11 <= col <= 16 and row in (14, 26)):
                self.queue.append((index, kind))
            if ghost.reverse:
                ghost.reverse, ghost.next = False, back(ghost.dir)
            ghost.dir = ghost.next
            ghost.T = add(ghost.T, ghost.dir)
        shift(ghost, ghost.dir)
        ghost.tile = tile(ghost)

    def move_eyes(self, index, ghost):
        if ghost.state == "eyes":
            self.move_ghost(index, ghost)
            if (ghost.x, ghost.y) == (111, 116):
                ghost.state = "entering"
        elif ghost.state == "entering":
            shift(ghost, D if ghost.y < 144 else L if index == 2 else R)
            if (ghost.x, ghost.y) == (HOUSE_X[index], 144):
                ghost.state = "waiting" if index else "leaving"
                ghost.blue, ghost.dir, ghost.T, ghost.tile = False, D, (13, 17), None

    def target(self, index):
        pac, view = tile(self.pac), (-1, -1) if self.pac.dir == U else self.pac.dir
        if self.switches % 2 == 0 and not (index == 0 and self.elroy):
            return CORNERS[index]
        col, row = add(back(self.ghosts[0].T), add(pac, view, 2), 2)
        is_far = squared(self.ghosts[3].T, pac) >= 64
        inky = col - 256 if col > 59 else col, row
        return (pac, add(pac, view, 4), inky, pac if is_far else CORNERS[3])[index]

    def decide(self, index, kind):
        ghost = self.ghosts[index]
        ways = [w for w in (U, L, D, R) if w != back(ghost.dir) and is_open(add(ghost.T, w))]
        if kind == "blue":
            self.n = (5 * self.n + 1) % 8192
            h = (((self.n * 2654435761) % 2**32) >> 16) % 100
            tries = (R, D, L, U, R, D, L)[(h >= 25) + (h >= 54) + (h >= 84) :]
            ghost.next = next(way for way in tries if way in ways)
        else:
            target = (13, 14) if kind == "eyes" else self.target(index)
            ghost.next = min(ways, key=lambda way: squared(add(ghost.T, way), target))

    def release(self):
        limits = {1: (0, 0, 30, 60), 2: (0, 0, 0, 50)}.get(self.rank, (0, 0, 0, 0))
        for index, ghost in enumerate(self.ghosts):
            if ghost.state != "waiting":
                continue
            if not self.is_global:
                ghost.state = "leaving" if self.counters[index] >= limits[index] else "waiting"
            elif (index, self.global_count) in ((1, 7), (2, 17)):
                ghost.state = "leaving"
            elif (index, self.global_count) == (3, 32):
                self.is_global = False

    def idle_timer(self):
        self.idle = 0 if self.eaten != self.seen else self.idle + 1
        if self.idle == (240 if self.rank < 5 else 180):
            self.idle = 0
            for ghost in [ghost for ghost in self.ghosts if ghost.state == "waiting"][:1]:
                ghost.state = "leaving"

    def house(self):
        self.house_clock += 1
        for ghost in self.ghosts if self.house_clock % 2 == 0 else ():
            if ghost.state == "waiting":
                ghost.dir = back(ghost.dir) if ghost.y in (136, 144) else ghost.dir
                shift(ghost, ghost.dir)
            elif ghost.state == "leaving":
                shift(ghost, U if ghost.x == 111 else R if ghost.x < 111 else L)
                if ghost.y == 116:
                    ghost.state, ghost.dir, ghost.next, ghost.T = "out", L, L, (13, 14)

    def waves(self):
        times = [300, 1500, 1800, 3000, 3300, 65534, 65535]
        if self.rank < 5:
            times = [420, 1620, 2040, 3240, 3540, 65534, 65535]
        if self.rank == 1:
            times[5:] = [4740, 5040]
        self.timer += not self.fright
        if self.timer in times[self.switches :]:
            self.switches += 1
            for ghost in self.ghosts:
                ghost.reverse = True
