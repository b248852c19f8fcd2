import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ghosthouse as gh
from ghosthouse.match.moves import format_moves, parse_moves


@pytest.mark.parametrize(
    "text",
    [
        "L2 D1 N1", "l2 d1 n1", "L2,D1,N1", "L2, D1; N1,", "L2\r\n\r\nD1\rN1\n", "\tL 2  D 1 N01",
        "L2D1N1", "L1 L1 U0 D1 N1", "# first\nL2 # R9\nD1 N1", "My level 1 pattern\n\nL2 D1 N1",
        "# first\rL2 D1 N1", "My pattern\rL2 D1 N1", "Level 19\nL2 D1 N1",
        "The right way, levels 5-16 (v1.2)\nL2 D1 N1", "The 9th key, 2024-03-01 12:30\nL2 D1 N1",
        "My pattern # L57 was too long\nL2 D1 N1", "Run\r\r\nL2\r\r\nD1 N1",
    ],
)  # fmt: skip
def test_moves_as_people_type_them(text):
    assert parse_moves(text).tolist() == [3, 3, 2, 4]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("L2 X5", "line 1, column 4: 'X5' is not a move"),
        ("X5\nL2", "line 1, column 1: 'X5' is not a move"),
        ("left 5\nL2", "line 1, column 1: 'left' is not a move"),
        ("then L5\nL2", "line 1, column 1: 'then' is not a move"),
        ("Start: L 57, D 21\nR30", "line 1, column 1: 'Start:' is not a move"),
        ("wait 10\nL57", "line 1, column 1: 'wait' is not a move"),
        ("\npause for 10 frames\nL57", "line 2, column 1: 'pause' is not a move"),
        ("lfet 5\nL2", "line 1, column 1: 'lfet' is not a move"),
        ("Level 1: L-57\nL2", "line 1, column 1: 'Level' is not a move"),
        ("go left\nL2", "line 1, column 1: 'go' is not a move"),
        ("LDR U\nL2", "line 1, column 1: 'LDR' is not a move"),
        ("LL5\nL2", "line 1, column 1: 'LL5' is not a move"),
        ("L2\n  D", "line 2, column 3: 'D' is not a move"),
        ("L-3", "'L-3' is not a move"),
        ("L25.5", "'L25.5' is not a move"),
        ("L2 57", "'57' is not a move"),
        ("hello", "'hello' is not a move"),
        ("L5000000 R1", "column 10: the moves pass the limit of 5,000,000 frames"),
        ("L" + "9" * 10_000, "the moves pass the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_move_is_reported_with_its_place(text, message):
    with pytest.raises(gh.GhosthouseError, match=re.escape(message)):
        parse_moves(text)


@given(st.lists(st.integers(0, 4)))
def test_written_moves_read_back(track):
    assert parse_moves(format_moves(np.array(track, np.uint8))).tolist() == track
