"""Picking a ghost team or a maze: built in, the player's own, or a class's."""

from collections.abc import Callable
from functools import partial

from ghosthouse.app.context import Context
from ghosthouse.app.inputs import Press
from ghosthouse.app.library import short_name
from ghosthouse.app.scores import MAX_STARS
from ghosthouse.app.screens.menu import Item, MenuScreen, text_top
from ghosthouse.app.screens.screen import Answer, Back
from ghosthouse.base.geometry import STEPS
from ghosthouse.render.art import sprites
from ghosthouse.render.art.palette import CYAN, GREY, YELLOW
from ghosthouse.render.art.sheets import tinted
from ghosthouse.render.view2d.canvas import FROM_RIGHT, Box, Canvas

_STAR_WIDTH, _GAP = 9, 4


class ChoiceScreen(MenuScreen):
    """Lists some names to pick from, each with a hint."""

    def __init__(
        self,
        context: Context,
        heading: str,
        hints: dict[str, str],
        current: str,
        on_choice: Callable[[str], None],
    ) -> None:
        def choose(name: str) -> Answer:
            on_choice(name)
            return Back()

        items = [
            Item(
                short_name(name),
                partial(choose, name),
                hint=hint,
                draw_more=partial(self.draw_more, name),
            )
            for name, hint in hints.items()
        ]
        super().__init__(context, heading, items)
        self.names = list(hints)
        self.menu.cursor = self.names.index(current) if current in hints else 0

    def draw_more(self, name: str, row: Canvas) -> float:
        return 0


class TeamsScreen(ChoiceScreen):
    """Lists the ghost teams to pick from, with the player's best score and rating for each."""

    def __init__(
        self, context: Context, rules: str, current: str, on_choice: Callable[[str], None]
    ) -> None:
        super().__init__(context, "Ghost teams", context.library.teams(), current, on_choice)
        self._rules, self._book = rules, context.storage.load_teams()
        self.help_line = f"Your best under {rules} rules. ← → give stars."

    def press(self, press: Press) -> Answer:
        across, _ = STEPS[press.menu_direction] if press.menu_direction else (0, 0)
        if across and self.menu.cursor < len(self.names):
            name = self.names[self.menu.cursor]
            self._rate(name, self._book[name].stars + across)
        return super().press(press)

    def draw_more(self, name: str, row: Canvas) -> float:
        team, left = self._book[name], row.width - MAX_STARS * _STAR_WIDTH
        for place in range(MAX_STARS):
            box = Box(left + place * _STAR_WIDTH, 0, _STAR_WIDTH, row.height)
            star = tinted(sprites.prop("star"), YELLOW if place < team.stars else GREY)
            row.place(star, box.left + _STAR_WIDTH // 2, row.height // 2 + 1)
            stars = 0 if team.stars == place + 1 else place + 1
            row.add_target(box, partial(self._rate, name, stars))
        best = f"{team.best[self._rules]:,}" if self._rules in team.best else ""
        return (
            row.width
            - left
            + _GAP
            + row.say(best, left - _GAP, text_top(row), CYAN, align=FROM_RIGHT)
        )

    def _rate(self, name: str, stars: int) -> None:
        with self.context.storage.changing_teams() as self._book:
            self._book[name].stars = min(max(stars, 0), MAX_STARS)
