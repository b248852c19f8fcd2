"""The parent of one bot, which outlives it just long enough to end all that it started.

It runs as a script of its own: `supervisor.py DESCRIPTOR MAX_BYTES COMMAND...`. The descriptor is a
lifeline to the referee. It closes however the referee ends, `kill -9` included, and that ends the
bot. Over it the supervisor sends a line with the bot's id, and later one that says how it ended.
"""

import ctypes
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import psutil

OUT_OF_MEMORY = "used too much memory"

_MEMORY_CHECK_SECONDS, _CHECKS_PER_LISTING = 0.025, 6
_PR_SET_CHILD_SUBREAPER = 36
_STANDARD_STREAMS = (0, 1, 2)


def main(lifeline: int, max_bytes: int, command: list[str]) -> None:
    os.set_inheritable(lifeline, False)
    if sys.platform == "linux":  # Orphans come to us, even those that have left the bot's group.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        restored = (signal.SIGPIPE, signal.SIGXFSZ)  # Python ignores these.
        bot = os.posix_spawnp(command[0], command, os.environ, setpgroup=0, setsigdef=restored)
    except OSError as error:
        _tell(lifeline, f"could not start: {error.strerror}")
        return
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda *_: _kill(bot))
    for stream in _STANDARD_STREAMS:
        os.close(stream)
    _tell(lifeline, str(bot))
    if max_bytes:
        threading.Thread(target=_watch_memory, args=(lifeline, bot, max_bytes), daemon=True).start()
    threading.Thread(target=_watch, args=(lifeline, bot), daemon=True).start()
    _tell(lifeline, _ending(bot))
    _kill(bot)
    _end_descendants()


def _tell(lifeline: int, line: str) -> None:
    with suppress(OSError):
        os.write(lifeline, f"{line}\n".encode())


def _watch(lifeline: int, bot: int) -> None:
    with suppress(OSError):
        os.read(lifeline, 1)
    _kill(bot)


def _watch_memory(lifeline: int, bot: int, max_bytes: int) -> None:
    """Kill a bot that has too much resident memory. An address space limit would break Java."""
    import psutil

    while True:
        family = psutil.Process().children(recursive=True)
        for _ in range(_CHECKS_PER_LISTING):
            if _used_bytes(family, "rss") > max_bytes and _used_bytes(family, "pss") > max_bytes:
                _tell(lifeline, OUT_OF_MEMORY)
                _kill(bot)
                return
            time.sleep(_MEMORY_CHECK_SECONDS)


def _used_bytes(family: "list[psutil.Process]", measure: str) -> int:
    """Sum memory by `rss`, quick but counting shared pages in each fork, or Linux's `pss`."""
    import psutil

    total = 0
    for member in family:
        with suppress(psutil.Error):
            usage = member.memory_info() if measure == "rss" else member.memory_full_info()
            total += getattr(usage, measure, usage.rss)
    return total


def _kill(bot: int) -> None:
    for kill in (os.killpg, os.kill):
        with suppress(ProcessLookupError, PermissionError):
            kill(bot, signal.SIGKILL)


def _ending(bot: int) -> str:
    """Wait for the bot, reaping any orphans meanwhile, and describe how it ended."""
    ended, status = os.wait()
    while ended != bot:
        ended, status = os.wait()
    code = os.waitstatus_to_exitcode(status)
    return f"exited with status {code}" if code >= 0 else f"died: {signal.strsignal(-code)}"


def _end_descendants() -> None:
    with suppress(ChildProcessError):  # That is, until there are none.
        while True:
            if os.waitpid(-1, os.WNOHANG) == (0, 0):
                import psutil  # Most bots leave nothing, and need not wait for this.

                for descendant in psutil.Process().children(recursive=True):
                    with suppress(psutil.Error):
                        descendant.kill()
                os.wait()


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:])
