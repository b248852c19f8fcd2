"""Drawing the whole picture of an Ants replay, for a window or a file."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ghosthouse.ants.bots.catalogue import CHAMPION, MEMETIX
from ghosthouse.ants.replays.timeline import Timeline
from ghosthouse.render.ants import board, panel
from ghosthouse.render.ants.overlays import Overlay, overlay_of
from ghosthouse.render.ants.painting import Viewport
from ghosthouse.render.art.palette import PULLS, SILVER
from ghosthouse.render.view2d.buttons import Button, buttons_height, draw_buttons, draw_slider
from ghosthouse.render.view2d.canvas import SMALL, Box, Canvas, blank
from ghosthouse.render.view2d.placing import Size

if TYPE_CHECKING:
    from ghosthouse.ants.bots.analyser import Analysis, ReplayAnalyser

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
        self.timeline, self.viewport = timeline, Viewport(timeline.shape)
        self.fog, self.overlay = fog, overlay
        """The players whose sight, and whose thinking, are shown."""
        self._panel = panel.Panel(timeline)
        self._analysers: dict[int, ReplayAnalyser[Any, Analysis]] = {}
        self._latest: tuple[tuple[int, int], Overlay] | None = None

    @property
    def usual_overlay(self) -> int:
        """The overlay's default player: the one whose fog is shown, a champion or a Memetix."""
        names = [name.lower() for name in self.timeline.replay.names]
        claims = [(CHAMPION in name, MEMETIX in name) for name in names]
        return claims.index(max(claims)) if self.fog is None else self.fog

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
        overlay = self._overlay_at(int(time))
        pixels = board.draw_board(self.timeline, time, self.viewport, self.fog, overlay)
        (height, width), bar_top = pixels.shape, self.viewport.room[0]
        main.part((main.width - width) // 2, (bar_top - height) // 2, width, height).pixels[:] = (
            pixels
        )
        share = time / max(self.timeline.last_turn, 1)
        draw_slider(main, Box(0, bar_top, main.width, _BAR_HEIGHT), share, controls.scrub or float)
        legend = main.part(0, bar_top + _BAR_HEIGHT, main.width, _LEGEND_HEIGHT)
        self._draw_legend(legend, controls, overlay)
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

    def _draw_legend(self, line: Canvas, controls: Controls, overlay: Overlay | None) -> None:
        x = 0.0
        if self.fog is not None:
            x += line.say(f"Fog of {self.fog}.", x, 0, SILVER, SMALL) + _MARGIN
        if overlay is None:
            line.say(controls.help, x, 0, SILVER, SMALL)
            return
        title = f"{overlay.bot} as {self.overlay}: {overlay.soil_meaning}"
        x += line.say(title, x, 0, SILVER, SMALL) + _MARGIN
        for colour in PULLS:
            line.fill(round(x), 1, _MARGIN, 8, colour)
            x += _MARGIN
        for text, colour in overlay.meanings.items():
            x += line.say(text, x + _MARGIN, 0, colour, SMALL) + _MARGIN

    def _overlay_at(self, turn: int) -> Overlay | None:
        if self.overlay is None:
            return None
        if self.overlay not in self._analysers:
            from ghosthouse.ants.bots.analyser import analyser_for

            self._analysers[self.overlay] = analyser_for(self.timeline, self.overlay)
        if self._latest is None or self._latest[0] != (self.overlay, turn):
            analysis = self._analysers[self.overlay].analysis(turn)
            self._latest = (self.overlay, turn), overlay_of(analysis)
        return self._latest[1]
