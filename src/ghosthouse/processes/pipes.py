"""Pipes to other processes that never block, and waiting on several of them at once.

Windows can wait on sockets alone. So there a thread copies between each pipe and a socket, and the
socket stands in for the pipe.
"""

import os
import select
import socket
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import IO, cast

from ghosthouse.processes import WAKE_SECONDS

CHUNK_BYTES = 65_536

Pipe = IO[bytes]
"""An unbuffered stream. Once it is unblocked, `read` and `write` give None if they would wait."""

_HAS_POLL = hasattr(select, "poll")
"""Unlike `select` it copes with descriptors over 1,023. Some Pythons for macOS lack it."""


def unblocked(pipe: Pipe) -> Pipe:
    """Take over one end of a pipe, and return a stream for it that never blocks."""
    if sys.platform == "win32":
        return relayed(pipe)
    os.set_blocking(pipe.fileno(), False)
    return pipe


def relayed(pipe: Pipe) -> Pipe:
    """Put a socket in a pipe's place. When either is closed or broken, the other follows."""
    near, far = socket.socketpair()
    for end in (near, far):
        with suppress(OSError):  # Only a TCP socket holds short messages back.
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    with near, far:  # Each stays open until its stream is closed.
        near.setblocking(False)
        ours = cast(Pipe, near.makefile("rb" if pipe.readable() else "wb", buffering=0))
        theirs = cast(Pipe, far.makefile("rwb", buffering=0))
    ends = (pipe, theirs) if pipe.readable() else (theirs, pipe)
    threading.Thread(target=_copy, args=ends, daemon=True).start()
    return ours


def _copy(source: Pipe, target: Pipe) -> None:
    with suppress(OSError), source, target:
        while chunk := source.read(CHUNK_BYTES):
            while chunk:
                chunk = chunk[target.write(chunk) :]


def wait_until_ready(readers: Sequence[Pipe], writers: Sequence[Pipe], seconds: float) -> list[int]:
    """Wait to read from or write to any pipe. Return the descriptors of those that are ready.

    It may return none before the time is up.
    """
    seconds = seconds if seconds > 0 else 0
    if sys.platform != "win32" and _HAS_POLL:
        poll = select.poll()
        for pipe in readers:
            poll.register(pipe, select.POLLIN)
        for pipe in writers:
            poll.register(pipe, select.POLLOUT)
        return [descriptor for descriptor, _ in poll.poll(1000 * seconds)]
    readable, writable, _ = select.select(readers, writers, [], min(seconds, WAKE_SECONDS))
    return [pipe.fileno() for pipe in (*readable, *writable)]
