"""Starting interpreted, and changing to compiled code."""

import json
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import both_ways
import numpy as np
import psutil
import pytest

import ghosthouse as gh
from ghosthouse.jit import Entry, Int, Record, cache, kernel, new_entry, new_records, no_waiting
from ghosthouse.jit.policies import NotCachedError, Policy, following
from ghosthouse.jit.workers import Worker, get_ready

from helpers import ROOT, run, user_environment


class Tally(Record):
    count: Int


@kernel
def double(number):
    return 2 * number


def count_up(tallies, amount):
    tallies[0].count += double(amount)
    return tallies[0].count


HEAVY = new_entry(count_up, variant="heavy", is_heavy=True)


def rehearse_heavy():
    HEAVY(new_records(Tally), 1)


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    return {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "GHOSTHOUSE_ALWAYS_COMPILE": ""}


def python(script, **environment):
    command, environment = [sys.executable, "-c", script], user_environment(**environment)
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True)


@pytest.mark.parametrize("ticks", [100, pytest.param(1500, marks=pytest.mark.thorough)])
def test_interpreted_games_and_paths_are_the_same_as_compiled_ones(ticks):
    command = [sys.executable, "-W", "error", both_ways.__file__]
    environment = user_environment(NUMBA_DISABLE_JIT="1")
    output = subprocess.check_output(command, input=str(ticks), env=environment, text=True)
    assert json.loads(output) == both_ways.outcomes(ticks)


@pytest.mark.thorough
def test_interpreted_ants_follow_the_rules():
    tests = ROOT / "tests" / "ants" / "test_ants_rules.py"
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", tests]
    subprocess.run(command, env=user_environment(NUMBA_DISABLE_JIT="1"), check=True)


def test_a_kernel_is_interpreted_until_patience_runs_out(empty_cache):
    entry, tallies = new_entry(count_up), new_records(Tally)
    with following(policy := Policy(seconds_left=60)):
        assert (entry(tallies, 1), entry.is_compiled) == (2, False)
        policy.seconds_left = 1e-9
        calls = next(count for count in range(10**6) if entry(tallies, 1) and entry.is_compiled)
    assert tallies["count"] == 4 + 2 * calls


def test_what_is_cached_is_loaded_at_once_but_never_by_the_window(empty_cache):
    tallies = new_records(Tally)
    with following(Policy(may_compile=False)), pytest.raises(NotCachedError):
        new_entry(count_up)(tallies, 1)
    new_entry(count_up)(tallies, 1)
    entry = new_entry(count_up)
    with no_waiting():
        assert (entry(tallies, 1), entry.is_compiled) == (4, False)
    with following(Policy(seconds_left=60, may_compile=False)):
        assert (entry(tallies, 1), entry.is_compiled) == (6, True)


def test_a_first_short_run_needs_no_compiler(empty_cache):
    traced = run("trace", "L60", PYTHONPROFILEIMPORTTIME="1", **empty_cache)
    assert traced.stdout == run("trace", "L60").stdout
    assert "numpy" in traced.stderr
    assert "numba" not in traced.stderr


def test_compiling_from_python_is_announced_in_one_line_and_only_once(empty_cache):
    script = "import ghosthouse as gh; gh.Versus().step()"
    environment = empty_cache | {"GHOSTHOUSE_ALWAYS_COMPILE": "1"}
    (line,) = python(script, **environment).stderr.splitlines()
    assert "ghosthouse compile" in line
    assert python(script, **environment).stderr == ""


def test_a_heavy_kernel_is_compiled_by_a_process_that_then_ends(empty_cache, monkeypatch):
    written, earlier = [], set(psutil.Process().children())
    monkeypatch.setattr(cache, "write", lambda *file: written.append(file))
    get_ready(rehearse_heavy).result()
    assert HEAVY.is_compiled
    assert not written
    assert set(psutil.Process().children()) <= earlier


def test_built_in_bots_leave_the_loop_in_python_even_if_all_its_kernels_are_compiled(monkeypatch):
    gh.play("random", "random", max_ticks=1)
    monkeypatch.setattr(Entry, "should_run_compiled", False)
    with following(policy := Policy(seconds_left=1e-9)):
        gh.play("random", "random")
    assert not policy.is_patient


@pytest.mark.thorough
def test_ants_compile_compiles_the_rules_too(empty_cache):
    assert run("ants", "compile", **empty_cache, NUMBA_OPT="0").returncode == 0
    names = " ".join(path.name for path in cache.folder().iterdir())
    assert "play_turn" in names
    assert "memetix" in names
    assert "champion" in names


def test_a_failed_rehearsal_is_reported(empty_cache):
    with pytest.raises(ZeroDivisionError):
        get_ready(partial(divmod, 1, 0)).result()
    with Worker() as worker:
        assert worker.run(partial(np.zeros, 1)) >= 0
        assert worker.run(partial(divmod, 1, 0)) is None


def test_a_busy_worker_does_not_outlive_a_parent_that_is_killed(tmp_path):
    script = f"""
import functools, pathlib, time
from ghosthouse.jit.workers import Worker
worker = Worker()
worker.run(pathlib.Path({str(tmp_path / "started")!r}).touch)
worker.run(functools.partial(time.sleep, 600))
"""
    with subprocess.Popen([sys.executable, "-c", script]) as parent:
        while not Path(tmp_path, "started").exists():
            time.sleep(0.05)
        workers = psutil.Process(parent.pid).children(recursive=True)
        parent.kill()
    assert workers
    _, left = psutil.wait_procs(workers, timeout=10)
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in left)


@pytest.mark.thorough
def test_after_the_compile_command_nothing_else_is_compiled(empty_cache, tmp_path):
    environment = empty_cache | {"GHOSTHOUSE_ALWAYS_COMPILE": "1", "NUMBA_OPT": "0"}
    command = [sys.executable, "-m", "ghosthouse", "compile"]
    listed = subprocess.check_output(command, env=user_environment(**environment), text=True)
    assert "Pac-Man bot champion" in listed
    files = set(cache.folder().iterdir())
    replay = tmp_path / "game.json"
    for arguments in (
        ("trace", "L60", "--record", replay),
        ("replay", replay, "--check"),
        ("match", "--pacman", "champion", "--ghosts", "astar", "--max-ticks", 5, "--games", 1),
        ("bench", "--seconds", 0.01),
        ("ants", "play", "memetix", "champion", "--turns", 3),
        ("learn", "pinky", "--out", tmp_path / "lesson.png"),
    ):
        assert run(*arguments, **environment).returncode == 0, arguments
    assert "pattern was found" in run("solve", "--seconds", 0.01, **environment).stderr
    python(
        "import gymnasium, ghosthouse.envs\n"
        "for name in ('PacMan', 'Versus', 'Ghosts'):\n"
        "    for kind in ('features', 'grayscale'):\n"
        "        gymnasium.make_vec(f'ghosthouse/{name}-v0', 2, obs_type=kind).reset()",
        **environment,
    )
    assert set(cache.folder().iterdir()) == files
