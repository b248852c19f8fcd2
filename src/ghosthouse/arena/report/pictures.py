"""The report's pictures: where each Pac-Man dies, and clips of notable games."""

import math
from collections import Counter
from pathlib import Path

from ghosthouse.ants.replays.replay import load_replay
from ghosthouse.ants.replays.timeline import Timeline
from ghosthouse.arena.report.folder import PICTURES
from ghosthouse.arena.schedule import Schedule
from ghosthouse.arena.store import Death
from ghosthouse.base.geometry import TILE_PIXELS
from ghosthouse.game.game import engine_of
from ghosthouse.game.starting import new_game
from ghosthouse.match.replay import open_replay
from ghosthouse.maze.maze import RANDOM, maze_from
from ghosthouse.render.ants.viewer import ReplayViewer
from ghosthouse.render.export.ants import export
from ghosthouse.render.export.formats import exporting, to_image
from ghosthouse.render.export.replays import export_film
from ghosthouse.render.view2d.walls import wall_pixels
from ghosthouse.render.views import Viewpoint
from ghosthouse.rules.catalogue import RULE_SETS
from ghosthouse.rules.settings import Settings

_CLIP_SECONDS, _CLIP_TURNS = 6, 60
_SPOT_RADII_PIXELS = (2.5, 9)


def write_mazes(schedule: Schedule, folder: Path) -> list[dict[str, object]]:
    """Draw each maze that was played on. Generated ones differ, so they get an empty frame."""
    text = schedule.boards[0].text
    game, mazes = new_game(Settings(rules=schedule.terms.rules), maze_from(text)), []
    for number, maze in enumerate(engine_of(game).infos):
        pixels, name = wall_pixels(maze), f"{PICTURES}/maze-{number}.png"
        with exporting(folder / name) as stream:
            to_image(pixels * (text != RANDOM)).save(stream, "PNG")
        mazes.append({"picture": name, "width": pixels.shape[1], "height": pixels.shape[0]})
    return mazes


def death_spots(deaths: Counter[Death]) -> dict[int, list[tuple[float, float, float, int]]]:
    """For each maze, circles that show where deaths happened: x, y, radius and count."""
    spots: dict[int, list[tuple[float, float, float, int]]] = {}
    (least, greatest), most = _SPOT_RADII_PIXELS, max(deaths.values(), default=1)
    for death, count in deaths.most_common():
        radius = round(max(least, greatest * math.sqrt(count / max(most, 4))), 1)
        x, y = ((tile + 0.5) * TILE_PIXELS for tile in (death.col, death.row))
        spots.setdefault(death.maze, []).append((x, y, radius, count))
    return dict(sorted(spots.items()))


def write_clip(replay: Path, clip: Path, is_ants: bool) -> None:
    """Write the end of a game as a GIF."""
    if is_ants:
        timeline = Timeline(load_replay(replay))
        turns = range(timeline.last_turn + 1)[-_CLIP_TURNS:]
        export(ReplayViewer(timeline), clip, turns, 1, lambda done: None)
    else:
        recorded, _ = open_replay(replay)
        frames = range(len(recorded.moves) + 1)[1:] or range(1)
        last = frames[-_CLIP_SECONDS * RULE_SETS[recorded.settings.rules].frames_per_second :]
        export_film(recorded, clip, last, Viewpoint(scale=1), lambda frame: None)
