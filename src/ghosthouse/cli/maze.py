"""`ghosthouse maze`: making, editing, checking and drawing mazes."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ghosthouse.base.errors import GhosthouseError
from ghosthouse.cli import options
from ghosthouse.cli.play import run_window, viewer_context
from ghosthouse.cli.terminal import plain, print_json, tell, write_new

if TYPE_CHECKING:
    from ghosthouse.maze.maze import Maze

app = typer.Typer(
    rich_markup_mode=None, no_args_is_help=True, help="Make, edit, check and draw mazes."
)

File = Annotated[str, typer.Argument(help="A maze file, a Berkeley .lay file, or classic.")]


@app.command()
def new(
    seed: Annotated[int | None, options.number("The default is a new one.")] = None,
    out: options.NewFile = None,
) -> None:
    """Print a generated maze."""
    from ghosthouse.maze.maze import Maze
    from ghosthouse.rules.settings import fresh_seed

    maze = Maze.generate(fresh_seed() if seed is None else seed)
    write_new(f"{maze}\n", out)


@app.command()
def check(file: File, json: options.Json = False) -> None:
    """Say what a maze holds, or else where its mistake is."""
    facts = _facts(options.read_maze(file))
    if json:
        print_json(facts)
        return
    counted = ("dots", "energizers", "ghosts", "tunnels")
    counts = ", ".join(f"{name} {facts[name]}" for name in counted)
    house = "a house" if facts["house"] else "no house"
    print(plain(f"{file} can be played: {facts['width']} x {facts['height']}, {counts}, {house}"))


@app.command()
def show(
    file: File,
    out: Annotated[Path | None, typer.Option(help="Draw it in a .png.", metavar="FILE")] = None,
    view: options.View = None,
    camera: options.Camera = None,
) -> None:
    """Draw a maze, in the terminal or as a picture."""
    maze, viewpoint = options.read_maze(file), options.viewpoint(view, camera)
    if out is None:
        _print_in_colour(maze)
        return

    from ghosthouse.game.starting import Arcade
    from ghosthouse.render.export.formats import check_still
    from ghosthouse.render.export.replays import export_still

    check_still(out, "a maze")
    export_still(Arcade(maze=maze), out, viewpoint)
    tell(f"Wrote {out}")


@app.command()
def edit(
    file: Annotated[
        Path | None, typer.Argument(help="A maze file, which need not exist yet.")
    ] = None,
) -> None:
    """Draw a maze in a window, and play it."""
    from ghosthouse.app.library import unused_path
    from ghosthouse.app.screens.editor import EditorScreen
    from ghosthouse.base.outputs import check_output
    from ghosthouse.desktop.window import has_display
    from ghosthouse.maze.draft import MAZE_FILE, Draft

    draft = Draft.load(file) if file and file.exists() and file.stat().st_size else None
    if file and file.suffix.lower() == ".lay":  # We write only our own format.
        file = unused_path(file.parent, file.stem, ".txt")
    if file:
        check_output(file, MAZE_FILE)
    if not has_display():
        raise GhosthouseError("There is no display to draw on. A maze file is plain text, though.")
    context = viewer_context(None, None)
    context.storage.prepare()
    run_window(context, [EditorScreen(context, draft, file)])


def _facts(maze: "Maze") -> dict[str, object]:
    from ghosthouse.maze.maze import info_of
    from ghosthouse.maze.text.grid import DOT, ENERGIZER

    info = info_of(maze)
    return {
        "name": maze.name,
        "width": maze.width,
        "height": maze.height,
        "dots": len(info.grid.find(DOT)),
        "energizers": len(info.grid.find(ENERGIZER)),
        "ghosts": len(info.ghost_starts),
        "tunnels": len(info.tunnel_mouths) // 2,
        "house": info.house is not None,
    }


def _print_in_colour(maze: "Maze") -> None:
    """Print a maze: square tiles in colour to a terminal, and its own characters to a pipe."""
    from rich.console import Console
    from rich.text import Text

    from ghosthouse.maze.maze import info_of
    from ghosthouse.maze.text import grid

    console, rows = Console(), info_of(maze).grid.rows
    if not console.is_terminal:
        print(*rows, sep="\n")
        return
    looks = {
        grid.WALL: ("  ", "on blue"),
        grid.DOT: (" .", ""),
        grid.ENERGIZER: ("()", "bold"),
        grid.DOOR: ("==", "magenta"),
        grid.PACMAN: (" P", "bold yellow"),
        grid.GHOST: (" G", "bold red"),
    }
    for row in rows:
        console.print(Text.assemble(*(looks.get(mark, ("  ", "")) for mark in row)), soft_wrap=True)
