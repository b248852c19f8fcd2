"""Games with bots in them, in the window."""

import shutil
from concurrent.futures import Future

import pytest
from test_screens import Player, replays

import ghosthouse as gh
from ghosthouse.app.screens.play import PlayScreen
from ghosthouse.match.replay import Players

from helpers import DOWN, LEFT, RIGHT, SAMPLES

TO_THE_MATCH_SCREEN = "return down down down return"


def start(player):
    player.press("return")
    while not isinstance(player.app.screens[-1], PlayScreen):
        player.desktop.advance()
    player.desktop.advance(258)


@pytest.mark.parametrize(("keys", "rules"), [("", "arcade"), ("right", "versus")])
def test_watching_a_pairing_shows_the_game_that_match_plays(home, keys, rules):
    with Player(home, seed=6, lives=1) as player:
        player.press(
            f"{TO_THE_MATCH_SCREEN} down right right right down right right down down {keys}"
        )
        player.press("down down down")
        start(player)
        assert player.sees("nearest-pill v aggressive")
        player.wait_for("game  over")
        player.wait_for("bots and teams")
    (replay,) = replays(home)
    played = gh.play("nearest-pill", "aggressive", rules=rules, seed=6, lives=1)
    assert replay.game_after(replay.result.frames) == played.game
    assert not (home / "scores.json").exists()


def test_versus_play_runs_at_25_ticks_a_second(home):
    with Player(home, rules="versus") as player:
        player.start_playing()
        frame = player.scene.game.frame
        player.desktop.advance(120)
        assert (player.scene.game.frame - frame, player.sees("level 1 1:58")) == (50, True)


def test_the_picker_keeps_stars_and_the_best_score_against_each_team(home):
    home.mkdir()
    shutil.copy(SAMPLES / "teams-1.json", home / "teams.json")
    with Player(home, lives=1) as player:
        player.press(f"{TO_THE_MATCH_SCREEN} down down return")
        assert player.sees("5,120")
        player.press("down down right right right left return up up")
        start(player)
        player.wait_for("your initials")
        player.press("return")
        player.press("down down return")
        assert player.sees("70 aggressive")
    book = player.context.storage.load_teams()
    assert (book["aggressive"].stars, book["aggressive"].best) == (2, {"arcade": 70})
    assert (book["legacy2"].stars, book["legacy2"].best) == (4, {"arcade": 5120, "versus": 8430})


@pytest.mark.parametrize("rules", ["arcade", "versus"])
def test_two_friends_steer_pacman_and_a_ghost(home, rules):
    with Player(home, rules=rules, seed=0) as player:
        player.press(f"{TO_THE_MATCH_SCREEN} down down down right up up up")
        assert player.sees("blinky: wasd or a gamepad")
        start(player)
        game, faced = player.scene.game, []
        player.press("right s")
        for _ in range(260):
            player.desktop.advance()
            faced.append(game.ghosts[0].facing)
            if faced[-1] == DOWN:
                player.press("d")
        assert game.pacman.facing == RIGHT
        assert list(dict.fromkeys(faced))[:3] == [LEFT, DOWN, RIGHT]
    assert replays(home)[0].players == Players(None, None)


def test_the_person_steers_on_while_the_autopilot_compiles_and_can_call_it_off(home, monkeypatch):
    monkeypatch.setattr("ghosthouse.app.screens.play.get_ready", lambda rehearsal: Future())
    with Player(home) as player:
        player.start_playing()
        player.press("t right")
        player.desktop.advance(5)
        assert (player.sees("autopilot soon"), player.scene.game.pacman.facing) == (True, RIGHT)
        player.press("t")
        player.desktop.advance(5)
        assert player.sees("autopilot off")


def test_the_autopilot_steers_until_it_is_switched_off_and_the_game_is_not_scored(home):
    with Player(home) as player:
        player.start_playing()
        player.press("t")
        if loading := player.app.screens[-1]._autopilot_loading:
            loading.result()
        player.desktop.advance(600)
        score = player.scene.game.score
        assert (score > 400, player.scene.game.lives, player.sees("practice")) == (True, 3, True)
        player.press("t")
        player.desktop.advance(1500)
        assert player.scene.game.lives < 3
    assert not (home / "scores.json").exists()
