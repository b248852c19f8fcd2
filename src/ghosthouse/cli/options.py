"""Options that several commands share."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

if TYPE_CHECKING:
    from ghosthouse.maze import maze as mazes

Rules = Annotated[
    str | None, Option(help="arcade (the default), versus or versus-2012.", metavar="NAME")
]
Maze = Annotated[str | None, Option(help="A maze file, or classic.", metavar="FILE")]
PacMan = Annotated[str | None, Option(help="The bot that plays Pac-Man.", metavar="BOT")]
Ghosts = Annotated[str | None, Option(help="The ghost team, or personalities.", metavar="BOT")]
Level = Annotated[int | None, Option(help="The level to start on, from 1 to 256.", metavar="N")]
Seed = Annotated[int | None, Option(help="Varies whatever is left to chance.", metavar="N")]
Lives = Annotated[int | None, Option(help="Lives to start with, from 1 to 99.", metavar="N")]
ExtraLife = Annotated[
    int | None, Option(help="The score that earns an extra life, or 0 for none.", metavar="SCORE")
]
Hard = Annotated[bool | None, Option("--hard/--normal", help="The cabinet's difficulty setting.")]
OverflowBug = Annotated[
    bool | None, Option(help="Whether Pinky and Inky aim too far left while Pac-Man faces up.")
]
Json = Annotated[bool, Option("--json", help="Print the result as JSON, and nothing else.")]


def game_settings(**values: Any) -> dict[str, Any]:
    """The settings that were given, checked before anything slow is loaded."""
    from ghosthouse.game.settings import Settings

    given = {name: value for name, value in values.items() if value is not None}
    checked = Settings(**given)
    return {name: getattr(checked, name) for name in given}


def load_maze(given: str | None) -> "mazes.Maze | None":
    """The maze that `--maze` names, if it was given."""
    from ghosthouse.maze import maze as mazes

    if given is None:
        return None
    return mazes.Maze.classic() if given.lower() == "classic" else mazes.Maze.load(given)
