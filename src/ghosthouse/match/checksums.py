"""Checksums of a game's course, taken from what anyone can see of it.

They leave out the state record's own layout, so that it can change without spoiling a replay.
"""

import struct
import zlib

from ghosthouse.arcade.state import Ghost, PacMan
from ghosthouse.game.arcade import Arcade


def checksum(game: Arcade, earlier: int = 0) -> int:
    """Extend a CRC-32 with the counters, and with every actor's place and facing."""
    state = game._state
    numbers = [state.frame, state.score, state.lives, state.level, state.dots_left]
    ghosts = [state.ghosts[index] for index in range(game._boards.ghost_count)]
    actors: list[PacMan | Ghost] = [state.pacman, *ghosts]
    for actor in actors:
        numbers += (actor.x, actor.y, actor.facing)
    return zlib.crc32(struct.pack(f"<{len(numbers)}i", *numbers), earlier)
