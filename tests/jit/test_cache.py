"""The cache: what it depends on, how it is pruned, and that it is never the cause of an error."""

import os
import sys
import time
from types import ModuleType

import numpy as np
import pytest

from ghosthouse.jit import cache, new_entry
from ghosthouse.jit.policies import Policy, following

from helpers import run

SOURCE = '''
import enum
import numpy as np
from ghosthouse.jit import kernel
from ghosthouse.maze import steps

class Step(enum.IntEnum):
    ONE = 1

TABLE, SCALE, UNUSED = np.array([1, 2, 3]), 10, 5

@kernel
def look_up(index):
    """Some words."""
    return TABLE[steps.opposite(index)] * SCALE  # A remark

def unrelated():
    return UNUSED + 1

def total(cells):
    return look_up(cells[0]) + 7 * Step.ONE
'''
CELLS = np.array([2])
DAY_SECONDS = 86_400


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))


def entry_of(source=SOURCE):
    module = sys.modules["sample"] = ModuleType("sample")
    exec(source, vars(module))
    return new_entry(module.total)


def is_cached(source=SOURCE):
    entry = entry_of(source)
    with following(Policy(seconds_left=60)):
        entry(CELLS)
    return entry.is_compiled


@pytest.mark.parametrize(
    "edit",
    [
        ("Some words.", "Other words."),
        ("# A remark", "\n\n"),
        ("UNUSED + 1", "UNUSED + 2"),
        ("10, 5", "10, 6"),
        ("import numpy", "\n\n\nimport numpy"),
    ],
)
def test_an_edit_to_anything_else_keeps_a_kernel(edit):
    assert edit[0] in SOURCE
    assert entry_of(SOURCE.replace(*edit)).cache_key == entry_of().cache_key


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (("+ 7", "+ 8"), 18),
        (("ONE = 1", "ONE = 2"), 24),
        (("* SCALE", "+ SCALE"), 18),
        (("10, 5", "20, 5"), 27),
        (("[1, 2, 3]", "[4, 2, 3]"), 47),
        (("opposite(index)", "tile_of(index * 8)"), 37),
    ],
)
def test_an_edit_to_what_it_is_made_from_compiles_it_again(edit, expected):
    assert entry_of()(CELLS) == 17
    assert is_cached()
    assert not is_cached(SOURCE.replace(*edit))
    assert entry_of(SOURCE.replace(*edit))(CELLS) == expected


def test_the_padding_in_a_table_of_records_does_not_count():
    def key(padding, count):
        records = f"np.full(16, {padding}, np.uint8).view(np.dtype('i8, i1', align=True))"
        return entry_of(
            f"import numpy as np\nROWS = {records}\nROWS['f0'], ROWS['f1'] = {count}, 0\n"
            "def total(cells): return ROWS[0]['f0']"
        ).cache_key

    assert key(0, 1) == key(255, 1) != key(0, 2)


def test_a_change_in_another_module_or_a_rule_sets_body_is_seen(monkeypatch):
    from ghosthouse.maze import steps
    from ghosthouse.rules.arcade import collisions
    from ghosthouse.rules.catalogue import RULE_SETS
    from ghosthouse.rules.common.calls import compiled_rules

    def keys():
        codes = (compiled_rules(each.state, each.kernels) for each in RULE_SETS.values())
        entries = [new_entry(code.play_moves.function, record=code.state_type) for code in codes]
        return [entry.cache_key for entry in (entry_of(), *entries[:2])]

    sample, arcade, versus = keys()
    monkeypatch.setattr(collisions, "FREEZE_HALF_STEPS", 1)
    assert [key in (sample, arcade, versus) for key in keys()] == [True, False, True]
    monkeypatch.setattr(steps, "opposite", steps.clockwise)
    assert keys()[0] != sample


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:3],
        lambda data: data[: len(data) // 2],
        lambda data: bytes(len(data)),
        lambda data: data[:2000] + bytes([data[2000] ^ 1]) + data[2001:],
    ],
)
def test_a_damaged_file_is_made_again(damage):
    entry_of()(CELLS)
    (path,) = cache.folder().iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert not is_cached()
    assert entry_of()(CELLS) == 17
    assert is_cached()


def test_a_cache_that_cannot_be_written_is_no_error(tmp_path):
    (tmp_path / "cache").write_text("a file in the folder's place")
    assert entry_of()(CELLS) == 17
    assert not is_cached()
    compiled = run("compile")
    assert compiled.returncode == 0
    assert "can't be written" in compiled.stderr


def test_old_files_and_folders_are_pruned_and_nothing_else(tmp_path):
    def aged(path, days):
        os.utime(path, (time.time() - days * DAY_SECONDS,) * 2)

    root = tmp_path / "cache"
    for name in ("kernels-0123456789abcdef", "kernels-of-someone-else"):
        (root / name).mkdir(parents=True)
        aged(root / name, 2)
    for key, days in (("unused-1", 31), ("used-1", 31), ("a-1", 4), ("a-2", 3), ("a-3", 2)):
        cache.write(key, "here", b"code")
        aged(cache.folder() / f"{key}-here.nbc", days)
        cache.read("used-1", "here")
    cache.write("a-1", "elsewhere", b"code")
    cache.write("a-4", "here", b"code")
    kept = {path.stem for path in cache.folder().iterdir()}
    assert kept == {"used-1-here", "a-2-here", "a-3-here", "a-4-here", "a-1-elsewhere"}
    assert {path.name for path in root.iterdir()} == {"kernels", "kernels-of-someone-else"}
