"""Beside the board: the players, and graphs of their ants and scores."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from ghosthouse.ants.replays.timeline import Timeline
from ghosthouse.ants.settings import Status
from ghosthouse.render.art.palette import COLONY_COLOURS, SHADES, SILVER, WHITE, Pixels
from ghosthouse.render.view2d.buttons import Slide
from ghosthouse.render.view2d.canvas import FROM_RIGHT, LARGE, TEXT, Box, Canvas

_LINE_HEIGHT, _COLUMN_WIDTH = 12, 34
_MOST_GRAPH_HEIGHT = 90
_DASH_PIXELS = 4


class Panel:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._graphs = {"Ants": timeline.ant_counts, "Score": timeline.scores}
        self._plot = lru_cache(maxsize=len(self._graphs))(self._new_plot)

    def draw(
        self, canvas: Canvas, turn: int, state: str, scrub: Callable[[float], object] | None
    ) -> None:
        """Fill a canvas. The graphs stand side by side if there is little room below the table."""
        timeline = self._timeline
        canvas.say(f"Turn {turn} of {timeline.last_turn}", 0, 0, size=LARGE)
        ending = timeline.replay.replaydata.cutoff if turn == timeline.last_turn else ""
        canvas.say(ending or state, 0, 16, SILVER, room=canvas.width - 2 * _COLUMN_WIDTH)
        top = self._draw_table(canvas, turn, 16)
        width, height = canvas.width, canvas.height - top
        if height < 1.5 * _MOST_GRAPH_HEIGHT:
            boxes = [Box(left, top, width // 2 - 3, height) for left in (0, width // 2 + 3)]
        else:
            height = min(height // 2, _MOST_GRAPH_HEIGHT + _LINE_HEIGHT)
            boxes = [Box(0, each, width, height - 4) for each in (top, top + height)]
        for title, box in zip(self._graphs, boxes, strict=True):
            self._draw_graph(canvas.part(*box), title, turn, scrub)

    def _draw_table(self, canvas: Canvas, turn: int, top: int) -> int:
        def figures(texts: list[str], colour: int) -> None:
            for text, right in zip(
                texts, (canvas.width - _COLUMN_WIDTH, canvas.width), strict=True
            ):
                canvas.say(text, right, top, colour, align=FROM_RIGHT)

        figures(list(self._graphs), SILVER)
        for player, name in enumerate(self._timeline.replay.names):
            top, colour = top + _LINE_HEIGHT, COLONY_COLOURS[player]
            label = f"{player} {self._fault(player, turn)}{name}"
            canvas.say(label, 0, top, colour, room=canvas.width - 2 * _COLUMN_WIDTH + 8)
            figures([str(series[player, turn]) for series in self._graphs.values()], colour)
        return top + _LINE_HEIGHT + 6

    def _fault(self, player: int, turn: int) -> str:
        """Say why a player has been dropped, if it has been by now."""
        replay = self._timeline.replay
        status = replay.status[player] if replay.status and replay.playerturns else Status.SURVIVED
        if status in (Status.SURVIVED, Status.ELIMINATED) or turn < replay.playerturns[player]:
            return ""
        return f"({status}) "

    def _draw_graph(
        self, canvas: Canvas, title: str, turn: int, scrub: Callable[[float], object] | None
    ) -> None:
        canvas.say(title, 0, 0, SILVER)
        canvas.say(f"most {self._graphs[title].max()}", canvas.width, 0, WHITE, TEXT, FROM_RIGHT)
        box = Box(0, _LINE_HEIGHT, canvas.width, canvas.height - _LINE_HEIGHT)
        canvas.fill(*box, SHADES[0])
        cursor = turn * (box.width - 1) // max(self._timeline.last_turn, 1)
        canvas.fill(cursor, box.top, 1, box.height, WHITE)
        canvas.stamp(self._plot(title, box.width, box.height), 0, box.top)
        if scrub:
            canvas.add_target(box, Slide(scrub))

    def _new_plot(self, title: str, width: int, height: int) -> Pixels:
        """Draw a line for each player. A column spans all the values of the turns it covers."""
        series, pixels = self._graphs[title], np.zeros((height, width), np.uint8)
        least, most = min(series.min(), 0), max(series.max(), 1)
        heights = (most - series) * (height - 1) // (most - least)
        turns = np.arange(width + 1) * (series.shape[1] - 1) // width
        for col in range(width):
            # Lines that lie on one another take turns to be on top.
            for player in np.roll(range(len(heights)), col // _DASH_PIXELS):
                span = heights[player, turns[col] : turns[col + 1] + 1]
                pixels[span.min() : span.max() + 1, col] = COLONY_COLOURS[player]
        return pixels
