"""The `ghosthouse` command."""

import sys
from typing import Annotated

import typer

from ghosthouse import __version__
from ghosthouse.cli import bench, play, replay, trace
from ghosthouse.cli.terminal import tell
from ghosthouse.core.errors import GhosthouseError

MISTAKE_STATUS = 2

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (play.play, trace.trace, replay.replay, bench.bench):
    app.command()(command)


@app.callback(invoke_without_command=True)
def _ghosthouse(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Pac-Man, exact to the arcade's frame. With no command, this opens the game."""
    if version:
        print(f"ghosthouse {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        play.play()


def main() -> None:
    """Run a command. A user's mistake ends it with one message and no traceback."""
    try:
        app(prog_name="ghosthouse")
    except GhosthouseError as error:
        tell(f"Error: {error}")
        sys.exit(MISTAKE_STATUS)
