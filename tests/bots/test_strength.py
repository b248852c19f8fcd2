"""Scores measured on the Java framework, and what our own bots must achieve."""

from statistics import fmean

import pytest
from calibration import CALIBRATION

import ghosthouse as gh


def mean_score(pacman, ghosts, rules, games, **options):
    results = (gh.play(pacman, ghosts, rules=rules, seed=n, **options) for n in range(games))
    return fmean(result.score for result in results)


@pytest.mark.parametrize("cell", CALIBRATION, ids=lambda c: f"{c.rules}-{c.pacman}-{c.ghosts}")
def test_a_pairing_scores_as_it_did_on_the_framework(cell):
    games = 500 if cell.mean_score < 30_000 else 100
    mean = mean_score(cell.pacman, cell.ghosts, cell.rules, games)
    assert mean == pytest.approx(cell.mean_score, abs=cell.tolerance(games))


@pytest.mark.parametrize(
    ("ghosts", "rules", "most"),
    [
        ("phantom-menace", "versus", 2400),
        ("spooks", "versus", 3000),
        ("memetix", "versus-2012", 2400),
    ],
)
def test_the_famous_teams_hold_starter_down(ghosts, rules, most):
    assert mean_score("starter", ghosts, rules, 100) < most


@pytest.mark.parametrize(
    ("pacman", "games", "least"), [("spooks", 1, 30_000), ("phantom-menace", 4, 25_000)]
)
def test_the_famous_pacmen_outlast_legacy2(pacman, games, least):
    assert mean_score(pacman, "legacy2", "versus", games) > least


def test_spooks_lives_off_the_award_while_the_others_clear_boards():
    spooks = gh.play("spooks", "legacy2", rules="versus", max_ticks=2999)
    assert (spooks.level, spooks.game.dots_left > 100) == (1, True)
    for pacman in ("phantom-menace", "gravity"):
        assert gh.play(pacman, "random", rules="versus-2012", max_ticks=3500).level > 1
        assert gh.play(pacman, lives=9, max_ticks=15_000).level > 1


def test_the_champions_outplay_the_others():
    assert mean_score("starter", "champion", "versus-2012", 6) < 1900
    assert mean_score("champion", "legacy2", "versus-2012", 3, max_ticks=3000) > 9000
    for level in (1, 21):
        result = gh.play("champion", level=level, max_ticks=4500)
        assert (result.deaths, result.level > level) == (0, True)
