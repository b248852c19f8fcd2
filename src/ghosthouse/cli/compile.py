"""`ghosthouse compile`."""

import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from queue import SimpleQueue

from ghosthouse.base.errors import GhosthouseError
from ghosthouse.cli.terminal import plain, progress_bar, tell

_UNWRITABLE = (
    "Compiled parts can't be written to {}, so each run will compile what it needs. "
    "Make room there, or name another folder in NUMBA_CACHE_DIR."
)


def compile_all() -> None:
    """Compile every part now, on all cores, so that nothing has to wait later."""
    from ghosthouse.cli.parts import list_parts
    from ghosthouse.jit import cache, no_interpreting
    from ghosthouse.jit.policies import IS_COMPILER_OFF
    from ghosthouse.jit.workers import Rehearsal, Worker
    from ghosthouse.match.series import core_count

    if IS_COMPILER_OFF:
        raise GhosthouseError("NUMBA_DISABLE_JIT is set, so nothing can be compiled.")
    if not cache.is_writable():
        tell(_UNWRITABLE.format(cache.folder()))
        return
    parts, started = list_parts(), time.monotonic()
    jobs, idle = min(core_count(), len(parts)), SimpleQueue[Worker]()

    def run(rehearsal: Rehearsal) -> float | None:
        worker = idle.get()
        try:
            return worker.run(rehearsal)
        finally:
            idle.put(worker)

    with ThreadPoolExecutor(jobs) as pool, ExitStack() as stack:
        for _ in range(jobs):
            idle.put(stack.enter_context(Worker()))
        names = {pool.submit(run, rehearsal): name for name, rehearsal in parts.items()}
        show = stack.enter_context(progress_bar("Compiling", keep=False))
        for count, future in enumerate(as_completed(names), start=1):
            if (seconds := future.result()) is None:
                with no_interpreting():  # Here, whatever stopped the worker can be seen.
                    parts[names[future]]()
                if cache.write_errors:
                    tell(_UNWRITABLE.format(cache.folder()))
                    return
            print(
                f"{names[future]:32}" + ("" if seconds is None else f"{seconds:5.1f} s"), flush=True
            )
            show(count, len(parts))
    print(plain(f"All is compiled, after {time.monotonic() - started:.0f} s, in {cache.folder()}"))
