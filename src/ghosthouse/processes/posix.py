"""Starting and ending a bot and its descendants on Linux and macOS. `windows.py` is its twin."""

import ctypes
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

assert sys.platform != "win32"

if TYPE_CHECKING:
    import psutil

_PR_SET_CHILD_SUBREAPER = 36
_ADOPTS_ORPHANS = sys.platform == "linux"


def supervisor_options(pipes: Sequence[int]) -> tuple[list[int], dict[str, Any]]:
    """Give the numbers by which a child will know some pipes, and the options for `Popen`."""
    return list(pipes), {"pass_fds": pipes, "start_new_session": True}  # Out of Ctrl-C's reach.


def inherited_pipe(number: int) -> int:
    """Turn a number from `supervisor_options` into a descriptor that the bot will not inherit."""
    os.set_inheritable(number, False)
    return number


class Family:
    """A bot and all that it starts. Only a supervisor may make one, as it takes every child."""

    def __init__(self, command: list[str]) -> None:
        if _ADOPTS_ORPHANS:  # They come to us, even those that have left the bot's group.
            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        restored = (signal.SIGPIPE, signal.SIGXFSZ)  # Python ignores these.
        self.pid = os.posix_spawnp(command[0], command, os.environ, setpgroup=0, setsigdef=restored)
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            signal.signal(number, lambda *_: self.kill_bot())

    def members(self) -> "list[psutil.Process]":
        import psutil  # Most bots leave nothing, and need not wait for this.

        return psutil.Process().children(recursive=True)

    def kill_bot(self) -> None:
        if not _ADOPTS_ORPHANS:  # Once the bot is dead, nothing leads to its descendants.
            self._kill_members()
        for kill in (os.killpg, os.kill):
            with suppress(ProcessLookupError, PermissionError):
                kill(self.pid, signal.SIGKILL)

    def await_ending(self) -> str:
        """Wait for the bot, reaping any orphans meanwhile, and describe how it ended."""
        ended, status = os.wait()
        while ended != self.pid:
            ended, status = os.wait()
        code = os.waitstatus_to_exitcode(status)
        return f"exited with status {code}" if code >= 0 else f"died: {signal.strsignal(-code)}"

    def end_all(self) -> None:
        """Kill whatever the bot has left, and wait until it is gone."""
        self.kill_bot()
        with suppress(ChildProcessError):  # That is, until there are none.
            while True:
                if os.waitpid(-1, os.WNOHANG) == (0, 0):
                    self._kill_members()
                    os.wait()

    def _kill_members(self) -> None:
        import psutil

        for member in self.members():
            with suppress(psutil.Error):
                member.kill()
