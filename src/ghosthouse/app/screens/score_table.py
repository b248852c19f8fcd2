"""The picture of the high-score table."""

from ghosthouse.app.scores import TABLE_ROWS, Score, ScoreTable
from ghosthouse.base.geometry import TILE_PIXELS
from ghosthouse.render.art import sprites
from ghosthouse.render.art.palette import GHOST_COLOURS, SILVER, WHITE, YELLOW
from ghosthouse.render.view2d.canvas import CENTRED, SMALL, Canvas
from ghosthouse.rules.arcade.levels import level_row

INITIALS_COL = 6
_FIRST_ROW, _NOTE_TOP = 6.5, 211


def row_of(place: int) -> float:
    """Find the row of tiles of one of the ten places."""
    return _FIRST_ROW + 2 * place


def draw_table(canvas: Canvas, table: ScoreTable, marked: Score | None = None) -> Canvas:
    """Draw the ten best games. A star marks one that was not played on the usual settings."""
    canvas.write("    name   score level", 2, _FIRST_ROW - 2, SILVER)
    for place in range(TABLE_ROWS):
        row = row_of(place)
        if place >= len(table.scores):
            canvas.write(f"{place + 1:2}", 2, row, SILVER)
            continue
        entry, colour = table.scores[place], GHOST_COLOURS[place % len(GHOST_COLOURS)]
        if marked:
            colour = YELLOW if entry.replay == marked.replay else WHITE
        star = "" if entry.is_usual else "*"
        line = f"{place + 1:2}  {entry.initials:3} {entry.score:8}{star:1} {entry.level:3}"
        canvas.write(line, 2, row, colour)
        canvas.place(sprites.fruit(level_row(entry.level).fruit), 199, int(row * TILE_PIXELS) + 5)
    if not all(entry.is_usual for entry in table.scores):
        canvas.say("* on other settings", canvas.width / 2, _NOTE_TOP, SILVER, SMALL, CENTRED)
    return canvas
