"""The reading font."""

import string
import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from ghosthouse.render.art.type import line_mask, text_width, wrapped
from ghosthouse.render.view2d.canvas import blank


def shape(text):
    return line_mask(text, 30)[0].tobytes()


def test_every_character_has_a_shape_of_its_own():
    characters = [
        *string.ascii_letters,
        *string.digits,
        *string.punctuation,
        *"ëéèêÅñçłßøÆğőșễ←↑→↓",
    ]
    assert len({shape(each) for each in [*characters, "中"]}) == len(characters) + 1


def test_an_accent_may_be_a_character_of_its_own():
    assert shape(unicodedata.normalize("NFD", "Zoë")) == shape("Zoë") != shape("Zoe")


@given(st.text(max_size=80), st.integers(120, 300))
def test_wrapping_loses_nothing_and_any_text_stays_in_its_room(text, width):
    lines = wrapped(text, 9.5, width)
    assert "".join("".join(lines).split()) == "".join(text.split())
    assert all(text_width(line, 9.5) <= width for line in lines)
    canvas = blank(width, 20)
    assert canvas.say(text, 0, 0) <= width
    assert all(line_mask(label.text, 12)[0].ndim == 2 for label in canvas.labels)
