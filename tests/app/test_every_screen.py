"""Every screen, at the sizes of a projector, a monitor and a phone."""

from itertools import combinations

import numpy as np
import pytest
from tour import SIZES, Visitor, tour

from ghosthouse.render.art.type import line_mask
from ghosthouse.render.view2d.canvas import ELLIPSIS, Box
from ghosthouse.render.view3d.shot import Shot

LEAST_TEXT_PIXELS = 11


def inked_box(ink):
    rows, cols = np.nonzero(line_mask(ink.text, ink.size)[0] > 128)
    return Box(ink.left + cols.min(), ink.top + rows.min(), np.ptp(cols) + 1, np.ptp(rows) + 1)


def shown_box(quad):
    return Box(quad.left, quad.top, quad.part.width * quad.scale, quad.part.height * quad.scale)


def overlap(one, other):
    across = min(one.left + one.width, other.left + other.width) - max(one.left, other.left)
    down = min(one.top + one.height, other.top + other.height) - max(one.top, other.top)
    return min(across, down) > 1


def is_within(inner, outer):
    corners = (
        (inner.left + 1, inner.top + 1),
        (inner.left + inner.width - 2, inner.top + inner.height - 2),
    )
    return all(outer.holds(*corner) for corner in corners)


@pytest.mark.parametrize(
    "size",
    [
        pytest.param(size, id=name, marks=[pytest.mark.thorough] * (name == "monitor"))
        for name, size in SIZES.items()
    ],
)
def test_no_text_is_clipped_covered_or_tiny_and_the_window_is_filled(home, size):
    visitor, window, count = Visitor(home, size), Box(0, 0, *size), 0
    for count, name in enumerate(tour(visitor)):  # noqa: B007
        frame, canvas = visitor.app.frame(size), visitor.app.picture()
        flat = frame.flat if isinstance(frame, Shot) else frame
        assert len(flat.inks) == len(canvas.labels), name
        boxes = [(ink.text, inked_box(ink)) for ink in flat.inks]
        for ink, (text, box) in zip(flat.inks, boxes, strict=True):
            assert ELLIPSIS not in text, name
            assert ink.size >= LEAST_TEXT_PIXELS, (name, text)
            assert is_within(box, window), (name, text)
            assert any(is_within(box, shown_box(quad)) for quad in flat.quads), (name, text)
        for (text, box), (other_text, other) in combinations(boxes, 2):
            assert not overlap(box, other), (name, text, other_text)
        if isinstance(frame, Shot):
            cut_out = [quad for quad in flat.quads if quad.pixels.shape == canvas.pixels.shape]
            covering = [quad.part for quad in cut_out if overlap(shown_box(quad), frame.view)]
            assert covering == ([canvas.dialog] if canvas.dialog else []), name
        elif len(flat.quads) == 1:
            shown = shown_box(flat.quads[0])
            assert max(shown.width / size[0], shown.height / size[1]) == pytest.approx(1), name
    assert count > 50
