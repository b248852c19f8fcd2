"""Drawing an Ants board."""

import numpy as np

from ghosthouse.ants.maps.torus import Coords, Mask
from ghosthouse.ants.replays.timeline import WAY_STEPS, BoardState, Timeline
from ghosthouse.render.ants.overlays import Overlay
from ghosthouse.render.ants.painting import Viewport, magnified, stamp
from ghosthouse.render.art import palette
from ghosthouse.render.art.palette import COLONY_COLOURS, Pixels

_COLONIES = np.array(COLONY_COLOURS, np.uint8)


def draw_board(
    timeline: Timeline,
    time: float,
    viewport: Viewport,
    fog: int | None = None,
    overlay: Overlay | None = None,
) -> Pixels:
    """Draw the board at a time in turns. Between turns, ants are partway to their squares."""
    turn = int(time)
    state = timeline.at(turn)
    sight = np.ones(timeline.shape, bool) if fog is None else timeline.sight(state, fog)
    ground = np.where(
        timeline.water, palette.POND, overlay.soil if overlay else palette.SOIL
    ).astype(np.uint8)
    if fog is not None:
        ground[~sight & timeline.water] = palette.POND_IN_FOG
        ground[~sight & (ground == palette.SOIL)] = palette.SOIL_IN_FOG
        ground[timeline.first_seen(fog) > turn] = palette.BLACK
    if overlay:
        ground[overlay.guessed_water & ~sight] = palette.POND_IN_FOG
    pixels = magnified(ground, viewport)
    for kind, squares, colours in overlay.marks if overlay else []:
        stamp(pixels, viewport, kind, squares, colours)
    _draw_things(pixels, viewport, state, sight, time - turn)
    return pixels


def draw_position(water: Mask, state: BoardState) -> Pixels:
    """Draw a whole board without a replay."""
    viewport = Viewport((water.shape[0], water.shape[1]), has_whole_squares=True)
    pixels = magnified(np.where(water, palette.POND, palette.SOIL).astype(np.uint8), viewport)
    _draw_things(pixels, viewport, state, np.ones_like(water), 0)
    return pixels


def _draw_things(
    pixels: Pixels, viewport: Viewport, state: BoardState, sight: Mask, progress: float
) -> None:
    def seen(things: Coords) -> Mask:
        return sight[things[:, 0], things[:, 1]]

    def draw(kind: str, things: Coords, colour: int | None = None) -> None:
        shown = things[seen(things)]
        stamp(pixels, viewport, kind, shown[:, :2], colour or _COLONIES[shown[:, -1]])

    draw("ring", state.razed, palette.GREY)
    draw("ring", state.hills)
    draw("crumb", state.food, palette.CRUMB)
    draw("cross", state.dead)
    ants, ways = state.ants[seen(state.ants)], state.ways[seen(state.ants)]
    places = ants[:, :2] + progress * WAY_STEPS[ways]
    stamp(pixels, viewport, "dot", places, _COLONIES[ants[:, -1]])
