"""Drawing the whole picture of an Ants replay, for a window or a file."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ghosthouse.ants.bots.catalogue import MEMETIX
from ghosthouse.ants.replays.timeline import Timeline
from ghosthouse.render.ants import board, panel
from ghosthouse.render.art.palette import ORANGE, PULLS, RED, SILVER
from ghosthouse.render.view2d.buttons import Button, buttons_height, draw_buttons, draw_slider
from ghosthouse.render.view2d.canvas import SMALL, Box, Canvas, blank
from ghosthouse.render.view2d.placing import Size

if TYPE_CHECKING:
    from ghosthouse.ants.bots.memetix.analysis import Analysis, ReplayAnalyser

FILE_SIZE = 800, 450
TURNS_PER_SECOND = 10

_MARGIN, _PANEL_WIDTH, _BAR_HEIGHT, _LEGEND_HEIGHT = 4, 192, 14, 12
_WIDE_HEIGHT, _TALL_WIDTH = 400, 260
"""The canvas's shorter side, in a landscape window and in a portrait one."""
_LEAST_WIDTH, _LEAST_TALL_HEIGHT = 480, 480
_PANEL_HEIGHT_BELOW, _PANEL_HEIGHT_PER_PLAYER = 166, 12


class Controls(NamedTuple):
    """What the window adds to the picture."""

    state: str = ""
    help: str = ""
    buttons: Sequence[Button] = ()
    scrub: Callable[[float], object] | None = None


_NO_CONTROLS = Controls()


def size_for(window: Size) -> Size:
    """Choose a canvas of a window's shape."""
    width, height = window
    if width >= height:
        scale = min(height / _WIDE_HEIGHT, width / _LEAST_WIDTH)
    else:
        scale = min(width / _TALL_WIDTH, height / _LEAST_TALL_HEIGHT)
    return round(width / scale), round(height / scale)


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

    def draw(
        self, time: float, size: Size = FILE_SIZE, controls: Controls = _NO_CONTROLS
    ) -> Canvas:
        """Draw the picture at a time in turns."""
        canvas = blank(*size)
        main, side = (canvas.part(*box) for box in self._halves(size))
        self.viewport.room = main.height - _BAR_HEIGHT - _LEGEND_HEIGHT, main.width
        analysis = self._analysis(int(time))
        pixels = board.draw_board(self.timeline, time, self.viewport, self.fog, analysis)
        (height, width), bar_top = pixels.shape, self.viewport.room[0]
        main.part((main.width - width) // 2, (bar_top - height) // 2, width, height).pixels[:] = (
            pixels
        )
        share = time / max(self.timeline.last_turn, 1)
        draw_slider(main, Box(0, bar_top, main.width, _BAR_HEIGHT), share, controls.scrub or float)
        self._draw_legend(main.part(0, bar_top + _BAR_HEIGHT, main.width, _LEGEND_HEIGHT), controls)
        buttons_top = side.height - buttons_height(controls.buttons, side.width)
        draw_buttons(side, controls.buttons, buttons_top)
        upper = side.part(0, 0, side.width, buttons_top - _MARGIN)
        self._panel.draw(upper, int(time), controls.state, controls.scrub)
        return canvas

    def _halves(self, size: Size) -> tuple[Box, Box]:
        """Divide a canvas between the board and the panel."""
        width, height = (side - 2 * _MARGIN for side in size)
        if width >= height:
            main = Box(_MARGIN, _MARGIN, width - _PANEL_WIDTH - 2 * _MARGIN, height)
            return main, Box(_MARGIN + width - _PANEL_WIDTH, _MARGIN, _PANEL_WIDTH, height)
        below = _PANEL_HEIGHT_BELOW + _PANEL_HEIGHT_PER_PLAYER * len(self.timeline.replay.names)
        main = Box(_MARGIN, _MARGIN, width, height - below - _MARGIN)
        return main, Box(_MARGIN, _MARGIN + height - below, width, below)

    def _draw_legend(self, line: Canvas, controls: Controls) -> None:
        x = 0.0
        if self.fog is not None:
            x += line.say(f"Fog of {self.fog}.", x, 0, SILVER, SMALL) + _MARGIN
        if self.overlay is None:
            line.say(controls.help, x, 0, SILVER, SMALL)
            return
        x += line.say(f"Memetix as {self.overlay}: pull", x, 0, SILVER, SMALL) + _MARGIN
        for colour in PULLS:
            line.fill(round(x), 1, _MARGIN, 8, colour)
            x += _MARGIN
        for text, colour in (("dies", RED), ("kills and dies", ORANGE)):
            x += line.say(text, x + _MARGIN, 0, colour, SMALL) + _MARGIN

    def _analysis(self, turn: int) -> "Analysis | None":
        if self.overlay is None:
            return None
        if self.overlay not in self._analysers:
            from ghosthouse.ants.bots.memetix.analysis import ReplayAnalyser

            self._analysers[self.overlay] = ReplayAnalyser(self.timeline, self.overlay)
        if self._latest is None or self._latest[0] != (self.overlay, turn):
            self._latest = (self.overlay, turn), self._analysers[self.overlay].analysis(turn)
        return self._latest[1]
