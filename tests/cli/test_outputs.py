"""No output harms a file of the user's."""

import json
import os
import subprocess
import sys

import pytest

import ghosthouse as gh
from ghosthouse import ants
from ghosthouse.base.outputs import FileKind, make_folder, replacing

from helpers import SAMPLES, record, run
from programs import needs_posix

PACMAN, ANTS = SAMPLES / "replay-1.json", SAMPLES / "ants-replay-3.json"
POSITION = SAMPLES / "ants-position-1.json"
BOT = b'{"format": "mine", "note": "ghosthouse-replay", "replaydata": {"challenge": "ants"}}'
PNG, GIF, MP4 = b"\x89PNG\r\n\x1a\n", b"GIF89a", b"\0\0\0\x20ftypisom"
TEXT = FileKind("text", b"")

# Each command, the name of its output, and an earlier output that it may replace.
COMMANDS = [
    (["ants", "play", "hold", "hold", "--record"], "mybot.py", ANTS.read_bytes()),
    (["trace", "L1", "--record"], "game.json", PACMAN.read_bytes()),
    (["solve", "--record"], "game.json", PACMAN.read_bytes()),
    (["solve", "--out"], "route.png", PNG),
    (["replay", PACMAN, "--out"], "x.png", PNG),
    (["replay", PACMAN, "--out"], "x.mp4", MP4),
    (["replay", ANTS, "--out"], "x.gif", GIF),
    (["learn", "pinky", "--out"], "x.gif", GIF),
    (["maze", "show", "classic", "--out"], "x.png", PNG),
    (["maze", "new", "--out"], "maze.txt", None),
    (["ants", "map", "--out"], "my.map", None),
    (["bots", "new"], "mybot.py", None),
    (["tournament", "init"], "contest.toml", None),
]


@pytest.mark.parametrize(
    ("arguments", "name", "earlier"), COMMANDS, ids=[f"{each[0][0]} {each[1]}" for each in COMMANDS]
)
def test_a_command_refuses_another_kind_of_file_and_a_read_only_one(
    arguments, name, earlier, tmp_path
):
    cases = [(BOT, 0o644, "exists and is not"), (earlier, 0o444, "is read-only")]
    for content, mode, cause in cases if earlier else [(BOT, 0o644, "exists already")]:
        (path := tmp_path / name).write_bytes(content)
        path.chmod(mode)
        done = run(*arguments, path)
        assert (done.returncode, done.stdout, path.read_bytes()) == (2, "", content)
        assert f"Can't write {path}: it {cause}" in done.stderr
    assert os.listdir(tmp_path) == [name]


def test_one_file_is_not_taken_for_two_outputs(tmp_path):
    done = run("solve", "--record", tmp_path / "x.png", "--out", tmp_path / "x.png")
    assert (done.returncode, "Give each its own file" in done.stderr) == (2, True)


SAVERS = {
    PACMAN: lambda path: gh.play(lambda game: None, max_ticks=1, record=path),
    ANTS: lambda path: ants.play("hold", "hold", turns=1, record=path),
    POSITION: lambda path: ants.Game.load(POSITION).save(path),
}


@pytest.mark.parametrize("own", SAVERS, ids=lambda path: path.stem)
def test_a_function_replaces_only_its_own_kind_of_file(own, tmp_path):
    path, fields = tmp_path / "file.json", json.loads(own.read_text())
    others = [other.read_bytes() for other in SAVERS if other != own]
    for content in (*others, BOT, PNG, json.dumps({"games": [fields]}).encode()):
        path.write_bytes(content)
        with pytest.raises(gh.GhosthouseError, match="exists and is not"):
            SAVERS[own](path)
        assert path.read_bytes() == content
    reordered = json.dumps(dict(reversed(fields.items())), indent=1).encode("utf-8-sig")
    for content in (b"", reordered, own.read_bytes()[:100]):
        path.write_bytes(content)
        SAVERS[own](path)
        assert json.loads(path.read_bytes()).keys() == fields.keys()


def test_ants_checks_its_outputs_before_the_first_turn(tmp_path):
    (own_map := tmp_path / "my.map").write_text(text := ants.generate_map())
    (log := tmp_path / "player-1.log").write_text("kept")
    log.chmod(0o444)
    for outputs, cause in (
        ({"record": own_map}, "is not a replay of Ants"),
        ({"logs": own_map}, "is not a folder"),
        ({"logs": tmp_path}, "is read-only"),
    ):
        with pytest.raises(gh.GhosthouseError, match=cause):
            ants.play("hold", "hold", map=own_map, on_turn=pytest.fail, **outputs)
    assert (own_map.read_text(), log.read_text()) == (text, "kept")


@needs_posix
def test_a_replaced_file_keeps_its_links_and_permissions(tmp_path):
    (link := tmp_path / "latest.json").symlink_to(target := tmp_path / "game.json")
    record("L1").replay().save(link)
    target.chmod(0o600)
    record("L2").replay().save(link)
    assert (link.is_symlink(), target.stat().st_mode & 0o777) == (True, 0o600)
    assert json.loads(target.read_text())["moves"] == "L2"


def test_the_draft_of_a_killed_process_is_cleared_and_that_of_a_live_one_is_not(tmp_path):
    script = (
        "import pathlib, sys\nfrom ghosthouse.base.outputs import replacing\n"
        "with replacing(pathlib.Path(sys.argv[1]), None):\n    print(flush=True)\n    input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    (tmp_path / "download.part").touch()
    with subprocess.Popen([sys.executable, "-c", script, tmp_path / "lost"], **pipes) as writer:
        writer.stdout.readline()
        make_folder(tmp_path)
        assert len(os.listdir(tmp_path)) == 2
        writer.kill()
    with replacing(tmp_path / "next", TEXT):
        pass
    assert sorted(os.listdir(tmp_path)) == ["download.part", "next"]
