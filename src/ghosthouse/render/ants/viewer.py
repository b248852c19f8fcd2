"""Drawing the whole picture of an Ants replay, and exporting it as a PNG, a GIF or an MP4."""

from typing import TYPE_CHECKING

import numpy as np

from ghosthouse.ants.bots.catalogue import MEMETIX
from ghosthouse.ants.replays.timeline import Timeline
from ghosthouse.base.geometry import TILE_PIXELS
from ghosthouse.render.ants import board, panel
from ghosthouse.render.art.palette import CYAN, GREY, ORANGE, PULLS, RED, SHADES
from ghosthouse.render.view2d.canvas import Canvas

if TYPE_CHECKING:
    from ghosthouse.ants.bots.memetix.analysis import Analysis, ReplayAnalyser

WIDTH, HEIGHT = 800, 450
MARGIN = 4
PANEL_LEFT = WIDTH - panel.WIDTH - MARGIN
BAR_TOP = MARGIN + board.HEIGHT + MARGIN

_BAR_HEIGHT = 4

TURNS_PER_SECOND = 10


class ReplayViewer:
    """Draws a replay with the chosen viewport, fog and overlay."""

    def __init__(self, timeline: Timeline, fog: int | None = None, overlay: int | None = None):
        self.timeline, self.viewport = timeline, board.Viewport(timeline.shape)
        self.fog, self.overlay = fog, overlay
        """The players whose sight, and whose Memetix analysis, are shown."""
        self._panel = panel.Panel(timeline)
        self._analysers: dict[int, ReplayAnalyser] = {}
        self._latest: tuple[tuple[int, int], Analysis] | None = None

    @property
    def usual_overlay(self) -> int:
        """The default player for the overlay: the one whose fog is shown, or the first Memetix."""
        seats = [name.startswith(MEMETIX) for name in self.timeline.replay.names]
        return seats.index(any(seats)) if self.fog is None else self.fog

    def look_at_hill(self) -> None:
        """Centre on a hill of the player that the fog or the overlay is about."""
        player = self.usual_overlay if self.overlay is None else self.overlay
        for hill in self.timeline.replay.replaydata.hills:
            if hill.owner == player:
                self.viewport.middle = (hill.row + 0.5, hill.col + 0.5)

    def draw(self, time: float, notes: tuple[str, ...] = ()) -> Canvas:
        """Draw the picture at a time in turns, with any notes under the graphs."""
        canvas, turn = Canvas(np.zeros((HEIGHT, WIDTH), np.uint8)), int(time)
        analysis = self._analysis(turn)
        pixels = board.draw_board(self.timeline, time, self.viewport, self.fog, analysis)
        height, width = pixels.shape
        left, top = MARGIN + (board.WIDTH - width) // 2, MARGIN + (board.HEIGHT - height) // 2
        canvas.part(left, top, width, height).pixels[:] = pixels
        done = round(board.WIDTH * time / max(self.timeline.last_turn, 1))
        canvas.fill(MARGIN, BAR_TOP, board.WIDTH, _BAR_HEIGHT, SHADES[0])
        canvas.fill(MARGIN, BAR_TOP, done, _BAR_HEIGHT, CYAN)
        self._draw_legend(canvas.part(MARGIN, BAR_TOP + 2 * _BAR_HEIGHT, board.WIDTH, TILE_PIXELS))
        side = canvas.part(PANEL_LEFT, 2 * MARGIN, panel.WIDTH, HEIGHT)
        row = self._panel.draw(side, turn)
        for index, note in enumerate(notes):
            side.write(note, 0, row + 1.25 * index, GREY)
        return canvas

    def _draw_legend(self, line: Canvas) -> None:
        if self.fog is not None:
            line.write(f"fog of {self.fog}", 0, 0, GREY)
        if self.overlay is not None:
            line.write(f"memetix as {self.overlay}: pull", 12, 0, GREY)
            for index, colour in enumerate(PULLS):
                line.fill((32 + index) * TILE_PIXELS, 0, TILE_PIXELS, TILE_PIXELS, colour)
            line.write("dies", 34 + len(PULLS), 0, RED)
            line.write("kills and dies", 40 + len(PULLS), 0, ORANGE)

    def _analysis(self, turn: int) -> "Analysis | None":
        if self.overlay is None:
            return None
        if self.overlay not in self._analysers:
            from ghosthouse.ants.bots.memetix.analysis import ReplayAnalyser

            self._analysers[self.overlay] = ReplayAnalyser(self.timeline, self.overlay)
        if self._latest is None or self._latest[0] != (self.overlay, turn):
            self._latest = (self.overlay, turn), self._analysers[self.overlay].analysis(turn)
        return self._latest[1]
