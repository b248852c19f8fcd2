"""The team picker."""

from collections.abc import Callable
from functools import partial

from ghosthouse.app.context import Context
from ghosthouse.app.inputs import Press
from ghosthouse.app.scores import MAX_STARS
from ghosthouse.app.screens.menu import LIST_ROW, Item, MenuScreen
from ghosthouse.app.screens.screen import Answer, Back
from ghosthouse.base.geometry import STEPS, TILE_PIXELS
from ghosthouse.bots.catalogue import CATALOGUE, Side
from ghosthouse.render.art import sprites
from ghosthouse.render.art.palette import CYAN, GREY, YELLOW
from ghosthouse.render.art.sheets import tinted
from ghosthouse.render.view2d.canvas import Canvas

_TEAMS = CATALOGUE[Side.GHOSTS]
_BEST_END_COL, _STARS_X, _STAR_PIXELS = 23, 191, 6


class TeamsScreen(MenuScreen):
    """Lists the ghost teams to pick from, with the player's best score and rating for each."""

    help_line = "←→ stars   enter choose"
    label_col = 2

    def __init__(
        self, context: Context, rules: str, current: str, on_choice: Callable[[str], None]
    ) -> None:
        items = [
            Item(name, partial(self._choose, name), hint=listing.summary)
            for name, listing in _TEAMS.items()
        ]
        super().__init__(context, "ghost teams", items)
        self.menu.cursor = list(_TEAMS).index(current)
        self._rules, self._on_choice = rules, on_choice
        self._book = context.storage.load_teams()

    def press(self, press: Press) -> Answer:
        across, _ = STEPS[press.menu_direction] if press.menu_direction else (0, 0)
        if across and (name := self.menu.items[self.menu.cursor].label) in _TEAMS:
            with self.context.storage.changing_teams() as self._book:
                self._book[name].stars = min(max(self._book[name].stars + across, 0), MAX_STARS)
        return super().press(press)

    def draw(self) -> Canvas:
        canvas = super().draw()
        heading = f"best, {self._rules}"
        canvas.write(heading, _BEST_END_COL - len(heading), LIST_ROW - 1.5, GREY)
        for index, name in enumerate(_TEAMS):
            team, row = self._book[name], LIST_ROW + 2 * index
            best = str(team.best.get(self._rules, "-"))
            canvas.write(best, _BEST_END_COL - len(best), row, CYAN)
            for place in range(MAX_STARS):
                star = tinted(sprites.prop("star"), YELLOW if place < team.stars else GREY)
                canvas.place(star, _STARS_X + place * _STAR_PIXELS, row * TILE_PIXELS + 5)
        return canvas

    def _choose(self, name: str) -> Answer:
        self._on_choice(name)
        return Back()
