"""Options that several commands share."""

from typing import Annotated, Any

from typer import Option

Level = Annotated[int | None, Option(help="The level to start on, from 1 to 256.", metavar="N")]
Seed = Annotated[int | None, Option(help="Varies the turns of blue ghosts.", metavar="N")]
Lives = Annotated[int | None, Option(help="Lives to start with, from 1 to 99.", metavar="N")]
ExtraLife = Annotated[
    int | None, Option(help="The score that earns an extra life, or 0 for none.", metavar="SCORE")
]
Hard = Annotated[bool | None, Option("--hard/--normal", help="The cabinet's difficulty setting.")]
OverflowBug = Annotated[
    bool | None, Option(help="Whether Pinky and Inky aim too far left while Pac-Man faces up.")
]
Json = Annotated[bool, Option("--json", help="Print the result as JSON, and nothing else.")]


def game_settings(
    level: Level, seed: Seed, lives: Lives, extra_life: ExtraLife, hard: Hard, bug: OverflowBug
) -> dict[str, Any]:
    """The settings that were given, checked before anything slow is loaded."""
    from ghosthouse.arcade.settings import Settings

    values = zip(
        Settings.__struct_fields__, (level, seed, lives, extra_life, hard, bug), strict=True
    )
    given: dict[str, Any] = {name: value for name, value in values if value is not None}
    Settings(**given)
    return given
