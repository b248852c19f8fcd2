"""Prints results that must be the same on the desktop and in a browser. Both run this text."""

import zlib

import ghosthouse as gh
from ghosthouse import ants
from ghosthouse.bots.catalogue import Side, suited_to
from ghosthouse.lessons.catalogue import lessons
from ghosthouse.lessons.player import ActPlayer
from ghosthouse.match.signature import signature
from ghosthouse.render.overlay.view2d import draw_with_overlay
from ghosthouse.rules.catalogue import RULE_SETS


def curious(game):
    """Asks all that has a kernel behind it."""
    dot = game.nearest_dot()
    assert len(game.path(game.pacman, dot)) <= game.distance(game.pacman, dot) + 2
    return game.direction_to(dot)


print(signature())

for rules in RULE_SETS:
    pacmen, teams = [curious, *suited_to(rules, Side.PACMAN)], suited_to(rules, Side.GHOSTS)
    for number, team in enumerate(teams):
        seed, maze = 2**40 + number, "random" if number % 4 == 0 else None
        pacman = pacmen[number % len(pacmen)]
        result = gh.play(pacman, team, rules=rules, seed=seed, maze=maze, max_ticks=500)
        print(result, [actor.pixel for actor in (result.game.pacman, *result.game.ghosts)])
for name, lesson in lessons().items():
    player = ActPlayer(lesson, lesson.acts[0])
    *_, scene = player.scenes()
    canvas = draw_with_overlay(scene, None, player.overlay_content(scene, "all"))
    print(name, zlib.crc32(canvas.pixels.tobytes()), [label.text for label in canvas.labels])
game = ants.Game.from_map(ants.generate_map(seed=3), seed=3)
colonies = [ants.Memetix(), ants.Champion()]
for _ in range(40):
    game.step([colony(game.view(seat)) for seat, colony in enumerate(colonies)])
print(game.scores, game.ants)
print(ants.play("greedy", "hunter", turns=30).cutoff)
