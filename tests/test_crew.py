"""The threads behind the vector environment."""

import gc
import os
import signal
import threading
import time

import numpy as np
import pytest

from ghosthouse.envs import crew
from ghosthouse.envs.crew import Crew
from ghosthouse.jit import entry_kernel


def add_task(task, member, counters, totals, members):
    if member == crew.LEADER:
        crew.open_round(counters, task)
    while True:
        task, first, end = crew.take_portion(counters, member)
        if first == end:
            return crew.tally(counters)
        for game in range(first, end):
            totals[game] += task
            members[game] = member
        crew.hand_in(counters, end - first, task * (end - first))


compiled_add_task = entry_kernel(add_task)


def adding_crew(games, size, work=compiled_add_task):
    arrays = np.zeros(games, np.int64), np.zeros(games, np.int64)
    return Crew(work, games, [arrays] * size), *arrays


def helpers():
    return {thread for thread in threading.enumerate() if thread.name == "ghosthouse-helper"}


@pytest.mark.parametrize(("games", "size"), [(1, 1), (2, 2), (7, 3), (1000, 2), (50_001, 5)])
def test_each_round_does_each_game_once(games, size):
    team, totals, _ = adding_crew(games, size)
    for task in range(1, 201):
        assert team.run(task) == task * games
        assert (totals == task * (task + 1) // 2).all()
        if task % 50 == 0:
            time.sleep(0.01)  # The helpers fall asleep.
    team.close()


def test_helpers_really_help():
    team, _, members = adding_crew(2_000_000, 2)
    assert any(team.run(1) and members.any() for _ in range(2000))
    team.close()


def test_a_round_does_not_wait_for_a_helper_that_never_comes():
    def only_leader(task, member, *rest):
        return add_task(task, member, *rest) if member == crew.LEADER else 0

    team, totals, _ = adding_crew(100, 3, only_leader)
    assert team.run(2) == 200
    assert (totals == 2).all()


def test_a_helpers_error_reaches_the_caller_and_the_crew_goes_on():
    errors, has_taken = [MemoryError("no room")], threading.Event()

    def fail_once(task, member, counters, *rest):
        if errors and member == crew.LEADER:
            crew.open_round(counters, task)
            assert has_taken.wait(60)
            while (portion := crew.take_portion(counters, member)) != (0, 0, 0):
                crew.hand_in(counters, portion[2] - portion[1], 0)
            return 0
        if errors:
            while crew.take_portion(counters, member) == (0, 0, 0):
                pass
            has_taken.set()
            raise errors.pop()
        return compiled_add_task(task, member, counters, *rest)

    team, _, _ = adding_crew(100, 2, fail_once)
    with pytest.raises(MemoryError, match="no room"):
        team.run(1)
    assert team.run(3) == 300
    team.close()


def test_threads_end_when_a_crew_is_closed_or_dropped():
    before = helpers()
    team, _, _ = adding_crew(100, 3)
    for end in (team.close, lambda: None):
        team.run(1)
        assert len(helpers() - before) == 2
        end()
    del team, end
    gc.collect()
    assert not helpers() - before


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_child_gets_helpers_of_its_own():
    team, _, _ = adding_crew(1000, 2)
    team.run(1)
    if (child := os.fork()) == 0:
        try:
            signal.alarm(60)
            os._exit(0 if (team.run(2), len(helpers())) == (2000, 1) else 1)
        finally:
            os._exit(2)
    assert os.waitpid(child, 0)[1] == 0
    team.close()
