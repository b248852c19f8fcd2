import json
import subprocess
import sys

import pytest
from PIL import Image

from helpers import COMMAND, ROOT, SAMPLES, run, user_environment

REPLAY = SAMPLES / "replay-1.json"


def test_trace_prints_a_line_for_each_frame():
    result = run("trace", "--level", 1, "l2,", "N9")
    frames = [json.loads(line) for line in result.stdout.splitlines()]
    assert [frame["pacman"][0] for frame in frames] == [*range(111, 102, -1), 103, 102]
    assert frames[0] == {
        "frame": 1, "level": 1, "score": 0, "lives": 3, "dots_left": 244, "pacman": [111, 188],
        "ghosts": [
            {"name": "blinky", "pixel": [111, 92], "mode": "scatter", "target": [25, -4]},
            {"name": "pinky", "pixel": [111, 116], "mode": "leaving", "target": None},
            {"name": "inky", "pixel": [95, 116], "mode": "waiting", "target": None},
            {"name": "clyde", "pixel": [127, 116], "mode": "waiting", "target": None},
        ],
    }  # fmt: skip


def test_a_file_of_moves_is_traced_recorded_verified_and_exported(tmp_path):
    text = (ROOT / "examples" / "level-19.moves").read_text()
    (tmp_path / "my moves").write_bytes(("\ufeff" + text.replace("\n", "\r\n")).encode())
    game = tmp_path / "game.json"
    result = run("trace", "--level", 19, tmp_path / "my moves", "--record", game)
    assert json.loads(result.stdout.splitlines()[-1])["score"] == 12600
    assert json.loads(run("replay", game, "--check", "--json").stdout) == {
        "verified": True, "frames": 2971, "score": 12600, "level": 19, "lives": 4,
    }  # fmt: skip
    result = run(
        "replay", game, "--out", tmp_path / "a.GIF", "--from", 11, "--to", 30, "--scale", 1
    )
    assert (result.returncode, result.stdout, "100%" in result.stderr) == (0, "", True)
    with Image.open(tmp_path / "a.GIF") as gif:
        assert (gif.size, gif.n_frames) == ((224, 288), 10)


def test_trace_reads_standard_input_and_stops_at_game_over():
    result = run("trace", "--lives", 1, "-", stdin="N9999\n")
    assert json.loads(result.stdout.splitlines()[-1])["lives"] == 0
    assert "The game ended on frame" in result.stderr


def test_trace_ends_quietly_when_its_reader_does():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "trace", "L999"], env=user_environment(), **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert b"Error" not in process.stderr.read()


def test_with_no_display_the_demo_is_played_and_the_commands_it_names_work(home, tmp_path):
    environment = user_environment()
    if sys.platform == "linux":  # Other systems always have a display, so keep SDL's dummy there.
        del environment["SDL_VIDEODRIVER"]
    output = subprocess.check_output(COMMAND, env=environment, text=True)
    assert output.startswith("There is no display")
    assert "#" * 28 in output
    assert "champion plays" in output
    assert "level 2, lives 4" in output or "level 3, lives 4" in output
    assert "ghosthouse replay --check" in output
    assert "demo.json is verified" in run("replay", "--check").stdout
    assert not (home / "scores.json").exists()


def test_a_divergence_under_other_rules_is_status_1(tmp_path):
    content = json.loads(REPLAY.read_text())
    content["revision"], content["result"]["score"] = 0, 10
    (tmp_path / "old.json").write_text(json.dumps(content))
    result = run("replay", tmp_path / "old.json", "--check")
    assert (result.returncode, "another course by frame" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["trace", "--level", 0, "L1"], "level must be a whole number from 1 to 256, not 0"),
        (["play", "--lives", 0], "lives must be"),
        (["trace", "L1 \x1b[2J"], r"'\x1b[2J' is not a move"),
        (["trace", ""], "has no moves"),
        (["trace", "L99999999999"], "limit of 5,000,000 frames"),
        (["trace", "missing.moves"], "Can't read missing.moves"),
        (["trace", "L1", "--record", REPLAY / "a.json"], "Can't write"),
        (["replay"], "There are no replays"),
        (["replay", "missing\x1b.json"], r"Can't read missing\x1b.json"),
        (["replay", SAMPLES / "maze-1.txt", "--check"], "not an intact replay"),
        (["replay", REPLAY], "There is no display"),
        (["replay", REPLAY, "--out", "a.avi"], ".png, .gif or .mp4"),
        (["replay", REPLAY, "--out", REPLAY / "a.gif"], "Can't write"),
        (["replay", REPLAY, "--out", "a.gif", "--from", 9, "--to", 5], "--to must be"),
        (["replay", REPLAY, "--scale", 9], "--scale must be a whole number from 1 to 8, not 9"),
        (["replay", SAMPLES / "ants-replay-3.json", "--zoom", 0], "--zoom must be a whole number"),
        (["tournament", ROOT / "examples", "--out", "x" * 300], "Can't write xxx"),
        (["match", "--games", "ten"], "'--games': give a whole number, such as 1000, not 'ten'."),
        (["trace", "L1", "--seed", "9" * 5000], "give a whole number"),
        (["solve", "--seconds", "1,5"], "give a number, such as 0.5, not '1,5'."),
        (["tarce"], "No such command"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_is_one_message_and_status_2(arguments, message):
    result = run(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr
    assert "Traceback" not in result.stderr


def test_a_data_folder_that_cannot_be_written_is_refused_before_play():
    result = run(GHOSTHOUSE_HOME=str(REPLAY / "home"))
    assert (result.returncode, "Set GHOSTHOUSE_HOME" in result.stderr) == (2, True)
