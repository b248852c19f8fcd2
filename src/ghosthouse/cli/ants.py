"""`ghosthouse ants`: playing Ants, and making its maps."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from ghosthouse.base.shell import shell_word
from ghosthouse.cli import options
from ghosthouse.cli.terminal import command, plain, print_json, progress_bar, tell, write_new

if TYPE_CHECKING:
    from ghosthouse.ants.referee import Result

app = typer.Typer(
    rich_markup_mode=None, no_args_is_help=True, help="Ants, the game of the 2011 AI Challenge."
)

_LOG_LINES_SHOWN, _LOG_LINE_CHARACTERS = 5, 300
_JSON_FIELDS = ("names", "score", "rank", "status", "cutoff", "turns", "faults", "rejected")


@app.command()
def play(
    bots: Annotated[
        list[str] | None,
        Argument(
            help="One for each player: a built-in name, file.py, or exec:COMMAND. "
            "The default is memetix against greedy.",
            metavar="[BOT]...",
        ),
    ] = None,
    map: Annotated[
        str | None,
        Option(help="A map file, or warren, meadow, catacombs or steppe.", metavar="FILE"),
    ] = None,
    seed: Annotated[
        int, options.number("Varies the food. The default is 0.", show_default=False)
    ] = 0,
    turns: Annotated[int | None, options.number("The turn limit. The default is 1000.")] = None,
    load_ms: Annotated[
        int | None,
        options.number("Time to start. The default is 3000.", "--loadtime", metavar="MS"),
    ] = None,
    turn_ms: Annotated[
        int | None, options.number("Time a turn. The default is 1000.", "--turntime", metavar="MS")
    ] = None,
    food: Annotated[str, Option(help="symmetric, random or none.", metavar="KIND")] = "symmetric",
    scenario: Annotated[
        bool, Option("--scenario", help="Start with the map's own ants and food.")
    ] = False,
    strict: Annotated[bool, Option("--strict", help="Drop a bot for an invalid order.")] = False,
    record: Annotated[Path | None, Option(help="Save the replay.", metavar="FILE")] = None,
    logs: Annotated[
        Path | None, Option(help="Save each bot's stderr and rejected orders.", metavar="DIR")
    ] = None,
    json: options.Json = False,
) -> None:
    """Play one game between bots."""

    from ghosthouse.ants import referee, settings
    from ghosthouse.ants.maps.map import load_map

    if not bots:
        bots = ["memetix", *["greedy"] * (load_map(map).players - 1 if map else 1)]
    given = {"turns": turns, "load_ms": load_ms, "turn_ms": turn_ms}
    rules: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    with progress_bar("Playing", keep=False) as show:
        result = referee.play(
            *bots,
            map=map,
            seed=seed,
            scenario=scenario,
            record=record,
            logs=logs,
            on_turn=lambda game: show(game.turn, turns or settings.TURNS),
            food=food,
            strict=strict,
            **rules,
        )
    _report_trouble(result, has_logs=logs is not None)
    if json:
        print_json({name: getattr(result, name) for name in (*_JSON_FIELDS, "think_ms")})
    else:
        _print_result(result)
    if record:
        tell(f"To watch it: {command()} replay {shell_word(record)}")


def _report_trouble(result: "Result", has_logs: bool) -> None:
    for player, (name, fault) in enumerate(zip(result.names, result.faults, strict=True)):
        if fault:
            tell(f"Player {player} ({name}) was dropped: {fault}.")
            for line in result.logs[player].splitlines()[-_LOG_LINES_SHOWN:]:
                tell(f"  | {line[:_LOG_LINE_CHARACTERS]}")
    if any(result.rejected) and not has_logs:
        tell("To see the rejected orders, and what the bots wrote to stderr, add --logs DIR.")


def _print_result(result: "Result") -> None:
    names = [plain(name) for name in result.names]
    width = max(len("bot"), *(len(name) for name in names))
    print(f"{result.cutoff.capitalize()} after turn {result.turns}.")
    print(f"player  {'bot':{width}}  score  ants  rejected  ms a turn  status")
    owners = [owner for _, _, owner in result.game.ants]
    for player, name in enumerate(names):
        print(
            f"{player:6}  {name:{width}}  {result.score[player]:5}  {owners.count(player):4}  "
            f"{result.rejected[player]:8}  {result.think_ms[player]:9.1f}  {result.status[player]}"
        )


@app.command()
def bot(name: Annotated[str, Argument(help="A built-in name, file.py or module:name.")]) -> None:
    """Be a bot on standard input and output, for any engine."""
    from ghosthouse.ants.protocol.messages import serve
    from ghosthouse.base.lazy import on_first_compile

    on_first_compile(
        lambda: tell(
            "This bot has not been compiled, and compiling now may overrun its load time. "
            f"Run this once beforehand: {command()} ants compile"
        )
    )
    sys.stdin.reconfigure(errors="replace")  # type: ignore[union-attr]
    serve(name)


@app.command("bots")
def list_bots(json: options.Json = False) -> None:
    """List the built-in bots."""
    from ghosthouse.ants.bots.catalogue import CATALOGUE

    if json:
        print_json([{"name": name, "summary": each.summary} for name, each in CATALOGUE.items()])
    else:
        print("\n".join(f"{name:9}{each.summary}" for name, each in CATALOGUE.items()))


@app.command("compile")
def compile_bots() -> None:
    """Compile the rules and the built-in bots beforehand, so that they start at once."""

    from ghosthouse.cli.parts import rehearse_ants
    from ghosthouse.jit import no_interpreting

    with no_interpreting():
        rehearse_ants("memetix")
        rehearse_ants("champion")
    tell("The rules, memetix and champion are compiled. Do this again after an upgrade.")


@app.command("map")
def new_map(
    seed: Annotated[int | None, options.number("The default is a new one.")] = None,
    players: Annotated[int, options.number("From 2 to 10.")] = 2,
    style: Annotated[str, Option(help="maze or open.", metavar="NAME")] = "maze",
    hills: Annotated[int, options.number("For each player, from 1 to 8.")] = 1,
    out: options.NewFile = None,
) -> None:
    """Print a generated map, which is fair to every player."""
    from ghosthouse.ants.maps.generator import generate_map
    from ghosthouse.rules.settings import fresh_seed

    seed = fresh_seed() if seed is None else seed
    write_new(generate_map(seed, players, style, hills), out)
