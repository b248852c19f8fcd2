import datetime
import json
import shutil

import pytest

from ghosthouse.app.preferences import Action, Preferences
from ghosthouse.app.scores import Score
from ghosthouse.app.storage import Storage
from ghosthouse.rules.settings import Settings

from helpers import SAMPLES, record


@pytest.fixture
def storage(home):
    storage = Storage(home, lambda headline, message: storage.reports.append(message))
    storage.reports = []
    storage.prepare()
    return storage


def score(points, name=None):
    return Score("AAA", points, 1, datetime.date(2026, 1, 1), Settings(), name or f"{points}.json")


def test_version_1_settings_and_scores_open_whole(storage, home):
    for kind in ("settings", "scores"):
        shutil.copy(SAMPLES / f"{kind}-1.json", home / f"{kind}.json")
    chosen, (best, other) = storage.load_preferences(), storage.load_scores().scores
    assert chosen.game == Settings(level=3, lives=5, extra_life=None, hard=True)
    assert (chosen.turn_buffer, chosen.volume, chosen.muted) == ("short", 4, True)
    assert (chosen.japanese_names, chosen.keys[Action.UP]) == (True, ["up", "i"])
    assert (best.initials, best.score, best.level, str(best.date)) == (
        "AAA",
        12600,
        19,
        "2026-12-25",
    )
    assert (best.settings.level, other.score, storage.reports) == (19, 70, [])


def test_settings_may_be_typed_by_hand(storage, home):
    typed = '\ufeff{"format": "ghosthouse-settings",\r\n"version": 1, "keys": {"pause": ["Tab"]}}'
    (home / "settings.json").write_bytes(typed.encode())
    chosen = storage.load_preferences()
    assert (chosen.action_of("tab"), chosen.action_of("w"), chosen.volume) == ("pause", "up", 7)


@pytest.mark.parametrize("kind", ["settings", "scores"])
@pytest.mark.parametrize(
    "damage", [b"", b'{"format": "ghost', b"\xff\xfe{", b"[]", b"[" * 100_000], ids=len
)
def test_a_damaged_file_is_set_aside_and_reported_each_time(storage, home, kind, damage):
    for _ in range(2):
        (home / f"{kind}.json").write_bytes(damage)
        storage.save_preferences(Preferences())
        storage.enter_score(score(10))
    assert [path.read_bytes() for path in sorted(home.glob("*.damaged-*"))] == [damage, damage]
    assert [f"set aside as {kind}.json.damaged" in report for report in storage.reports] == [1, 1]
    assert storage.load_scores().best == 10


def test_files_from_a_newer_release_are_left_alone(storage, home):
    texts = {
        home / f"{kind}.json": json.dumps({"format": f"ghosthouse-{kind}", "version": 2})
        for kind in ("settings", "scores")
    }
    for path, text in texts.items():
        path.write_text(text)
    storage.save_preferences(Preferences())
    storage.enter_score(score(10))
    assert {path: path.read_text() for path in home.glob("*.json*")} == texts
    assert ["newer Ghosthouse" in report for report in storage.reports] == [True, True]


def test_the_table_keeps_the_ten_best_and_the_earlier_of_a_tie(storage):
    assert all(storage.enter_score(score(points)) for points in range(10, 120, 10))
    assert not storage.enter_score(score(20, "late.json"))
    assert storage.enter_score(score(110, "late.json"))
    names = [entry.replay for entry in storage.load_scores().scores]
    assert (names[:3], len(names)) == (["110.json", "late.json", "100.json"], 10)


def test_a_folder_that_vanishes_is_reported_and_stops_nothing(storage, home):
    shutil.rmtree(home)
    storage.save_replay(storage.new_replay_path(), record("L5").replay())
    storage.enter_score(score(10))
    assert ["Can't write" in report for report in storage.reports] == [True, True]


def test_rebinding_a_key_that_is_in_use_swaps_the_two():
    chosen = Preferences()
    chosen.bind(Action.PAUSE, 0, "w")
    assert (chosen.keys[Action.PAUSE], chosen.keys[Action.UP]) == (["w", "space"], ["up", "p"])
    assert Preferences().keys[Action.UP] == ["up", "w"]
