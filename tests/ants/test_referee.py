"""Bots in processes of their own: the protocol, the clock, and cleaning up."""

import io
import json
import shlex
import signal
import subprocess
import sys
import time

import psutil
import pytest

from ghosthouse import GhosthouseError, ants
from ghosthouse.ants.bots import samples
from ghosthouse.ants.protocol.messages import answer_engine
from ghosthouse.ants.replays.replay import load_replay
from ghosthouse.ants.replays.verify import first_difference
from ghosthouse.processes import bot_process as processes
from ghosthouse.processes.logs import MAX_LOG_BYTES

from helpers import COMMAND, ROOT, run, shared, user_environment
from programs import exec_spec, needs_posix, python_program, survivors

PATIENT = {"load_ms": 60_000, "turn_ms": 60_000}


def shell_bot(turn="", action=":", before=":"):
    """It holds still, and on reading "turn N" does something else first."""
    script = (
        f'{before}; while read line; do case "$line" in "turn {turn}") {action};; '
        "ready|go) echo go;; esac; done"
    )
    return f"exec:sh -c {shlex.quote(script)}"


@pytest.mark.parametrize(
    ("bot", "status", "last_turn", "fault"),
    [
        ("exec:./no-such-bot", "crashed", 0, "could not start: No such file"),
        ("exec:false", "crashed", 0, "exited with status 1, while loading"),
        (shell_bot(2, "kill -SEGV $$"), "crashed", 2, "Segmentation fault, in turn 2"),
        (shell_bot(5, "exit 0"), "crashed", 5, "exited with status 0, in turn 5"),
        (shell_bot(3, "exec >&-; sleep 99"), "crashed", 3, "closed its output"),
        (shell_bot(3, "yes o 1 1 n"), "timeout", 3, "wrote over 2 MB"),
        (shell_bot(3, "cat /dev/zero"), "timeout", 3, "wrote over 2 MB"),
    ],
    ids=lambda value: str(value)[-40:],
)
@needs_posix
def test_a_bot_that_fails_is_dropped_and_the_game_goes_on(bot, status, last_turn, fault, tmp_path):
    path = tmp_path / "replay.json"
    result = ants.play("greedy", bot, shell_bot(), "hold", turns=5, record=path, **PATIENT)
    assert result.status == ["survived", status, "survived", "survived"]
    assert (result.turns, result.score) == (5, [2, 0, 2, 2])
    assert fault in result.faults[1]
    replay = load_replay(path)
    assert replay.playerturns == [5, last_turn, 5, 5]
    assert first_difference(replay) is None


@needs_posix
def test_bots_that_hang_are_waited_for_side_by_side_and_their_logs_are_cut(tmp_path):
    """Each goes on only when the other has been asked too."""

    def meeting(own, other):
        return f"touch {tmp_path}/{own}; until [ -e {tmp_path}/{other} ]; do sleep 0.01; done"

    bots = shell_bot(1, meeting("a", "b")), shell_bot(1, meeting("b", "a"))
    assert ants.play(*bots, turns=2, **PATIENT).status == ["survived"] * 2
    noisy = shell_bot(0, "echo first >&2; yes >&2")
    result = ants.play(noisy, "exec:sleep 99", load_ms=1000, record=tmp_path / "replay.json")
    assert (result.status, result.cutoff) == (["timeout"] * 2, "extermination")
    assert result.logs[0].startswith("first\ny\n")
    assert MAX_LOG_BYTES < len(result.logs[0]) < MAX_LOG_BYTES + 50
    assert first_difference(load_replay(tmp_path / "replay.json")) is None


@needs_posix
def test_one_bots_failure_does_not_hold_up_the_others(monkeypatch):
    monkeypatch.setattr(processes, "FAREWELL_SECONDS", 1.5)
    chatty = shell_bot(1, "sleep 0.05; head -c 300000 /dev/zero >&2")
    mute = shell_bot(1, "exec >&-; sleep 99")
    assert ants.play(mute, chatty, load_ms=60_000, turn_ms=1400).status == ["crashed", "survived"]


def test_a_starter_kit_that_catches_its_error_and_waits_has_crashed(tmp_path):
    kit = """
import sys, time, traceback
for line in sys.stdin:
    try:
        if line == "go\\n":
            time.clock()
        if line in ("ready\\n", "go\\n"):
            print("go")
    except Exception:
        traceback.print_exc()
"""
    path = tmp_path / "replay.json"
    result = ants.play(exec_spec(python_program(kit)), "hold", load_ms=60_000, record=path)
    assert result.status == ["crashed", "survived"]
    assert result.faults[0].endswith("module 'time' has no attribute 'clock', in turn 1")
    assert first_difference(load_replay(path)) is None


@needs_posix
def test_junk_is_logged_and_skipped_unless_the_game_is_strict():
    junk = shell_bot(2, r"printf 'hello\r\n\377\376\n\n# note\n'")
    result = ants.play(junk, "hold", turns=3, **PATIENT)
    assert (result.status[0], result.rejected) == ("survived", [2, 0])
    assert "turn 2: unknown action: hello" in result.logs[0]
    assert ants.play(junk, "hold", turns=3, strict=True, **PATIENT).status[0] == "invalid"


@needs_posix
def test_a_bot_that_never_reads_cannot_block_the_referee():
    result = ants.play("exec:yes ' GO '", "hold", map="meadow", turns=1500, early_endings=False)
    assert (result.status[0], result.turns) == ("survived", 1500)


@needs_posix
def test_an_eliminated_bot_hears_the_end_at_once(tmp_path):
    text = "rows 1\ncols 40\nplayers 3\nm 0a...b1" + "." * 15 + "C" + "." * 17
    spy = f"exec:sh -c 'printf \"go\\no 0 1 e\\ngo\\n\"; cat >{tmp_path}/heard'"
    result = ants.play(
        spy, lambda view: ["o 0 5 w"], "hold", map=text, scenario=True, food=False, **PATIENT
    )
    assert result.status == ["eliminated", "eliminated", "survived"]
    assert (tmp_path / "heard").read_text().split("end\n")[1].splitlines() == [
        "players 3", "score 0 0 None", "status eliminated eliminated None",
        "playerturns 1 1 None", "d 0 2 0", "go",
    ]  # fmt: skip


@pytest.mark.parametrize("ending", [None, "SIGINT", "SIGKILL"])
@needs_posix
def test_no_process_is_left(ending, tmp_path):
    ending = ending and getattr(signal, ending)
    mark, started = f"9{time.time_ns()}", tmp_path / "started"
    brood = f"sleep {mark} & (setsid sleep {mark} &); trap '' INT TERM HUP"
    bot = shell_bot(2, f"touch {started}; sleep {mark if ending else 0}", brood)
    arguments = ["ants", "play", bot, "hold", "--turns=3", "--turntime=99000", "--loadtime=99000"]
    arguments += ["--logs", tmp_path]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "env": user_environment()}
    with subprocess.Popen([*COMMAND, *arguments], **pipes) as referee:
        while not started.exists() and referee.poll() is None:
            time.sleep(0.02)
        if ending:
            assert len(survivors(f"sleep {mark}")) >= 4
            referee.send_signal(ending)
        assert b"Traceback" not in referee.communicate()[0]
    assert started.exists()
    if ending == signal.SIGKILL:
        psutil.wait_procs(survivors(mark), timeout=20)
    assert survivors(mark) == []
    assert (tmp_path / "player-0.log").exists() == (ending != signal.SIGKILL)


@pytest.mark.parametrize("names", [("memetix", "greedy"), ("lefty", "champion")])
def test_our_bots_play_the_same_game_over_the_protocol(names):
    local = ants.play(*names, seed=4, turns=90, **PATIENT)
    served = [exec_spec([*COMMAND, "ants", "bot", name]) for name in names]
    remote = ants.play(*served, seed=4, turns=90, **PATIENT)
    assert remote.game == local.game
    assert len(local.game.ants) > 8


def test_our_end_of_the_protocol_reads_what_the_contests_engine_sent():
    lines, seen = shared("ants/golden/game2_player2_stdin.txt").read_text(), []
    output = io.StringIO()
    answer_engine(
        lambda view: seen.append(view) or samples.hunter(view), io.StringIO(lines), output
    )
    assert output.getvalue().splitlines().count("go") == 199
    assert [view.turn for view in seen] == list(range(1, 199))
    assert seen[-1].water.sum() == lines.split("end\n")[0].count("\nw ")


def test_a_bot_that_is_not_compiled_says_so_and_a_plain_one_needs_no_compiler(tmp_path):
    environment = user_environment(NUMBA_CACHE_DIR=str(tmp_path))
    pipes = dict.fromkeys(("stdin", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "ants", "bot", "memetix"], env=environment, **pipes) as bot:
        warning = bot.stderr.readline()
        bot.kill()
    assert b"ants compile" in warning
    imports = run("ants", "bot", "lefty", stdin="", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "numpy" in imports
    assert "numba" not in imports


def test_a_users_file_plays_in_its_own_process_and_may_print(tmp_path):
    (tmp_path / "my bot.py").write_text(
        "def colony(view):\n    print('go \\x1b[2J')\n"
        "    return [][view.turn] if view.turn > 2 else []\n"
    )
    bots = ROOT / "examples" / "ants" / "forager.py", tmp_path / "my bot.py"
    times = "--loadtime=99000", "--turntime=99000"
    done = run("ants", "play", *bots, *times, "--json", "--logs", tmp_path / "logs")
    result = json.loads(done.stdout)
    assert (result["status"], result["score"]) == (["survived", "crashed"], [3, 0])
    assert (result["cutoff"], result["rejected"]) == ("lone survivor", [0, 0])
    assert "my bot.py, line 3: IndexError" in done.stderr
    assert "\x1b" not in done.stderr
    assert (tmp_path / "logs" / "player-1.log").read_text().startswith("go ")


def test_a_function_that_raises_is_dropped():
    result = ants.play(lambda view: 1 / 0, lambda view: [7], turns=3)
    assert result.status == ["crashed", "crashed"]
    assert "ZeroDivisionError" in result.faults[0]
    assert "7 is not an order" in result.faults[1]


@pytest.mark.parametrize(
    ("bots", "settings", "message"),
    [
        (["memtix", "hold"], {}, "Did you mean memetix"),
        (["memetix:mud", "hold"], {}, "Write mud=off"),
        (["champion:learnig=off", "hold"], {}, "Did you mean learning"),
        (["champion:squads=3", "hold"], {}, "squads must be True or False"),
        (["hold:mud=off", "hold"], {}, "takes no options"),
        (["missing.py", "hold"], {}, "Can't read missing.py"),
        (["exec:", "hold"], {}, "names no command"),
        (["exec:'sh", "hold"], {}, "No closing quotation"),
        ([sys.executable, "hold"], {}, "write exec:"),
        (["hold"], {}, "number of bots"),
        (["hold"] * 3, {"map": "warren"}, "needs 2 bots"),
        (["hold"] * 2, {"turnz": 3}, "Unknown setting"),
        (["hold"] * 2, {"record": "no/such/folder.json"}, "Can't write"),
    ],
)
def test_a_mistake_is_refused_before_the_game(bots, settings, message):
    with pytest.raises(GhosthouseError, match=message):
        ants.play(*bots, **settings)
