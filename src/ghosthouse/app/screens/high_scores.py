"""The high-score table, and entering initials into it."""

import string

from msgspec.structs import replace

from ghosthouse.app.context import Context
from ghosthouse.app.inputs import Press
from ghosthouse.app.scores import INITIALS, TABLE_ROWS, Score, ScoreTable
from ghosthouse.app.screens.menu import HINT_ROW, LIST_ROW, page
from ghosthouse.app.screens.screen import Answer, Back, Screen
from ghosthouse.base.geometry import STEPS, TILE_PIXELS
from ghosthouse.render.art import sprites
from ghosthouse.render.art.palette import GHOST_COLOURS, GREY, PEACH, WHITE, YELLOW
from ghosthouse.render.view2d.canvas import Canvas
from ghosthouse.rules.arcade.levels import level_row

_ALPHABET = "-" + string.ascii_uppercase + string.digits + ". "
_INITIALS_COL, _FIRST_ROW = 6, LIST_ROW + 2
_BLINK_TICKS = 12


def draw_table(table: ScoreTable, help_line: str, new: Score | None = None) -> Canvas:
    """Draw the ten best games. A star marks one that was not played on the usual settings."""
    canvas = page("high scores", help_line)
    canvas.write("    name   score level", 2, LIST_ROW - 0.5, GREY)
    for place in range(TABLE_ROWS):
        row = _FIRST_ROW + 2 * place
        if place >= len(table.scores):
            canvas.write(f"{place + 1:2}", 2, row, GREY)
            continue
        entry = table.scores[place]
        is_new = new is not None and entry.replay == new.replay
        colour = YELLOW if is_new else WHITE if new else GHOST_COLOURS[place % len(GHOST_COLOURS)]
        star = "" if entry.is_usual else "*"
        line = f"{place + 1:2}  {entry.initials:3} {entry.score:8}{star:1} {entry.level:3}"
        canvas.write(line, 2, row, colour)
        canvas.place(sprites.fruit(level_row(entry.level).fruit), 199, row * TILE_PIXELS + 5)
    if not all(entry.is_usual for entry in table.scores):
        canvas.centre("* on other settings", HINT_ROW - 2, GREY)
    return canvas


class HighScoresScreen(Screen):
    """Shows the table until the player confirms or goes back."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._table = context.storage.load_scores()

    def press(self, press: Press) -> Answer:
        return Back() if press.confirms or press.goes_back else None

    def draw(self) -> Canvas:
        return draw_table(self._table, "esc back")


class InitialsScreen(Screen):
    """Takes initials, typed or dialled with a stick, for a score that is already in the table."""

    takes_every_key = True

    def __init__(self, context: Context, entry: Score, player: str) -> None:
        super().__init__(context)
        self._entry, self._player = entry, player
        self._table = context.storage.load_scores()
        self._letters = list(entry.initials)
        self._cursor = 0

    def press(self, press: Press) -> Answer:
        if len(press.key) == 1 and press.key.upper() in _ALPHABET:
            self._type(press.key.upper())
        elif press.key == "space":
            self._type(" ")
        elif press.key == "backspace":
            self._cursor = max(self._cursor - 1, 0)
            self._letters[self._cursor] = _ALPHABET[0]
        elif press.menu_direction:
            self._dial(*STEPS[press.menu_direction])
        elif press.confirms and press.is_gamepad and self._cursor < INITIALS - 1:
            self._cursor += 1
        elif press.confirms or press.goes_back:
            return Back()
        return None

    def draw(self) -> Canvas:
        self._entry.initials = "".join(self._letters)
        self._table.enter(self._entry)
        canvas = draw_table(self._table, "type or ↑↓   enter done", self._entry)
        canvas.centre(f"{self._player}your initials".lstrip(), HINT_ROW + 0.5, PEACH)
        is_lit = self._cursor < INITIALS and self.ticks // _BLINK_TICKS % 3 != 2
        if is_lit and self._entry in self._table.scores:
            row = _FIRST_ROW + 2 * self._table.scores.index(self._entry)
            canvas.write("_", _INITIALS_COL + self._cursor, row + 0.375, YELLOW)
        return canvas

    def close(self) -> None:
        self.context.storage.enter_score(replace(self._entry, initials="".join(self._letters)))

    def _type(self, letter: str) -> None:
        if self._cursor < INITIALS:
            self._letters[self._cursor] = letter
            self._cursor += 1

    def _dial(self, across: int, down: int) -> None:
        self._cursor = min(max(self._cursor + across, 0), INITIALS - 1)
        place = _ALPHABET.index(self._letters[self._cursor]) - down
        self._letters[self._cursor] = _ALPHABET[place % len(_ALPHABET)]
