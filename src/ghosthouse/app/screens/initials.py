"""Entering initials into the high-score table."""

import string
from functools import partial

from msgspec.structs import replace

from ghosthouse.app.context import Context
from ghosthouse.app.inputs import Command, Press
from ghosthouse.app.scores import INITIALS, Score
from ghosthouse.app.screens.menu import page
from ghosthouse.app.screens.score_table import INITIALS_COL, draw_table, row_of
from ghosthouse.app.screens.screen import Answer, Back, Screen
from ghosthouse.base.geometry import STEPS
from ghosthouse.render.art.palette import PEACH, YELLOW
from ghosthouse.render.view2d.buttons import BUTTON_GAP, Button, draw_button
from ghosthouse.render.view2d.canvas import CENTRED, Box, Canvas, sentence

_ALPHABET = "-" + string.ascii_uppercase + string.digits + ". "
_BLINK_TICKS = 12
_DIALS_TOP, _DIAL_WIDTH, _DIAL_HEIGHT = 236, 30, 17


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
        canvas = page("High scores", "Type or use the arrows. Enter when done.", has_way_back=False)
        draw_table(canvas, self._table, self._entry)
        prompt = sentence(f"{self._player}your initials")
        canvas.say(prompt, canvas.width / 2, _DIALS_TOP - 13, PEACH, align=CENTRED)
        is_lit = self._cursor < INITIALS and self.ticks // _BLINK_TICKS % 3 != 2
        if is_lit and self._entry in self._table.scores:
            row = row_of(self._table.scores.index(self._entry))
            canvas.write("_", INITIALS_COL + self._cursor, row + 0.375, YELLOW)
        self._draw_dials(canvas)
        return canvas

    def _draw_dials(self, canvas: Canvas) -> None:
        """Draw a pair of buttons for each letter, for those who have no keyboard."""
        left, pitch = 32, _DIAL_WIDTH + BUTTON_GAP
        for place, letter in enumerate(self._letters):
            for row, down in enumerate((-1, 1)):
                box = Box(
                    left + place * pitch,
                    _DIALS_TOP + row * (_DIAL_HEIGHT + 1),
                    _DIAL_WIDTH,
                    _DIAL_HEIGHT,
                )
                turn = partial(self._dial, place - self._cursor, down)
                draw_button(canvas, box, Button(f"↑ {letter}" if down < 0 else "↓", turn))
        done = Box(left + INITIALS * pitch + 8, _DIALS_TOP, 56, 2 * _DIAL_HEIGHT + 1)
        draw_button(canvas, done, Button("Done", Command.CONFIRM))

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
