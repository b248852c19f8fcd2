"""Sharing games out: in this process, on all its machine's cores, or on a Dask cluster."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    wait,
)
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from itertools import groupby, islice
from typing import Any

from ghosthouse import __version__
from ghosthouse.arena.games import play_fixture
from ghosthouse.arena.remote_bots import stop_fork_servers
from ghosthouse.arena.schedule import Fixture, Terms
from ghosthouse.arena.scratch import clear_abandoned_scratch
from ghosthouse.arena.store import Finished, PlayedGame
from ghosthouse.base.errors import GhosthouseError, quoted
from ghosthouse.base.lazy import require_extra
from ghosthouse.processes import WAKE_SECONDS
from ghosthouse.processes.pools import process_pool

_BATCH_SECONDS = 0.05
"""Short games travel together, or sending them would take longer than playing them."""
_MOST_GAMES_PER_BATCH = 200
_BATCHES_PER_WORKER = 2
_CONNECT_SECONDS = 10
_SCHEDULER_GONE = "The Dask scheduler has gone. Run the command again to go on."


_clear_scratch_once = cache(clear_abandoned_scratch)
"""For workers, as those of a cluster have disks of their own."""


@dataclass(frozen=True)
class WorkerPool:
    executor: Executor | None
    count: Callable[[], int]

    def play(self, terms: Terms, fixtures: Iterable[Fixture]) -> Iterator[Finished]:
        """Play games and yield them as they end, in any order. Only a few are queued at a time."""
        if self.executor is None:
            yield from ([(fixture, play_fixture(terms, fixture))] for fixture in fixtures)
            return
        paces: dict[frozenset[object], float] = {}
        batches, running = _batches(fixtures, paces), dict[Future[Any], list[Fixture]]()
        while True:
            room = max(1, self.count()) * _BATCHES_PER_WORKER - len(running)
            for batch in islice(batches, max(room, 0)):
                running[self.executor.submit(play_batch, __version__, terms, batch)] = batch
            if not running:
                return
            for future in wait(running, WAKE_SECONDS, FIRST_COMPLETED).done:
                batch, (played, seconds) = running.pop(future), _result_of(future)
                if frozenset(batch[0].bots) in paces:
                    paces[frozenset(batch[0].bots)] = seconds / len(batch)
                yield list(zip(batch, played, strict=True))


def play_batch(
    version: str, terms: Terms, fixtures: list[Fixture]
) -> tuple[list[PlayedGame], float]:
    if version != __version__:
        raise GhosthouseError(f"A worker has Ghosthouse {__version__}. Install {version} there.")
    _clear_scratch_once()
    started = time.perf_counter()
    return [play_fixture(terms, fixture) for fixture in fixtures], time.perf_counter() - started


@contextmanager
def worker_pool(
    jobs: int, cluster: str | None, tell: Callable[[str], None]
) -> Iterator[WorkerPool]:
    clear_abandoned_scratch()
    if cluster is not None:
        with _dask_pool(cluster, tell) as workers:
            yield workers
    elif jobs == 1:
        try:
            yield WorkerPool(None, lambda: 1)
        finally:
            stop_fork_servers()
    else:
        try:
            with process_pool(jobs) as pool:
                yield WorkerPool(pool, lambda: jobs)
        finally:
            clear_abandoned_scratch()  # The workers may have been killed in mid-game.


def _batches(
    fixtures: Iterable[Fixture], paces: dict[frozenset[object], float]
) -> Iterator[list[Fixture]]:
    """Group each pairing's games into batches, sized by how long its games have taken so far."""
    for pairing, same in groupby(fixtures, lambda fixture: frozenset[object](fixture.bots)):
        paces.clear()
        paces[pairing] = _BATCH_SECONDS
        while batch := list(islice(same, _batch_size(paces[pairing]))):
            yield batch


def _batch_size(seconds_per_game: float) -> int:
    least_seconds = _BATCH_SECONDS / _MOST_GAMES_PER_BATCH
    return max(1, int(_BATCH_SECONDS / max(seconds_per_game, least_seconds)))


def _result_of(future: Future[Any]) -> Any:
    try:
        return future.result()
    except (GhosthouseError, OSError):
        raise
    except CancelledError:
        raise GhosthouseError(_SCHEDULER_GONE) from None
    except Exception as error:
        cause = "died" if isinstance(error, BrokenExecutor) else f"failed with {error!r}"
        raise GhosthouseError(f"A worker {cause}. Run the command again to go on.") from error


@contextmanager
def _dask_pool(address: str, tell: Callable[[str], None]) -> Iterator[WorkerPool]:
    with _dask_client(address) as client:

        def threads() -> int:
            with suppress(OSError):  # The client may not yet have noticed that it is alone.
                if client.status == "running":
                    return int(sum(client.nthreads().values()))
            raise GhosthouseError(_SCHEDULER_GONE)

        if not threads():
            tell(f"Waiting for a worker. Start one with: dask worker {address} --nthreads 1")
        yield WorkerPool(client.get_executor(pure=False), threads)


@contextmanager
def _dask_client(address: str) -> Iterator[Any]:
    """Connect to a scheduler. However its loss shows itself, the user gets the one message."""
    require_extra("cluster", "--cluster", "distributed")
    import distributed

    dask: Any = distributed
    with ExitStack() as stack:
        stack.callback(logging.disable, logging.root.manager.disable)
        logging.disable(logging.ERROR)  # Dask logs a traceback when it can't reconnect.
        try:
            client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise GhosthouseError(
                f"No scheduler answers at {quoted(address)}: {error}. "
                "Start one with: dask scheduler"
            ) from None
        stack.enter_context(client)
        try:
            yield client
        except (Exception, asyncio.CancelledError):
            if client.status == "running":
                raise
            raise GhosthouseError(_SCHEDULER_GONE) from None
