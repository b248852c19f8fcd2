"""Bots in processes of their own, asked side by side and against the clock.

Nothing that a bot does can block the referee, or outlive it. This contains accidents: it is no
sandbox, and a bot may do whatever its user may.
"""

import os
import re
import select
import shlex
import socket
import subprocess
import sys
import time
import weakref
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ghosthouse.base.errors import GhosthouseError, quoted
from ghosthouse.base.files import MEGABYTE

EXEC_PREFIX = "exec:"
MAX_ANSWER_BYTES = 2 * MEGABYTE
MAX_LOG_BYTES = 64_000
FAREWELL_SECONDS = 0.25
REPEATABLE_PYTHON = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
"""An environment in which sets of text keep their order, and NumPy starts no threads."""

_SUPERVISOR = Path(__file__).with_name("supervisor.py")
_CHUNK_BYTES = 65_536
_SCHEDSTAT_BYTES = 96
_CLEANUP_SECONDS = 5
_MOST_NAME_LETTERS = 40


class Log:
    """A bot's log, of limited size. It drops the middle, as the start and the end say most."""

    def __init__(self) -> None:
        self._kept = bytearray()
        self._dropped_bytes = 0

    def add(self, text: bytes) -> None:
        self._kept += text
        if (surplus := len(self._kept) - MAX_LOG_BYTES) > 0:
            del self._kept[MAX_LOG_BYTES // 2 : MAX_LOG_BYTES // 2 + surplus]
            self._dropped_bytes += surplus

    def __str__(self) -> str:
        gap = f"\n[{self._dropped_bytes:,} bytes left out]\n" if self._dropped_bytes else ""
        start, end = self._kept[: MAX_LOG_BYTES // 2], self._kept[MAX_LOG_BYTES // 2 :]
        return (start + gap.encode() + end).decode(errors="replace")


class Fault(NamedTuple):
    """Why a bot is out."""

    has_crashed: bool
    """Otherwise it was still running, and had not answered."""
    cause: str


def command_of(spec: str) -> list[str]:
    """Split `exec:COMMAND` into words as a shell would. No shell is run."""
    try:
        words = shlex.split(spec[len(EXEC_PREFIX) :])
    except ValueError as error:
        raise GhosthouseError(f"Can't read the command in {quoted(spec)}: {error}.") from None
    if not (words and words[0]) or "\0" in spec:
        raise GhosthouseError(f'{quoted(spec)} names no command. Try exec:"java MyBot".')
    return words


def short_name(command: Sequence[str]) -> str:
    """Shorten a command to a name for tables, by leaving out its folders."""
    return " ".join(" ".join(map(os.path.basename, command)).split())[:_MOST_NAME_LETTERS]


class BotProcess:
    """One running bot. Call `ask`, then `await_answers`, and read `answer` or `fault`."""

    def __init__(
        self,
        command: Sequence[str],
        last_line: re.Pattern[bytes],
        log: Log,
        folder: Path | None = None,
        memory_mb: int | None = None,
    ) -> None:
        """Start a bot. Each of its answers ends with a whole line that `last_line` matches."""
        if os.name != "posix":
            raise GhosthouseError("Bots in their own processes need Linux or macOS. Use WSL.")
        self.answer: bytes | None = None
        self.fault: Fault | None = None
        self.seconds_taken = 0.0
        self._last_line, self.log, self.pid = last_line, log, 0
        self._unsent, self._unread, self._searched = bytearray(), bytearray(), 0
        self._asked_at = self.deadline = 0.0
        self.is_awaited = self._is_leaving = False
        self._start(command, folder, (memory_mb or 0) * MEGABYTE)

    def ask(self, message: bytes, seconds: float) -> None:
        """Start the clock, and send as much as the bot will take just now."""
        if self.fault is None and not self._stdout.closed:
            self._unsent += message
            self._write()
            self.answer, self.is_awaited, self._asked_at = None, True, time.monotonic()
            self.deadline = self._asked_at + seconds
            self._take_answer()

    def dismiss(self, message: bytes) -> None:
        """Send a final message. `await_answers` then gives the bot a moment to exit by itself."""
        self._is_leaving = True
        self.ask(message, FAREWELL_SECONDS)

    def is_alone(self) -> bool:
        """Whether nothing that the bot has started is still running."""
        import psutil

        return len(psutil.Process(self._supervisor.pid).children(recursive=True)) == 1

    def stop(self) -> None:
        """End the bot and all that it started. This may be called again."""
        self.is_awaited = False
        self._lifeline.close()
        with suppress(subprocess.TimeoutExpired):
            self._supervisor.wait(_CLEANUP_SECONDS)
        self._supervisor.kill()
        if not self._stderr.closed:
            self.log.add(self._stderr.read(MAX_ANSWER_BYTES) or b"")
        for pipe in (self._stdin, self._stdout, self._stderr):
            pipe.close()

    def _start(self, command: Sequence[str], folder: Path | None, max_bytes: int) -> None:
        self._lifeline, theirs = socket.socketpair()
        with theirs:
            self._supervisor = child = subprocess.Popen(
                [sys.executable, "-P", _SUPERVISOR, str(theirs.fileno()), str(max_bytes), *command],
                bufsize=0,
                cwd=folder,
                env=os.environ | REPEATABLE_PYTHON,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # Ctrl-C is for the referee alone.
            )
        assert child.stdin and child.stdout and child.stderr  # noqa: PT018
        self._stdin, self._stdout, self._stderr = child.stdin, child.stdout, child.stderr
        for pipe in (self._stdin, self._stdout, self._stderr):
            os.set_blocking(pipe.fileno(), False)
        word = self._supervisor_line(None)  # Waiting here keeps our own start off its clock.
        if word.isdecimal():
            self.pid = int(word)
        else:
            self._fail(True, f"{word} ({command[0]})")
            self.stop()

    def _supervisor_line(self, seconds: float | None) -> str:
        self._lifeline.settimeout(seconds)
        with suppress(OSError), self._lifeline.makefile("rb", buffering=0) as stream:
            return stream.readline().decode().strip()
        return ""

    def _fail(self, has_crashed: bool, cause: str) -> None:
        """Record a fault without waiting, as other bots' clocks run. `stop_if_failed` cleans up."""
        self.is_awaited = False
        self.fault = Fault(has_crashed, cause)
        if not has_crashed:
            with suppress(OSError):
                self._lifeline.shutdown(socket.SHUT_WR)

    def stop_if_failed(self) -> None:
        if self.fault and not self._stdout.closed:
            if self.fault.has_crashed and not self._is_leaving:
                cause = self._supervisor_line(FAREWELL_SECONDS) or self.fault.cause
                self.fault = Fault(True, cause)
            self.stop()

    def register_pipes(self, poll: select.poll) -> None:
        if not self._stderr.closed:
            poll.register(self._stderr, select.POLLIN)
        if self.is_awaited:
            poll.register(self._stdout, select.POLLIN)
            if self._unsent:
                poll.register(self._stdin, select.POLLOUT)

    def handle_pipes(self, ready: dict[int, int], polled_at: float) -> None:
        """Read and write after a poll. A bot is late only if silent at a poll past its deadline."""
        if not self._stderr.closed and self._stderr.fileno() in ready:
            self._read_log()
        if self.is_awaited:
            self._write()
            if self._stdout.fileno() in ready:
                self._read_answer()
            elif polled_at >= self.deadline:
                allowed_ms = 1000 * (self.deadline - self._asked_at)
                self._fail(False, f"gave no answer in {allowed_ms:.0f} ms")

    def _write(self) -> None:
        if self._unsent:
            try:
                del self._unsent[: self._stdin.write(self._unsent) or 0]
            except BrokenPipeError:
                self._unsent.clear()
        if self._is_leaving and not self._unsent:
            self._stdin.close()

    def _read_log(self) -> None:
        if text := self._stderr.read(_CHUNK_BYTES):
            self.log.add(text)
        elif text is not None:
            self._stderr.close()

    def _read_answer(self) -> None:
        text = self._stdout.read(_CHUNK_BYTES)
        if text == b"":
            self._fail(True, "closed its output")
        elif text:
            self._unread += text
            self._take_answer()
            if self.is_awaited and len(self._unread) > MAX_ANSWER_BYTES:
                self._fail(False, f"wrote over {MAX_ANSWER_BYTES // MEGABYTE} MB in one answer")

    def _take_answer(self) -> None:
        whole_lines = self._unread.rfind(b"\n", self._searched) + 1
        found = self._last_line.search(self._unread, self._searched, whole_lines)
        self._searched = max(self._searched, whole_lines)
        if found and not self._is_leaving:
            end = found.end()
            self.answer, self.is_awaited, self._searched = bytes(self._unread[:end]), False, 0
            self.seconds_taken = time.monotonic() - self._asked_at
            del self._unread[:end]


def await_answers(processes: Sequence[BotProcess]) -> None:
    """Return when each bot that was asked has answered or is out."""
    while deadlines := [process.deadline for process in processes if process.is_awaited]:
        poll = select.poll()
        for process in processes:
            process.register_pipes(poll)
        polled_at = time.monotonic()
        ready = dict(poll.poll(1000 * max(0, min(deadlines) - polled_at)))
        for process in processes:
            process.handle_pipes(ready, polled_at)
    for process in processes:
        process.stop_if_failed()


class CpuWaitClock:
    """Measures how long a process has waited for a CPU. Except on Linux, it stays at zero."""

    def __init__(self, pid: int) -> None:
        self._file: int | None = None
        with suppress(OSError):
            self._file = os.open(f"/proc/{pid}/schedstat", os.O_RDONLY)
            weakref.finalize(self, os.close, self._file)

    def seconds(self) -> float:
        if self._file is not None:
            try:
                _running, waiting, _ = os.pread(self._file, _SCHEDSTAT_BYTES, 0).split()
                return int(waiting) / 1e9
            except (OSError, ValueError):  # The process has gone.
                self._file = None
        return 0.0
