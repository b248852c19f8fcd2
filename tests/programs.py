"""Bots as programs that run on every system, and finding what they leave running."""

import os
import shlex
import sys
import time

import psutil
import pytest

needs_posix = pytest.mark.skipif(
    os.name != "posix", reason="needs the shell, signals or links of POSIX"
)


def python_program(script, *arguments):
    return [sys.executable, "-u", "-c", script, *map(str, arguments)]


def exec_spec(command):
    return f"exec:{shlex.join(command)}"


def unique_mark():
    """A word by which `survivors` can find the processes that were given it."""
    return f"9{time.time_ns()}"


def survivors(mark):
    found = psutil.process_iter(["cmdline"])
    return [each for each in found if mark in " ".join(each.info["cmdline"] or ())]


def is_gone(process):
    """Whether it has ended, even if nothing has reaped it."""
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return result
