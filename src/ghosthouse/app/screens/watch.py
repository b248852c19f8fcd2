"""Watching a replay, and the list of recent ones."""

import datetime
from functools import partial
from pathlib import Path

from ghosthouse.app.context import Context
from ghosthouse.app.inputs import Press
from ghosthouse.app.preferences import Action
from ghosthouse.app.screens.menu import Item, MenuScreen, footer
from ghosthouse.app.screens.screen import Answer, Back, Screen
from ghosthouse.app.storage import REPLAY_TIME_FORMAT
from ghosthouse.core.geometry import STEPS, TILE_PIXELS
from ghosthouse.match.replay import Replay, open_replay, read_summary
from ghosthouse.render.art.palette import BLACK, CYAN, GREY, YELLOW
from ghosthouse.render.flat.canvas import Canvas
from ghosthouse.render.flat.hud import Hud, caption
from ghosthouse.render.flat.screen import draw_scene
from ghosthouse.render.scenes import FRAMES_PER_SECOND, replay_scenes

SEEK_SECONDS = 5
_LISTED_REPLAYS = 11
_HELP_TICKS = 4 * FRAMES_PER_SECOND


class WatchScreen(Screen):
    """Plays some frames of a replay, and stays on the last."""

    def __init__(self, context: Context, replay: Replay, frames: range | None = None) -> None:
        super().__init__(context)
        self._replay = replay
        self._frames = frames or range(len(replay.moves) + 1)
        self._seek(self._frames[0])

    def tick(self) -> Answer:
        super().tick()
        if not self.is_paused:
            self._advance()
        return None

    def press(self, press: Press) -> Answer:
        if press.goes_back:
            return Back()
        if press.confirms or press.meaning == Action.PAUSE:
            if self._has_ended:
                self._seek(self._frames[0])
            self.is_paused = not self.is_paused
        elif press.points and (across := STEPS[press.points][0]):
            self.is_paused &= not self._has_ended
            self._seek(self._frame + across * SEEK_SECONDS * self._scene.game._frames_per_second)
        return None

    def lose_focus(self) -> None:
        self.is_paused = True

    def draw(self) -> Canvas:
        canvas = draw_scene(
            self._scene, Hud((self._scene.game.score,), players=self._replay.players)
        )
        done = (self._frame - self._frames[0]) / max(len(self._frames) - 1, 1)
        state = "end" if self._has_ended else "paused" if self.is_paused else "replay"
        header = canvas.part(canvas.width // 2 - 5 * TILE_PIXELS, 0, canvas.width, 2 * TILE_PIXELS)
        header.pixels[:] = BLACK
        header.write(state.rjust(18), 0, 0, CYAN)
        header.write(f"frame {self._frame}".rjust(18), 0, 1, GREY)
        if self.is_paused or self.ticks < _HELP_TICKS:
            footer(canvas).centre(
                f"←→ seek  enter {'play ' if self.is_paused else 'pause'}  esc", 0.5, GREY
            )
        canvas.fill(0, canvas.height - 1, canvas.width, 1, GREY)
        canvas.fill(0, canvas.height - 1, round(done * canvas.width), 1, YELLOW)
        return canvas

    def _seek(self, frame: int) -> None:
        first = min(max(frame, self._frames[0]), self._frames[-1])
        self._scenes = replay_scenes(self._replay, first, self._frames[-1])
        self.context.voices.hush()
        self._advance()

    def _advance(self) -> None:
        following = next(self._scenes, None)
        self._has_ended = following is None
        if following:
            self._frame, self._scene = following
            self.context.voices.hear(self._scene)
        else:
            self.is_paused = True


class ReplaysScreen(MenuScreen):
    """The latest games in the data folder."""

    help_line = "enter watch   esc back"

    def __init__(self, context: Context) -> None:
        items = []
        for path in context.storage.recent_replays()[:_LISTED_REPLAYS]:
            with context.storage.reading(path, "replay"):
                settings, players, result = read_summary(path)
                hint = f"{caption(players)}\n{settings.rules}, level {result.level}"
                score = partial(str, result.score)
                items.append(Item(_when(path), partial(self._watch, path), score, hint=hint))
        super().__init__(context, "replays" if items else "no replays yet", items)

    def _watch(self, path: Path) -> Answer:
        with self.context.storage.reading(path, "replay"):
            replay, warning = open_replay(path)
            if warning:
                self.context.report("made under other rules", warning)
            return WatchScreen(self.context, replay)
        return None


def _when(path: Path) -> str:
    try:
        moment = datetime.datetime.strptime(path.stem.rpartition("_")[0], REPLAY_TIME_FORMAT)
    except ValueError:
        return path.stem[:14]
    return f"{moment:%d %b %H:%M}"
