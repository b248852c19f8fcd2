"""Checksums of a game's course, taken from what anyone can see of it.

They leave out the state record's own layout, so that it can change without spoiling a replay.
"""

import struct
import zlib

from ghosthouse.game.game import Game


def checksum(game: Game, earlier: int = 0) -> int:
    """Extend a CRC-32 with the counters, and with every actor's place and facing."""
    numbers = [game.frame, game.score, game.lives, game.level, game.dots_left]
    for actor in (game.pacman, *game.ghosts):
        numbers += (*actor.pixel, actor.facing)
    return zlib.crc32(struct.pack(f"<{len(numbers)}i", *numbers), earlier)
