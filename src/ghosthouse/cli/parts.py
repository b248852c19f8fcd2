"""Everything that can be compiled, in parts, each with a rehearsal that calls its kernels."""

from functools import partial
from importlib.util import find_spec

from ghosthouse.ants.referee import play as play_ants
from ghosthouse.bots.built_in import BuiltIn, rehearse_bots, rehearse_queries, rehearse_sight
from ghosthouse.bots.catalogue import ARCADE_TEAM, CATALOGUE, Side, suited_to
from ghosthouse.game.game import Game
from ghosthouse.game.starting import Arcade, new_game
from ghosthouse.jit.workers import Rehearsal
from ghosthouse.match.bench import random_play
from ghosthouse.match.playing import play_recorded
from ghosthouse.rules.catalogue import RULE_SETS
from ghosthouse.rules.settings import Settings
from ghosthouse.solver.patterns import Search, beam_search


def list_parts(is_for_browser: bool = False) -> dict[str, Rehearsal]:
    """List the parts by name. Those that need no others come first, and long bots before short."""
    rule_sets = {rules.kernels: rules.name for rules in reversed(RULE_SETS.values())}
    names = sorted(rule_sets.values())
    parts: dict[str, Rehearsal] = {f"{name} rules": partial(_rules, name) for name in names}
    parts |= {
        "Ants rules": partial(rehearse_ants, "random"),
        "Ants bot champion": partial(rehearse_ants, "champion"),
        "Ants bot memetix": partial(rehearse_ants, "memetix"),
    }
    parts["paths"] = _paths
    bots = [BuiltIn(side, name) for side in Side for name in reversed(CATALOGUE[side])]
    for bot in sorted(bots, key=lambda bot: not CATALOGUE[bot.side][bot.name].is_heavy):
        parts[f"{bot.side.noun} {bot.name}"] = partial(_bot, bot)
    if find_spec("gymnasium") and not is_for_browser:
        parts |= {f"{name} environments": partial(_environments, name) for name in names}
    parts |= {f"{name} matches": partial(_matches, name) for name in names}
    return parts if is_for_browser else parts | {"solver": _solver}


def _games() -> list[Game]:
    return [new_game(Settings(rules=name), None) for name in RULE_SETS]


def _rules(name: str) -> None:
    new_game(Settings(rules=name), None).step()


def _paths() -> None:
    for game in _games():
        rehearse_queries(game)
        rehearse_sight(game)


def _bot(bot: BuiltIn) -> None:
    for game in _games():
        if bot.name in suited_to(game.rules, bot.side):
            rehearse_bots(game, [bot])


def _matches(rules: str) -> None:
    bots = BuiltIn(Side.PACMAN, "random"), BuiltIn(Side.GHOSTS, ARCADE_TEAM)
    play_recorded(new_game(Settings(rules=rules), None), *bots, max_ticks=1)
    random_play(rules, 1)()


def _environments(rules: str) -> None:
    from ghosthouse.envs.single import PacManEnv

    PacManEnv(rules=rules).reset()


def _solver() -> None:
    beam_search(Arcade(), Search(is_perfect=False), 1, 1, lambda: True)


def rehearse_ants(bot: str) -> None:
    play_ants(bot, "random", turns=1)
