"""One bot in a process of its own. These run on every system."""

import os
import re
import subprocess
import time
from types import SimpleNamespace

import psutil
import pytest

from ghosthouse.processes import supervisor
from ghosthouse.processes.bot_process import BotProcess, await_answers
from ghosthouse.processes.logs import MAX_LOG_BYTES, Log
from ghosthouse.processes.pipes import relayed, wait_until_ready

from programs import python_program, survivors, unique_mark, wait_until

ECHO = "import sys\nfor line in sys.stdin: print(line.strip().upper())"
BROOD = """
import os, subprocess, sys, time
apart = {"start_new_session": True} if os.name == "posix" else {"creationflags": 0x200}
sleeper = [sys.executable, "-c", "import time; time.sleep(300)", sys.argv[1]]
subprocess.Popen(sleeper, **apart)
subprocess.run([sys.executable, "-c", f"import subprocess; subprocess.Popen({sleeper})"])
print("started")
time.sleep(300)
"""
"""It starts a child that leaves its group, and an orphan."""


@pytest.fixture
def start():
    started = []

    def start(command, **options):
        started.append(BotProcess(command, re.compile(rb".*\n"), Log(), **options))
        return started[-1]

    yield start
    for process in started:
        process.stop()


def exchange(process, message=b"\n", seconds=60):
    process.ask(message, seconds)
    await_answers([process])
    return process.answer and process.answer.strip()


def test_a_bot_answers_in_turn_and_a_long_message_arrives_whole(start):
    bot = start(python_program(ECHO))
    assert [exchange(bot, b"%d up\n" % n) for n in range(200)] == [b"%d UP" % n for n in range(200)]
    assert exchange(bot, b"x" * 1_000_000 + b"\n") == b"X" * 1_000_000
    assert bot.fault is None


def test_arguments_folder_and_log_keep_their_letters(start, tmp_path):
    (folder := tmp_path / "é ü").mkdir()
    script = "import os, sys; print(os.path.basename(os.getcwd()), sys.argv[1], file=sys.stderr)"
    bot = start(python_program(script, 'a "b" \\ 猫'), folder=folder)
    exchange(bot)
    assert str(bot.log).strip() == 'é ü a "b" \\ 猫'


def test_a_script_beside_the_bot_is_run_by_its_name(start, tmp_path):
    name, text = ("my.cmd", "@echo hi\n") if os.name == "nt" else ("my", "#!/bin/sh\necho hi\n")
    (tmp_path / name).write_text(text)
    (tmp_path / name).chmod(0o700)
    assert exchange(start([f"./{name}"], folder=tmp_path)) == b"hi"


@pytest.mark.parametrize(
    ("script", "has_crashed", "cause"),
    [
        ("raise SystemExit(3)", True, "exited with status 3$"),
        ("import time; time.clock()", True, "status 1 after the error AttributeError: .*'clock'$"),
        ("import faulthandler; faulthandler._read_null()", True, "died: (Segm|exception 0xC0+5)"),
        ("while True: print('x' * 9999, end='')", False, "wrote over 2 MB in one answer$"),
    ],
)
def test_a_failure_is_given_its_cause(script, has_crashed, cause, start):
    exchange(bot := start(python_program(script)))
    assert bot.fault.has_crashed == has_crashed
    assert re.search(cause, bot.fault.cause)


def test_a_program_that_is_not_there_could_not_start(start):
    assert re.fullmatch(r"could not start: .+ \(\./nobody\)", start(["./nobody"]).fault.cause)


def test_a_bot_that_neither_reads_nor_answers_is_late_whatever_it_logs(start):
    bot = start(python_program("import sys\nprint()\nwhile True: print('x', file=sys.stderr)"))
    exchange(bot)
    began = time.monotonic()
    exchange(bot, b"x" * 5_000_000, 0.7)
    assert bot.fault == (False, "gave no answer in 700 ms")
    assert 0.65 < time.monotonic() - began < 10
    assert len(str(bot.log)) < MAX_LOG_BYTES + 50


@pytest.mark.parametrize("turn", [0, 1])
def test_an_error_is_the_cause_of_a_silence_only_in_its_own_turn(turn, start):
    script = f"""
import sys, time
for turn, line in enumerate(sys.stdin):
    if turn == {turn}:
        print("KeyError: 7", file=sys.stderr)
        time.sleep(0.2)
    if turn == 0:
        print()
"""
    bot = start(python_program(script))
    exchange(bot)
    exchange(bot, seconds=2)
    silence = "gave no answer in 2000 ms"
    assert bot.fault == [(False, silence), (True, f"{silence} after the error KeyError: 7")][turn]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ('Traceback (most recent call last):\r\n  File "x"\r\nKeyError: 7\r\n', "KeyError: 7"),
        ("TypeError: no\n    at a (b.js:1) {\n  code: 1\n}\n\nNode.js v20.1.0\n", "TypeError: no"),
        ('Exception in thread "main" a.B\n\tat A.a(A.java:3)\n', 'Exception in thread "main" a.B'),
        ("java.io.IOException\n\tat A.a(A.java:3)\n", "java.io.IOException"),
        ("KeyError: 7\nrecovered, and thinking\n", None),
        ("Errors so far: 0\n", None),
        ("", None),
    ],
)
def test_the_error_at_the_end_of_a_log_is_found(text, error):
    log = Log()
    log.add(b"noise\n" * MAX_LOG_BYTES + text.encode())
    assert (log.final_error(0), log.final_error(log.total_bytes)) == (error, None)


def test_a_log_has_the_same_line_ends_on_every_system():
    log = Log()
    log.add(b"a\r\nb\n")
    assert str(log) == "a\nb\n"


def test_the_memory_of_a_bots_children_counts(start):
    hog = "import time; heap = b'x' * 300_000_000; time.sleep(300)"
    script = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {hog!r}])"
    exchange(bot := start(python_program(script), memory_mb=200))
    assert bot.fault == (True, supervisor.OUT_OF_MEMORY)


@pytest.mark.parametrize("system", ["darwin", "linux"])
def test_the_memory_limit_holds_where_the_full_figures_are_denied(system, monkeypatch):
    def deny():
        raise psutil.AccessDenied

    monkeypatch.setattr(supervisor, "sys", SimpleNamespace(platform=system))
    member = SimpleNamespace(memory_info=lambda: SimpleNamespace(rss=60), memory_full_info=deny)
    assert [supervisor.uses_more_than(most, [member] * 2) for most in (119, 120)] == [True, False]


def test_stopping_a_bot_ends_all_that_it_started_and_frees_its_folder(start, tmp_path):
    (folder := tmp_path / "bot").mkdir()
    bot = start(python_program(BROOD, mark := unique_mark()), folder=folder)
    assert exchange(bot) == b"started"
    assert len(survivors(mark)) >= 4
    bot.stop()
    folder.rmdir()
    assert survivors(mark) == []


def test_killing_the_referee_ends_all_that_its_bot_started():
    referee = """
import re, sys, time
from ghosthouse.processes.bot_process import BotProcess, Log, await_answers
bot = BotProcess(sys.argv[1:], re.compile(b"started"), Log())
bot.ask(b"", 100)
await_answers([bot])
print(bot.fault)
time.sleep(300)
"""
    command = python_program(referee, *python_program(BROOD, mark := unique_mark()))
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"None"
        assert len(survivors(mark)) >= 5
        process.kill()
    wait_until(lambda: not survivors(mark))


def test_sockets_can_stand_in_for_both_ends_of_a_pipe():
    """Windows depends on this. It is tried on every system."""
    reading, writing = os.pipe()
    sent, received = bytes(range(256)) * 20_000, b""
    with relayed(os.fdopen(reading, "rb", 0)) as reader, relayed(os.fdopen(writing, "wb", 0)) as w:
        assert reader.read(1) is None
        unsent = sent
        while (text := reader.read(1 << 16)) != b"":
            received += text or b""
            if unsent and not (unsent := unsent[w.write(unsent) or 0 :]):
                w.close()
            wait_until_ready([reader], [w] if unsent else [], 60)
    assert received == sent
