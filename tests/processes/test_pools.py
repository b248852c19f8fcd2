"""Pools of workers."""

import os
import subprocess
import time
from types import SimpleNamespace

import psutil

from ghosthouse.processes import pools

from programs import is_gone, python_program, wait_until


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    monkeypatch.setattr(pools, "sys", SimpleNamespace(platform="win32"))
    with pools.process_pool(128) as pool:
        assert (pool._max_workers, pool.submit(abs, -3).result()) == (61, 3)


def test_leaving_a_pool_ends_a_busy_worker():
    with pools.process_pool(1) as pool:
        worker = psutil.Process(pool.submit(os.getpid).result())
        wait_until(pool.submit(time.sleep, 300).running)
    assert not worker.is_running()


def test_a_worker_does_not_outlive_a_killed_parent():
    script = """
import os, time
from ghosthouse.processes.pools import process_pool
with process_pool(1) as pool:
    print(pool.submit(os.getpid).result())
    pool.submit(time.sleep, 300).result()
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(python_program(script), **pipes) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    wait_until(lambda: is_gone(worker))
