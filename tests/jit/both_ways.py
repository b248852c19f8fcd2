"""Games to play both interpreted and compiled. As a script, this prints how they end."""

import json

import ghosthouse as gh
from ghosthouse import ants
from ghosthouse.bots.built_in import BuiltIn
from ghosthouse.bots.catalogue import CATALOGUE, Side, suited_to
from ghosthouse.game.starting import new_game
from ghosthouse.match.playing import play_recorded
from ghosthouse.match.replay import checksum
from ghosthouse.rules.catalogue import RULE_SETS
from ghosthouse.rules.settings import Settings

SKIRMISH = "rows 3\ncols 11\nplayers 2\nm 0a.*...b.1%\nm aa..%.bb..%\nm .a.....b*.%"


def light_bots(side, rules="arcade"):
    return [name for name in suited_to(rules, side) if not CATALOGUE[side][name].is_heavy]


def matches(ticks):
    for number, team in enumerate(light_bots(Side.GHOSTS)):
        for turn, rules in enumerate(RULE_SETS):
            if team not in light_bots(Side.GHOSTS, rules):
                continue
            pacmen = light_bots(Side.PACMAN, rules)
            seed = 2**62 + number if turn else number
            game = new_game(
                Settings(seed=seed, level=1 + number, lives=2).under(rules),
                "random" if (number + turn) % 4 == 0 else None,
            )
            pacman = BuiltIn(Side.PACMAN, pacmen[(number + turn) % len(pacmen)])
            result, replay = play_recorded(game, pacman, BuiltIn(Side.GHOSTS, team), ticks)
            yield [team, rules, checksum(result.game, 0), replay.checksums]


def paths():
    for game in (gh.Arcade(), gh.Versus(level=2), gh.Arcade(maze=gh.Maze.generate(3))):
        for way in gh.Direction:
            for goal in sorted(game.dots)[way::60]:
                answers = game.path(game.pacman, goal), game.distance(game.ghosts[0], goal)
                yield repr((*answers, game.direction_to(goal), game.nearest_dot()))


def ants_games(turns):
    for bots in (("hunter", "greedy"), ("greedy", "lefty", "hunter", "random")):
        result = ants.play(*bots, seed=2**40 + len(bots), turns=turns)
        yield [result.score, result.turns, result.game.ants, result.game.food]


def heavy_bots(ticks):
    for pacman, team in (
        ("phantom-menace", "memetix"),
        ("gravity", "champion"),
        ("spooks", "astar"),
    ):
        yield checksum(gh.play(pacman, team, rules="versus", max_ticks=ticks).game, 0)
    yield ants.play("memetix", "hunter", turns=1 + ticks // 10).game.ants
    skirmish = {"map": SKIRMISH, "scenario": True, "food": False, "turns": 1 + ticks // 10}
    yield ants.play("champion", "hunter", **skirmish).game.ants


def outcomes(ticks):
    games = [*matches(ticks), *ants_games(ticks // 5), *heavy_bots(ticks // 40)]
    return json.loads(json.dumps([*games, *paths()]))


if __name__ == "__main__":
    print(json.dumps(outcomes(int(input()))))
