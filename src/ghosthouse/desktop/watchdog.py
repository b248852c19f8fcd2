"""Stopping a user's code that never returns, so that it can't freeze the window."""

import _thread
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

from ghosthouse.base.user_code import OutOfTime, is_users

LIMIT_SECONDS = 1.5
_LOOK_SECONDS = 0.1
_NOT_COUNTED = ("numba.", "llvmlite.", "importlib.", "ghosthouse.jit.", "bdb", "_pydevd")
"""Modules that compile, import, interpret what is about to be compiled, or debug."""

if sys.platform == "win32":
    _SIGNAL = signal.SIGBREAK

    def _signal_main_thread() -> None:
        _thread.interrupt_main(_SIGNAL)
else:
    _SIGNAL = signal.SIGUSR1

    def _signal_main_thread() -> None:
        signal.pthread_kill(threading.main_thread().ident or 0, _SIGNAL)  # This ends a sleep too.


@contextmanager
def watchdog(loop: FrameType | None) -> Iterator[Callable[[], None]]:
    """Raise `OutOfTime` in any user's function that takes too long, if `loop` has called it.

    Yield a function for the loop to call on each round. The watchdog rests while that goes on.
    """
    has_gone_round, is_over = threading.Event(), threading.Event()
    call, looks = None, 0

    def look(_: int, frame: FrameType | None) -> None:
        nonlocal call, looks
        outermost, is_counted = _users_call(frame, loop)
        call, looks = outermost, looks * (outermost is call) + is_counted
        if call and is_counted and looks * _LOOK_SECONDS >= LIMIT_SECONDS:
            raise OutOfTime(f"it was stopped after {LIMIT_SECONDS} s. Is this an endless loop?")

    def keep_watch() -> None:
        while not is_over.wait(_LOOK_SECONDS):
            if not has_gone_round.is_set():
                _signal_main_thread()
            has_gone_round.clear()

    former, thread = signal.signal(_SIGNAL, look), threading.Thread(target=keep_watch, daemon=True)
    thread.start()
    try:
        yield has_gone_round.set
    finally:
        is_over.set()
        thread.join()
        signal.signal(_SIGNAL, former)


def _users_call(frame: FrameType | None, loop: FrameType | None) -> tuple[FrameType | None, bool]:
    """Find the outermost frame of a user's code, and say whether this moment counts against it."""
    outermost, is_counted = None, True
    while frame and frame is not loop:
        if is_users(frame.f_code.co_filename):
            outermost = frame
        elif not outermost and frame.f_globals.get("__name__", "").startswith(_NOT_COUNTED):
            is_counted = False
        frame = frame.f_back
    return outermost, is_counted
