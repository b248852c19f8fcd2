"""Beside the board: the players, and graphs of their ants and scores."""

import numpy as np
from numpy.typing import NDArray

from ghosthouse.ants.replays.timeline import Timeline
from ghosthouse.ants.settings import Status
from ghosthouse.base.geometry import TILE_PIXELS
from ghosthouse.render.art.palette import COLONY_COLOURS, GREY, SHADES, WHITE, Pixels
from ghosthouse.render.view2d.canvas import Canvas

COLS = 24
WIDTH = COLS * TILE_PIXELS
GRAPH_HEIGHT = 64

_NAME_LETTERS = 13
_LINE_ROWS = 1.25
_DASH_PIXELS = 4


class Panel:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._graphs = {"ants": timeline.ant_counts, "score": timeline.scores}
        self._plots = {title: _plot(series) for title, series in self._graphs.items()}

    def draw(self, canvas: Canvas, turn: int) -> float:
        """Draw the panel, and return the first row of text that is left free."""
        timeline, replay = self._timeline, self._timeline.replay
        canvas.write(f"turn {turn} of {timeline.last_turn}", 0, 0)
        if turn == timeline.last_turn:
            canvas.write(replay.replaydata.cutoff or "", 0, _LINE_ROWS, GREY)
        canvas.write("ants score".rjust(COLS), 0, 3, GREY)
        row = 3 + _LINE_ROWS
        for player, name in enumerate(replay.names):
            ants, score = (series[player, turn] for series in self._graphs.values())
            label = self._label(player, name, turn).ljust(_NAME_LETTERS - 1)
            canvas.write(f"{player} {label}{ants:4}{score:6}", 0, row, COLONY_COLOURS[player])
            row += _LINE_ROWS
        cursor = turn * (WIDTH - 1) // max(timeline.last_turn, 1)
        for title, series in self._graphs.items():
            canvas.write(f"{title}{f'max {series.max()}':>{COLS - len(title)}}", 0, row + 1, GREY)
            top = int((row + 1 + _LINE_ROWS) * TILE_PIXELS)
            canvas.fill(0, top, WIDTH, GRAPH_HEIGHT, SHADES[0])
            canvas.fill(cursor, top, 1, GRAPH_HEIGHT, WHITE)
            canvas.stamp(self._plots[title], 0, top)
            row = (top + GRAPH_HEIGHT) / TILE_PIXELS
        return row + 1

    def _label(self, player: int, name: str, turn: int) -> str:
        """A player's name, or once it has been dropped, a short name and the reason."""
        replay, room = self._timeline.replay, _NAME_LETTERS - 1
        status = replay.status[player] if replay.status and replay.playerturns else Status.SURVIVED
        if status in (Status.SURVIVED, Status.ELIMINATED) or turn < replay.playerturns[player]:
            return name[:room]
        return f"{name[:4]} {status}"[:room]


def _plot(series: NDArray[np.int64]) -> Pixels:
    """Draw a line for each player. Each column spans all the values of the turns that it covers."""
    pixels = np.zeros((GRAPH_HEIGHT, WIDTH), np.uint8)
    least, most = min(series.min(), 0), max(series.max(), 1)
    heights = (most - series) * (GRAPH_HEIGHT - 1) // (most - least)
    turns = np.arange(WIDTH + 1) * (series.shape[1] - 1) // WIDTH
    for col in range(WIDTH):
        # Lines that lie on one another take turns to be on top.
        for player in np.roll(range(len(heights)), col // _DASH_PIXELS):
            span = heights[player, turns[col] : turns[col + 1] + 1]
            pixels[span.min() : span.max() + 1, col] = COLONY_COLOURS[player]
    return pixels
