"""Messages and progress. They go to standard error, so that standard output holds results alone."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ghosthouse.base.errors import GhosthouseError
from ghosthouse.base.files import replacing
from ghosthouse.base.lazy import on_first_compile

_PROGRESS_UPDATES = 500


def command() -> str:
    """What the user types to run this program. A clone's `run` script says so."""
    return os.environ.get("GHOSTHOUSE_COMMAND", "ghosthouse")


def tell(message: str) -> None:
    """Print a message, in which a user's text can't act as terminal codes."""
    print(plain(message), file=sys.stderr, flush=True)


def print_json(value: object) -> None:
    """Print a result on one line."""
    import msgspec

    print(msgspec.json.encode(value).decode())


def write_new(text: str, path: Path | None) -> None:
    """Put text in a file that must not exist yet, or with no file print it."""
    if path is None:
        print(text, end="")
    else:
        create_file(text, path)
        tell(f"Wrote {path}")


def create_file(text: str, path: Path) -> None:
    """Write text to a file that must not exist yet."""
    if path.exists():
        raise GhosthouseError(f"{path} exists already. Choose another name.")
    with replacing(path) as stream:
        stream.write(text.encode())


def plain(text: str) -> str:
    """Escape whatever is not printable."""
    return "".join(mark if mark.isprintable() else ascii(mark)[1:-1] for mark in text)


def announce_compiling() -> None:
    """Explain the wait, if there turns out to be one."""
    on_first_compile(lambda: tell("Compiling for this computer. Each part needs this once..."))


@contextmanager
def progress_bar(label: str, *, keep: bool = True) -> Iterator[Callable[[int, int], None]]:
    """Yield a function that takes how much is done, and of how much."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    is_shown = keep or console.is_terminal
    with Progress(console=console, transient=not keep, disable=not is_shown) as bar:
        task = bar.add_task(label)
        shown = -1

        def show(done: int, total: int) -> None:
            nonlocal shown
            if (step := done * _PROGRESS_UPDATES // max(total, 1)) != shown:
                shown = step
                bar.update(task, completed=done, total=total)

        yield show
        bar.update(task, completed=1, total=1)
