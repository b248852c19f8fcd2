"""The threads behind the vector environment."""

import gc
import os
import signal
import threading

import numpy as np
import pytest

from ghosthouse.envs.threads import Threads


def add_task(task, first, end, totals, names):
    totals[first:end] += task
    names.add(threading.current_thread().name)
    return task * (end - first)


def adding(games, count, work=add_task):
    totals, names = np.zeros(games, np.int64), set()
    return Threads(work, games, [(totals, names)] * count), totals, names


def workers():
    return {thread for thread in threading.enumerate() if thread.name.startswith("ghosthouse")}


@pytest.mark.parametrize(("games", "count"), [(1, 1), (2, 2), (7, 3), (1000, 2), (50_001, 5)])
def test_each_task_is_done_once_for_each_game(games, count):
    threads, totals, names = adding(games, count)
    for task in range(1, 51):
        assert threads.run(task) == task * games
        assert (totals == task * (task + 1) // 2).all()
    assert (len(names) > 1) == (count > 1)
    threads.close()


def test_an_error_in_a_thread_reaches_the_caller_and_the_threads_go_on():
    errors = [MemoryError("no room")]

    def fail_once(task, first, *rest):
        if errors and first > 0:
            raise errors.pop()
        return add_task(task, first, *rest)

    threads, _, _ = adding(100, 2, fail_once)
    with pytest.raises(MemoryError, match="no room"):
        threads.run(1)
    assert threads.run(3) == 300
    threads.close()


def test_threads_end_when_they_are_closed_or_dropped():
    before = workers()
    threads, _, _ = adding(100, 2)
    threads.run(1)
    threads.close()
    assert workers() <= before
    threads.run(1)
    (worker,) = workers() - before
    del threads
    gc.collect()
    worker.join(60)
    assert not worker.is_alive()


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_child_gets_threads_of_its_own():
    threads, _, _ = adding(1000, 2)
    threads.run(1)
    if (child := os.fork()) == 0:
        try:
            signal.alarm(60)
            os._exit(0 if (threads.run(2), len(workers())) == (2000, 1) else 1)
        finally:
            os._exit(2)
    assert os.waitpid(child, 0)[1] == 0
    threads.close()
