"""The built-in Ants bots by name, and finding the bot that a user means."""

import inspect
import os
import shlex
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ghosthouse.base import user_code
from ghosthouse.base.errors import GhosthouseError, one_of, quoted
from ghosthouse.base.files import read_text
from ghosthouse.base.shell import shell_word
from ghosthouse.processes.bot_process import EXEC_PREFIX, command_of, short_name

if TYPE_CHECKING:
    from ghosthouse.ants.view import Bot

MEMETIX, CHAMPION = "memetix", "champion"
BOT_NAME = "colony"
_SWITCHES = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}


class Listing(NamedTuple):
    module: str
    member: str
    summary: str


CATALOGUE = {
    "hold": Listing("samples", "hold", "Never moves"),
    "random": Listing("samples", "wander", "Random steps"),
    "hunter": Listing("samples", "hunter", "Makes for the nearest food or enemy"),
    "greedy": Listing("samples", "Greedy", "Makes for hills, then food, then enemies"),
    "lefty": Listing("samples", "Lefty", "Goes straight, then follows the water"),
    MEMETIX: Listing("memetix.bot", "Memetix", "Gravity wells, exact combat and pushing"),
    CHAMPION: Listing("champion.bot", "Champion", "Learns how you fight, and plans against that"),
}

BotSpec = str | os.PathLike[str] | Callable[..., Any]
"""A built-in name, `memetix:mud=off`, `file.py[:name]`, `module:name`, `exec:COMMAND`, or code."""


@dataclass(frozen=True)
class Entrant:
    """A bot ready to be seated: either a command to start, or a factory for a Python bot."""

    name: str
    command: list[str] | None = None
    make: "Callable[[], Bot] | None" = None
    folder: Path | None = None
    memory_mb: int | None = None
    is_python: bool = False
    """Whether the command is our own host for a Python bot, which says when it compiles."""


def find_entrant(spec: BotSpec) -> Entrant:
    """Find the bot that a spec names. A user's file or module gets a process of its own."""
    if not isinstance(spec, str | os.PathLike):
        name = getattr(spec, "__name__", type(spec).__name__)
        return Entrant(name, make=partial(_made, user_code.checked_code(spec, name)))
    text = os.fspath(spec)
    if text.lower().startswith(EXEC_PREFIX):
        words = command_of(text)
        return Entrant(short_name(words), words)
    if parts := users_parts(text):
        if user_code.is_file(parts[0]):
            read_text(Path(parts[0]), user_code.MAX_FILE_BYTES)  # A typing slip is not a crash.
        return python_entrant(Path(text).name, text)
    make = _built_in(text)
    make()  # Its options are checked and its kernels compiled before any clock runs.
    return Entrant(text.strip().lower(), make=make)


def python_entrant(name: str, spec: str) -> Entrant:
    """Make the entrant that runs a user's Python bot as a process."""
    command = [sys.executable, "-P", "-m", "ghosthouse", "ants", "bot", "--", spec]
    return Entrant(name, command, is_python=True)


def load_bot(spec: str) -> "Bot":
    """Load a bot for one game, in this process."""
    if not (parts := users_parts(spec)):
        return _built_in(spec)()
    source, name = parts
    module = user_code.load_source(source)
    code = user_code.named_member(module, source, name) if name else None
    if not (code or (code := user_code.member(module, BOT_NAME))):
        raise GhosthouseError(
            f"{source} has no Ants bot. Define a function or class called {BOT_NAME}, or name "
            f"another as {source}:NAME. {user_code.offers(module)} If it is a bot from the "
            f'contest, run it as exec:"python {source}".'
        )
    return _made(user_code.checked_code(code, name or BOT_NAME))


def options_in(spec: str) -> dict[str, Any]:
    """Parse the options in a name such as `memetix:mud=off,food=10`."""
    options: dict[str, Any] = {}
    for option in filter(None, spec.partition(":")[2].lower().replace(" ", "").split(",")):
        key, _, value = option.partition("=")
        try:
            number = _SWITCHES[value] if value in _SWITCHES else float(value)
        except ValueError:
            raise GhosthouseError(
                f"Can't read {quoted(option)} in {quoted(spec)}. Write mud=off or food=10."
            ) from None
        options[key] = int(number) if value.isdigit() and abs(number) < sys.maxsize else number
    return options


def users_parts(spec: str) -> tuple[str, str] | None:
    """Split a user's Python bot into its file or module and its name. None for other bots."""
    name, colon, rest = spec.lower().partition(":")
    # `champion:colony` is a member of a user's module.
    has_options = colon and (name == MEMETIX or (name == CHAMPION and "=" in rest))
    return None if has_options else user_code.split_spec(spec)


def _built_in(spec: str) -> "Callable[[], Bot]":
    given = spec.partition(":")[0]
    if given.lower() not in CATALOGUE and os.path.exists(spec):
        # The shell takes off one layer of quotes, and `command_of` another.
        program = shlex.quote(os.path.join(".", spec).replace(os.sep, "/"))
        hint = shell_word(EXEC_PREFIX + program)
        raise GhosthouseError(f"{spec} is not a .py file. To run it, write {hint}")
    name, options = one_of("Ants bot", given, CATALOGUE), options_in(spec)
    if options and name not in (MEMETIX, CHAMPION):
        raise GhosthouseError(f"{name} takes no options. Only {MEMETIX} and {CHAMPION} do.")
    listing = CATALOGUE[name]
    code = getattr(import_module(f"{__package__}.{listing.module}"), listing.member)
    return partial(_made, code, **options)


def _made(code: user_code.Code, /, **options: Any) -> "Bot":
    return user_code.instance(code(**options)) if inspect.isclass(code) else code
