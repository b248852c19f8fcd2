"""The high scores, each of which opens its replay."""

from functools import partial

from ghosthouse.app.context import Context
from ghosthouse.app.inputs import Press
from ghosthouse.app.screens.menu import HINT_HEIGHT, MARGIN, page
from ghosthouse.app.screens.score_table import draw_table, row_of
from ghosthouse.app.screens.screen import Answer, Back, Screen
from ghosthouse.app.screens.watch import open_and_watch
from ghosthouse.base.geometry import STEPS, TILE_PIXELS
from ghosthouse.render.art.palette import PEACH
from ghosthouse.render.view2d.canvas import CENTRED, Box, Canvas


class HighScoresScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._table, self._cursor = context.storage.load_scores(), 0

    def press(self, press: Press) -> Answer:
        scores = self._table.scores
        if press.goes_back or (press.confirms and not scores):
            return Back()
        if press.menu_direction and scores:
            self._cursor = (self._cursor + STEPS[press.menu_direction][1]) % len(scores)
        return self._watch(self._cursor) if press.confirms else None

    def draw(self) -> Canvas:
        scores = self._table.scores
        canvas = page("High scores", "Enter watches the game. " * bool(scores) + "Esc goes back.")
        for place in range(len(scores)):
            top = int((row_of(place) - 0.5) * TILE_PIXELS)
            box = Box(MARGIN, top, canvas.width - 2 * MARGIN, 2 * TILE_PIXELS)
            point = partial(setattr, self, "_cursor", place)
            canvas.add_target(box, partial(self._watch, place), point)
        if entry := scores[self._cursor] if scores else None:
            about = f"{entry.date:%d %b %Y}, against {entry.ghosts}"
            canvas.say(
                about, canvas.width / 2, canvas.footer.top - HINT_HEIGHT, PEACH, align=CENTRED
            )
        return draw_table(canvas, self._table, entry)

    def _watch(self, place: int) -> Answer:
        path = self.context.storage.replays_folder / self._table.scores[place].replay
        if path.is_file():
            return open_and_watch(self.context, path)
        self.context.notify("Its replay is no longer there")
        return None
