"""Holding small contests."""

import json
import sqlite3
from contextlib import closing, contextmanager

from ghosthouse.arena.contest import checked_contest
from ghosthouse.arena.games import play_fixture
from ghosthouse.arena.schedule import schedule_for
from ghosthouse.arena.tournament import run_tournament

GREEDY = "def pacman(game):\n    return game.direction_to(game.nearest_dot())\n"
PATIENT = {"load_ms": 120_000, "move_ms": 60_000}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


@contextmanager
def no_progress(label):
    yield lambda done, total: None


def hold(home, out="out", jobs=1, cluster=None, progress=no_progress, **keys):
    """Return the standings without their timings, and what the user was told."""
    told = []
    contest = checked_contest({"games": 2, "max_ticks": 40, "limits": PATIENT} | keys)
    schedule = schedule_for(contest, home)
    standings = run_tournament(schedule, home / out, jobs, cluster, told.append, progress)
    return {(row.side, row.name): row._replace(think_ms=0) for row in standings}, told


def play(folder, pacman, ghosts="legacy2", **keys):
    keys = {"games": 1, "max_ticks": 150, "limits": PATIENT} | keys
    schedule = schedule_for(
        checked_contest({"pacmen": [pacman], "ghosts": [ghosts]} | keys), folder
    )
    return [play_fixture(schedule.terms, fixture) for fixture in schedule.fixtures()]


def standings_in(out):
    rows = json.loads((out / "standings.json").read_text("utf-8"))["standings"]
    return [row | {"think_ms": 0} for row in rows]


def stored(out, query="SELECT id, bots, seed, outcome FROM games"):
    with closing(sqlite3.connect(out / "results.sqlite")) as database:
        return database.execute(query).fetchall()
