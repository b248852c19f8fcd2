"""The parent of one bot, which outlives it just long enough to end all that it started.

It runs as a program of its own: `supervisor LIFELINE NEWS MAX_BYTES COMMAND...`. The first two are
pipes. The lifeline closes however the referee ends, `kill -9` included, and that ends the bot. The
news is a line with the bot's id, and later one that says how it ended.
"""

import os
import sys
import threading
import time
from contextlib import suppress
from typing import TYPE_CHECKING

if sys.platform == "win32":
    from ghosthouse.processes.windows import Family, inherited_pipe
else:
    from ghosthouse.processes.posix import Family, inherited_pipe

if TYPE_CHECKING:
    import psutil

SUPERVISOR = (sys.executable, "-P", "-m", __name__)
"""The command that starts one."""
OUT_OF_MEMORY = "used too much memory"

_MEMORY_CHECK_SECONDS, _CHECKS_PER_LISTING = 0.025, 6
_STANDARD_STREAMS = (0, 1, 2)


def main(lifeline: int, news: int, max_bytes: int, command: list[str]) -> None:
    try:
        family = Family(command)
    except OSError as error:
        _tell(news, f"could not start: {error.strerror}")
        return
    for stream in _STANDARD_STREAMS:
        os.close(stream)
    _tell(news, str(family.pid))
    if max_bytes:
        threading.Thread(target=_watch_memory, args=(news, family, max_bytes), daemon=True).start()
    threading.Thread(target=_watch_lifeline, args=(lifeline, family), daemon=True).start()
    _tell(news, family.await_ending())
    family.end_all()


def uses_more_than(max_bytes: int, members: "list[psutil.Process]") -> bool:
    """Whether processes have more resident memory. An address space limit would break Java."""
    resident = sum(map(_resident_bytes, members))
    return resident > max_bytes and sum(map(_own_share_bytes, members)) > max_bytes


def _resident_bytes(member: "psutil.Process") -> int:
    """A quick measure, which counts shared pages again in each fork."""
    import psutil

    with suppress(psutil.Error):
        return member.memory_info().rss
    return 0


def _own_share_bytes(member: "psutil.Process") -> int:
    """Divide shared pages among their users where the system allows it, which macOS does not."""
    import psutil

    with suppress(psutil.Error):
        if sys.platform == "linux":
            return member.memory_full_info().pss
    return _resident_bytes(member)


def _tell(news: int, line: str) -> None:
    with suppress(OSError):
        os.write(news, f"{line}\n".encode())


def _watch_lifeline(lifeline: int, family: Family) -> None:
    with suppress(OSError):
        os.read(lifeline, 1)
    family.kill_bot()


def _watch_memory(news: int, family: Family, max_bytes: int) -> None:
    while True:
        members = family.members()
        for _ in range(_CHECKS_PER_LISTING):
            if uses_more_than(max_bytes, members):
                _tell(news, OUT_OF_MEMORY)
                family.kill_bot()
                return
            time.sleep(_MEMORY_CHECK_SECONDS)


if __name__ == "__main__":
    lifeline, news, max_bytes = map(int, sys.argv[1:4])
    main(inherited_pipe(lifeline), inherited_pipe(news), max_bytes, sys.argv[4:])
    os._exit(0)  # A thread may still be reading the lifeline.
