"""Ghosts made from a few choices, and the Python file that they stand for."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from ghosthouse.base.geometry import Pixel, Tile, circle_round
from ghosthouse.base.outputs import FileKind
from ghosthouse.bots.python_bots import Personalities
from ghosthouse.game.game import Game
from ghosthouse.rules.common import GHOST_NAMES
from ghosthouse.rules.common.personalities import CLYDE_SHY_TILES, INKY_LEAD_TILES, PINKY_LEAD_TILES

_HEADING = '"""A ghost team. Try it with: ghosthouse play --watch THIS_FILE"""\n'
TEAM_FILE = FileKind("a designed team", rb'"""A ghost team\.')


class Rule(StrEnum):
    CHASE = "chase"
    FLANK = "flank"
    SHY = "shy"
    GUARD = "guard"


@dataclass(frozen=True)
class Design:
    """One ghost's way of choosing a target."""

    rule: Rule
    corner: Tile
    tiles_ahead: int = 0
    shy_tiles: int = CLYDE_SHY_TILES
    pivot: int = 0
    """The number of the ghost from which a flanker's line starts."""

    @property
    def summary(self) -> str:
        ahead = f"{self.tiles_ahead} tile{'s' * (self.tiles_ahead != 1)} ahead of Pac-Man"
        aim = ahead if self.tiles_ahead else "at Pac-Man"
        pivot = GHOST_NAMES[self.pivot].title()
        return {
            Rule.CHASE: f"Aims {aim}.",
            Rule.FLANK: f"Doubles the line from {pivot} to {aim.removeprefix('at ')}.",
            Rule.SHY: f"Aims {aim}, but retreats when within {self.shy_tiles} tiles.",
            Rule.GUARD: "Circles his corner.",
        }[self.rule]

    def guides(self, game: Game) -> list[list[Pixel]]:
        """Draw how the target of a chase comes about."""
        pacman = game.pacman.tile
        ahead, start = (
            pacman.ahead(game.pacman.facing, self.tiles_ahead),
            game.ghosts[self.pivot].tile,
        )
        end = Tile(2 * ahead.col - start.col, 2 * ahead.row - start.row)
        more = {
            Rule.FLANK: [[start.centre, end.centre]],
            Rule.SHY: [circle_round(pacman, self.shy_tiles)],
        }
        return (
            []
            if self.rule == Rule.GUARD
            else [[pacman.centre, ahead.centre], *more.get(self.rule, [])]
        )


def arcade_designs(corners: tuple[Tile, ...]) -> dict[str, Design]:
    """Design four ghosts like the arcade's, without its quirks."""
    rules = Rule.CHASE, Rule.CHASE, Rule.FLANK, Rule.SHY
    leads, pivots = (0, PINKY_LEAD_TILES, INKY_LEAD_TILES, 0), (1, 0, 0, 0)
    choices = zip(GHOST_NAMES, rules, corners, leads, pivots, strict=True)
    return {
        name: Design(rule, corner, lead, pivot=pivot) for name, rule, corner, lead, pivot in choices
    }


def source_of(designs: Mapping[str, Design]) -> str:
    """Write the file that a student would have written for these ghosts."""
    return "\n\n".join([_HEADING, *(_function(*each) for each in designs.items())])


def team_of(designs: Mapping[str, Design]) -> Personalities:
    """Run that very source, so that what is shown is what is saved."""
    functions: dict[str, Any] = {}
    exec(source_of(designs), functions)
    return Personalities("designed", {name: functions[name] for name in designs})


def _function(name: str, design: Design) -> str:
    corner, ahead = f"return {design.corner.col}, {design.corner.row}", "game.pacman.tile"
    if design.tiles_ahead:
        ahead += f".ahead(game.pacman.facing, {design.tiles_ahead})"
    pivot = design.pivot and f"{design.pivot} % len(game.ghosts)"  # A maze may have fewer.
    scatter = ['if ghost.mode == "scatter":', f"    {corner}"]
    body = {
        Rule.CHASE: [*scatter, f"return {ahead}"],
        Rule.FLANK: [
            *scatter,
            f"middle = {ahead}",
            f"start = game.ghosts[{pivot}].tile  # {GHOST_NAMES[design.pivot].title()}",
            "return 2 * middle.col - start.col, 2 * middle.row - start.row",
        ],
        Rule.SHY: [
            "across = game.pacman.tile.col - ghost.tile.col",
            "down = game.pacman.tile.row - ghost.tile.row",
            f'if ghost.mode == "scatter" or across**2 + down**2 < {design.shy_tiles}**2:',
            f"    {corner}",
            f"return {ahead}",
        ],
        Rule.GUARD: [corner],
    }[design.rule]
    lines = [f'"""{design.summary}"""', *body]
    return "".join([f"def {name}(game, ghost):\n", *(f"    {line}\n" for line in lines)])
