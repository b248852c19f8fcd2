"""What a game in the window may be given to help with practice."""

from dataclasses import dataclass

from ghosthouse.base.geometry import Pixel
from ghosthouse.bots.reloading import ReloadingBot
from ghosthouse.game.game import Game
from ghosthouse.match.moves import Track

TRAIL_FRAMES = 150
MAX_PATTERN_FRAMES = 100_000


@dataclass(frozen=True)
class PracticeOptions:
    """With any of these, a game stays out of the high scores."""

    is_practice: bool = False
    overlay: str | None = None
    pattern: Track | None = None
    watched: tuple[ReloadingBot, ...] = ()

    def __bool__(self) -> bool:
        return self.is_practice or bool(self.overlay or self.watched) or self.pattern is not None


class Trail:
    """Where a pattern's moves would take Pac-Man on each frame."""

    def __init__(self, game: Game, pattern: Track) -> None:
        fork, self._first_frame = game.copy(), game.frame
        self._pixels = [fork.pacman.pixel]
        for move in pattern[:MAX_PATTERN_FRAMES].tolist():
            fork.step(move)
            self._pixels.append(fork.pacman.pixel)

    def ahead(self, game: Game) -> list[Pixel]:
        start = max(game.frame - self._first_frame, 0)
        return self._pixels[start : start + TRAIL_FRAMES]
