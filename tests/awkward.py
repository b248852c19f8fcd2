"""Mazes that test the corners of the rules."""

import random

import ghosthouse as gh

HOUSES = [
    """
    #########
    #o.....o#
    #.##-##.#
    #.#HHH#.#
    #.#####.#
    #...P..o#
    #########
    """,
    """
    ### ######
    #o......o#
     .#--###.
    #.#HHHH#.#
    #.#HHHH#.#
    #.######.#
    #..PP...o#
    ### ######
    """,
]


def random_maze(seed):
    """Rooms, dead ends, sealed floor, tunnels both ways, no house and up to four ghosts."""
    chance = random.Random(seed)
    while True:
        width, height = chance.randint(1, 12), chance.randint(1, 10)
        rows = [[chance.choice("##..o ") for _ in range(width)] for _ in range(height)]
        for row in rows:
            row[0] = row[-1] = chance.choice("##.")
        rows[0] = rows[-1][:]
        for mark in "P" + "G" * chance.randint(0, 4):
            chance.choice(rows)[chance.randrange(width)] = mark
        try:
            return gh.Maze.from_text("\n".join(map("".join, rows)))
        except gh.GhosthouseError:
            continue


def awkward_maze(seed):
    if seed % 10 == 9:
        return gh.Maze.generate(seed)
    return gh.Maze.from_text(HOUSES[seed % 10]) if seed % 10 < len(HOUSES) else random_maze(seed)
