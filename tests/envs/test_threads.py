"""The threads behind the vector environment."""

import concurrent.futures
import gc
import os
import signal
import threading
import time

import numpy as np
import pytest

from ghosthouse.envs import threads
from ghosthouse.jit import heavy_entry_kernel

from programs import needs_posix


def add_task(task, thread, counters, arrays):
    totals, steppers = arrays
    if thread == threads.CALLER:
        threads.begin_task(counters, task)
    while True:
        task, first, end = threads.take_portion(counters, thread)
        if first == end:
            return threads.total(counters)
        for game in range(first, end):
            totals[game] += task
            steppers[game] = thread
        threads.hand_in(counters, end - first, task * (end - first))


compiled_add_task = heavy_entry_kernel(add_task)


def adding(games, size, work=compiled_add_task):
    arrays = np.zeros(games, np.int64), np.zeros(games, np.int64)
    return threads.Threads(work, games, [arrays] * size), *arrays


def helpers():
    return {thread for thread in threading.enumerate() if thread.name.startswith("ghosthouse")}


@pytest.mark.parametrize(("games", "size"), [(1, 1), (2, 2), (7, 3), (1000, 2), (50_001, 5)])
def test_each_task_is_done_once_for_each_game(games, size):
    team, totals, _ = adding(games, size)
    for task in range(1, 201):
        assert team.run(task) == task * games
        assert (totals == task * (task + 1) // 2).all()
        if task % 50 == 0:
            time.sleep(0.01)  # The helpers fall asleep.
    team.close()


def test_helpers_really_help():
    team, _, steppers = adding(2_000_000, 2)
    assert any(team.run(1) and steppers.any() for _ in range(2000))
    team.close()


def test_a_task_does_not_wait_for_a_helper_that_never_comes():
    def only_caller(task, thread, *rest):
        return add_task(task, thread, *rest) if thread == threads.CALLER else 0

    team, totals, _ = adding(100, 3, only_caller)
    assert team.run(2) == 200
    assert (totals == 2).all()


def test_a_helpers_error_reaches_the_caller_and_the_threads_go_on():
    errors, has_taken = [MemoryError("no room")], threading.Event()

    def fail_once(task, thread, counters, *rest):
        if errors and thread == threads.CALLER:
            threads.begin_task(counters, task)
            assert has_taken.wait(60)
            while (portion := threads.take_portion(counters, thread)) != (0, 0, 0):
                threads.hand_in(counters, portion[2] - portion[1], 0)
            return 0
        if errors:
            while threads.take_portion(counters, thread) == (0, 0, 0):
                pass
            has_taken.set()
            raise errors.pop()
        return compiled_add_task(task, thread, counters, *rest)

    team, _, _ = adding(100, 2, fail_once)
    with pytest.raises(MemoryError, match="no room"):
        team.run(1)
    assert team.run(3) == 300
    team.close()


def test_an_error_between_two_tasks_is_not_lost():
    may_fail = threading.Event()

    def fail_late(task, thread, *rest):
        if thread == threads.CALLER:
            return compiled_add_task(task, thread, *rest)
        may_fail.wait(60)
        raise MemoryError("no room")

    team, _, _ = adding(100, 2, fail_late)
    assert team.run(1) == 100
    may_fail.set()
    concurrent.futures.wait(team._helpers.values())
    may_fail.clear()
    with pytest.raises(MemoryError, match="no room"):
        team.run(1)


def test_threads_end_when_they_are_closed_or_dropped():
    before = helpers()
    team, _, _ = adding(100, 2)
    team.run(1)
    team.close()
    assert helpers() <= before
    team.run(1)
    (helper,) = helpers() - before
    del team
    gc.collect()
    helper.join(60)
    assert not helper.is_alive()


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@needs_posix
def test_a_forked_child_gets_helpers_of_its_own():
    team, _, _ = adding(1000, 2)
    team.run(1)
    if (child := os.fork()) == 0:
        try:
            signal.alarm(60)
            os._exit(0 if (team.run(2), len(helpers())) == (2000, 1) else 1)
        finally:
            os._exit(2)
    assert os.waitpid(child, 0)[1] == 0
    team.close()
