"""Commands and hints as the user's own shell takes them."""

import json
import os
import subprocess
import sys

import pytest

from ghosthouse import GhosthouseError
from ghosthouse.ants.bots.catalogue import find_entrant
from ghosthouse.base import shell
from ghosthouse.processes.bot_process import command_of

from helpers import run


def as_received(typed):
    """The words that a program gets when this is typed after its name."""
    script = "import json, sys; print(json.dumps(sys.argv[1:]))"
    line = f"{shell.shell_word(sys.executable)} -c {shell.shell_word(script)} {typed}"
    return json.loads(subprocess.check_output(line, shell=True))


def test_a_quoted_word_gets_through_the_shell():
    words = ["plain.py", "my bot.py", "Ann's.json", "a&b (2).json", "C:\\x y\\é.py", "a;b,c", ""]
    assert as_received(" ".join(map(shell.shell_word, words))) == words


def test_windows_gets_double_quotes_and_keeps_its_backslashes(monkeypatch):
    monkeypatch.setattr(shell, "_IS_WINDOWS", True)
    assert shell.shell_word(r"C:\bots\a.py") == r"C:\bots\a.py"
    assert shell.shell_word("Ann's bot.py") == '"Ann\'s bot.py"'
    assert command_of(r'exec:"C:\My Bots\b.exe" .\maps\ #1') == [
        r"C:\My Bots\b.exe",
        ".\\maps\\",
        "#1",
    ]


def test_the_hint_for_a_program_can_be_typed_as_it_stands(tmp_path):
    (program := tmp_path / "my bot").touch()
    with pytest.raises(GhosthouseError) as caught:
        find_entrant(program)
    (spec,) = as_received(str(caught.value).partition("write ")[2])
    (named,) = find_entrant(spec).command
    assert os.path.samefile(named, program)


def test_the_hints_after_a_command_can_be_typed_as_they_stand(tmp_path):
    bot, replay = tmp_path / "Ann's bot.py", tmp_path / "a game.json"
    hint = run("bots", "new", bot).stdout.partition("Try: ghosthouse ")[2]
    assert as_received(hint.strip()) == ["match", "--pacman", str(bot)]
    hint = run("ants", "play", "hold", "hold", "--turns=1", "--record", replay).stderr
    assert as_received(hint.partition("it: ghosthouse ")[2].strip()) == ["replay", str(replay)]
