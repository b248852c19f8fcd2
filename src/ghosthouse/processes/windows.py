"""Starting and ending a bot and its descendants on Windows. `posix.py` is its twin.

The supervisor puts itself in a job, which all its descendants are then born into and can't leave.
Windows kills them if the supervisor dies.
"""

import ctypes
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from ctypes import wintypes
from typing import TYPE_CHECKING, Any

assert sys.platform == "win32"

import msvcrt  # noqa: E402

if TYPE_CHECKING:
    import psutil

_PROCESS_ID_LIST, _EXTENDED_LIMITS = 3, 9
_KILL_ON_CLOSE = 0x2000
_NO_ERROR_DIALOGS = 0x8003
"""A bot that crashes or lacks a DLL would otherwise wait for a click. It inherits this mode."""
_FIRST_EXCEPTION_CODE, _LAST_EXCEPTION_CODE = 0xC000_0000, 0xCFFF_FFFF
_MOST_LISTED_MEMBERS = 4096
_DYING_SECONDS = 0.005

_kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel32.CreateJobObjectW.restype = _kernel32.GetCurrentProcess.restype = wintypes.HANDLE


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are used."""

    _fields_ = (
        ("time_limits", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set_limits", ctypes.c_size_t * 2),
        ("process_limit", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("priority_classes", wintypes.DWORD * 2),
        ("io_counters", ctypes.c_uint64 * 6),
        ("memory_limits", ctypes.c_size_t * 4),
    )


class _Members(ctypes.Structure):
    """JOBOBJECT_BASIC_PROCESS_ID_LIST."""

    _fields_ = (
        ("assigned", wintypes.DWORD),
        ("listed", wintypes.DWORD),
        ("pids", ctypes.c_size_t * _MOST_LISTED_MEMBERS),
    )


def supervisor_options(pipes: Sequence[int]) -> tuple[list[int], dict[str, Any]]:
    """Give the numbers by which a child will know some pipes, and the options for `Popen`."""
    handles = [msvcrt.get_osfhandle(pipe) for pipe in pipes]
    for handle in handles:
        os.set_handle_inheritable(handle, True)
    startup = subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles})
    hidden_console = subprocess.CREATE_NO_WINDOW  # Out of Ctrl-C's reach.
    return handles, {"startupinfo": startup, "creationflags": hidden_console}


def inherited_pipe(number: int) -> int:
    """Turn a number from `supervisor_options` into a descriptor that the bot will not inherit."""
    os.set_handle_inheritable(number, False)
    return msvcrt.open_osfhandle(number, os.O_NOINHERIT)


class Family:
    """A bot and all that it starts. Only a supervisor may make one, as it takes every child."""

    def __init__(self, command: list[str]) -> None:
        self._job = job = wintypes.HANDLE(_kernel32.CreateJobObjectW(None, None))
        limits = _Limits(flags=_KILL_ON_CLOSE)
        if not (
            _kernel32.SetInformationJobObject(job, _EXTENDED_LIMITS, *_address_and_size(limits))
            and _kernel32.AssignProcessToJobObject(
                job, wintypes.HANDLE(_kernel32.GetCurrentProcess())
            )
        ):
            raise ctypes.WinError(ctypes.get_last_error())
        _kernel32.SetErrorMode(_NO_ERROR_DIALOGS)
        # Left to itself, Windows would look beside our Python first, and find no .bat or .cmd.
        program = os.path.normpath(shutil.which(command[0]) or command[0])
        self._bot = subprocess.Popen([program, *command[1:]], stdin=0, stdout=1, stderr=2)
        self.pid = self._bot.pid

    def members(self) -> "list[psutil.Process]":
        import psutil

        members = []
        for pid in self._member_pids():
            with suppress(psutil.Error):
                members.append(psutil.Process(pid))
        return members

    def kill_bot(self) -> None:
        with suppress(OSError):
            self._bot.kill()

    def await_ending(self) -> str:
        """Wait for the bot, and describe how it ended."""
        code = self._bot.wait()
        if _FIRST_EXCEPTION_CODE <= code <= _LAST_EXCEPTION_CODE:
            return f"died: exception 0x{code:08X}"
        return f"exited with status {ctypes.c_int32(code).value}"

    def end_all(self) -> None:
        """Kill whatever the bot has left, and wait until it is gone and has let go of its files."""
        while self._member_pids():
            import psutil  # Most bots leave nothing, and need not wait for this.

            for member in self.members():
                with suppress(psutil.Error):
                    member.kill()
            time.sleep(_DYING_SECONDS)

    def _member_pids(self) -> set[int]:
        found = _Members()
        _kernel32.QueryInformationJobObject(
            self._job, _PROCESS_ID_LIST, *_address_and_size(found), None
        )
        return set(found.pids[: found.listed]) - {os.getpid()}


def _address_and_size(structure: ctypes.Structure) -> tuple[object, int]:
    return ctypes.byref(structure), ctypes.sizeof(structure)
