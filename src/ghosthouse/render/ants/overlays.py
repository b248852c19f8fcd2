"""Turning what Memetix or the champion thinks into colours and marks for the board."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ghosthouse.ants.maps.torus import Mask
from ghosthouse.ants.replays.timeline import WAY_STEPS
from ghosthouse.render.art import palette
from ghosthouse.render.art.palette import ORANGE, RED, SILVER, Pixels

if TYPE_CHECKING:
    from ghosthouse.ants.bots.analyser import Analysis
    from ghosthouse.ants.bots.champion.analysis import Plans
    from ghosthouse.ants.bots.memetix.analysis import Gravity

_SHADES = np.array([palette.SOIL, *palette.PULLS], np.uint8)
_PULL_STEPS = np.geomspace(0.003, 10, len(palette.PULLS))
_CHANCE_STEPS = np.linspace(0, 0.8, len(palette.PULLS))
_NOTABLE_CHANCE = 0.15
_JOB_COLOURS = {
    "food": palette.WHITE,
    "scout": palette.GREEN,
    "follow": palette.CYAN,
    "front": palette.YELLOW,
    "guard": palette.SKY,
    "raid": palette.PEACH,
    "siege": palette.PINK,
}
_LINE_SQUARES, _STUB_SQUARES, _SPECKS_PER_LINE = 6, 1.5, 96
"""A line points at an ant's goal, up to a length. An ant with none shows its next step."""


class Mark(NamedTuple):
    kind: str
    squares: NDArray[np.number]
    colour: int


class Overlay(NamedTuple):
    """What to draw for one analysis, and the words of its legend."""

    bot: str
    soil: Pixels
    soil_meaning: str
    marks: list[Mark]
    meanings: dict[str, int]
    guessed_water: Mask


def overlay_of(analysis: "Analysis") -> Overlay:
    from ghosthouse.ants.bots.memetix.analysis import Gravity

    return _of_gravity(analysis) if isinstance(analysis, Gravity) else _of_plans(analysis)


def _of_gravity(analysis: "Gravity") -> Overlay:
    soil = _SHADES[np.searchsorted(_PULL_STEPS, analysis.gravity)]
    marks = [
        Mark("frame", np.argwhere(analysis.trades), ORANGE),
        Mark("frame", np.argwhere(analysis.deaths), RED),
    ]
    meanings = {"dies": RED, "kills and dies": ORANGE}
    return Overlay("Memetix", soil, "pull", marks, meanings, np.zeros(soil.shape, bool))


def _of_plans(plans: "Plans") -> Overlay:
    from ghosthouse.ants.bots.champion.jobs import JOB_NAMES

    soil, lines = _SHADES[np.searchsorted(_CHANCE_STEPS, plans.forecast)], _lines(plans)
    marks = [
        Mark("speck", lines[plans.jobs == JOB_NAMES.index(job)].reshape(-1, 2), colour)
        for job, colour in _JOB_COLOURS.items()
    ]
    marks += [
        Mark("circle", plans.remembered_enemies, SILVER),
        Mark("ring", plans.inferred_hills, palette.WHITE),
        Mark("frame", np.argwhere(plans.kills >= _NOTABLE_CHANCE), ORANGE),
        Mark("frame", np.argwhere(plans.deaths >= _NOTABLE_CHANCE), RED),
    ]
    meanings = {"kill": ORANGE, "risk": RED, "unseen": SILVER, **_JOB_COLOURS}
    return Overlay("Champion", soil, "forecast", marks, meanings, plans.inferred_water)


def _lines(plans: "Plans") -> NDArray[np.float64]:
    """For each ant, the points of a line that shows where it is going."""
    shape = np.array(plans.forecast.shape)
    offsets = (plans.goals - plans.ants + shape // 2) % shape - shape // 2
    lengths = np.linalg.norm(offsets, axis=1, keepdims=True)
    shortened = offsets * _LINE_SQUARES / np.maximum(lengths, _LINE_SQUARES)
    ends = np.where(lengths > 0, shortened, WAY_STEPS[plans.ways] * _STUB_SQUARES)
    shares = np.linspace(0, 1, _SPECKS_PER_LINE)[:, None]
    return np.asarray(plans.ants[:, None] + shares * ends[:, None], np.float64)
