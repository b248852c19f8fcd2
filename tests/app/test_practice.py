"""Practice, the replay viewer's keys, a watched bot and lessons, in the window."""

import os

import pygame
import pytest
from test_screens import Player, replays

import ghosthouse as gh
from ghosthouse.app.lineup import Lineup
from ghosthouse.app.practice import PracticeOptions
from ghosthouse.app.screens.play import PlayScreen
from ghosthouse.app.screens.watch import WatchScreen
from ghosthouse.bots.catalogue import Side
from ghosthouse.bots.reloading import watch
from ghosthouse.game.game import engine_of
from ghosthouse.match.moves import parse_moves
from ghosthouse.match.replay import open_replay
from ghosthouse.render.scenes import Phase

from helpers import LEFT, RIGHT, SAMPLES


def hold(player, key, ticks):
    for kind, count in ((pygame.KEYDOWN, ticks), (pygame.KEYUP, 0)):
        pygame.event.post(pygame.Event(kind, key=pygame.key.key_code(key)))
        for _ in range(count or 1):
            player.desktop.advance(min(count, 1))


def opened(player, screen, ticks=258):
    player.app.screens.append(screen)
    player.desktop.advance(ticks)


@pytest.mark.parametrize("rules", ["arcade", "versus"])
def test_rewinding_past_a_death_and_replaying_gives_the_same_game_and_one_sound_replay(home, rules):
    with Player(home, rules=rules, seed=1) as player:
        player.start_playing()
        game, seen = player.scene.game, {}
        while player.scene.phase != Phase.DYING:
            seen[game.frame] = game.copy()
            player.app.screens[-1].tick()
        hold(player, "b", 40)
        assert (game.lives, game) == (3, seen[max(seen) - 80])
        while game.frame < max(seen):
            assert game == seen[game.frame]
            player.app.screens[-1].tick()
    (replay,) = replays(home)
    assert replay.game_after(replay.result.frames) == game
    assert not (home / "scores.json").exists()


def test_stepping_and_slow_motion(home):
    with Player(home) as player:
        player.start_playing()
        game = player.scene.game
        player.press(". right . .")
        frame = game.frame
        player.desktop.advance(20)
        assert (game.frame, game.pacman.facing, player.sees(f"frame {frame}")) == (
            frame,
            RIGHT,
            True,
        )
        player.press(", , p")
        frame = game.frame
        player.desktop.advance(40)
        assert (game.frame - frame, player.sees("practice")) == (10, True)


def test_invincibility_and_a_position_that_outlives_the_window(home):
    with Player(home) as player:
        player.start_playing()
        player.press("i")
        player.desktop.advance(1500)
        player.press("p k")
        saved = player.scene.game.copy()
        assert (saved.lives, saved.frame > 1500) == (3, True)
    assert [replay.start is None for replay in replays(home)].count(False) == 1
    with Player(home, rules="versus") as player:
        player.start_playing()
        player.press("l")
        assert (player.sees("other rules"), player.sees("practice")) == (True, False)
    with Player(home, level=9) as player:
        player.start_playing()
        player.press("l")
        assert (player.scene.phase, player.scene.game) == (Phase.READY, saved)


def test_a_pattern_is_drawn_as_a_trail(home):
    with Player(home) as player:
        screen = PlayScreen(
            player.context, Lineup(), gh.Arcade(), PracticeOptions(pattern=parse_moves("L57 D21"))
        )
        opened(player, screen, 268)
        trail = screen._overlay_content().trail
        assert (trail[0], trail[-1].tile) == (player.scene.game.pacman.pixel, (6, 25))


def test_scrubbing_a_replay_and_taking_over(home):
    replay, _ = open_replay(SAMPLES / "replay-1.json")
    with Player(home) as player:
        opened(player, WatchScreen(player.context, replay), 1)
        width, height = player.desktop.window.size
        pygame.event.post(
            pygame.Event(
                pygame.MOUSEBUTTONDOWN, pos=(width // 2, round(height * 295 / 336)), button=1
            )
        )
        player.press(". o")
        frame = player.app.screens[-1]._frame
        assert (frame, player.sees("[t] play on")) == (pytest.approx(1500, abs=15), True)
        hold(player, "b", 5)
        player.press("t")
        player.wait_for("ready!", every=1)
        assert player.scene.game == replay.game_after(frame - 10)
        player.desktop.advance(200)
    assert replays(home)[0].start["frame"] == frame - 10
    assert not (home / "scores.json").exists()


def test_a_watched_bot_is_reloaded_and_a_broken_version_gives_way_to_the_last_good_one(
    home, tmp_path
):
    path, stamps = tmp_path / "bot.py", iter(range(1, 99))

    def save(source):
        path.write_text(source)
        os.utime(path, (0, next(stamps)))

    save("def pacman(game): return 3")
    with Player(home) as player:
        (bot,) = watch(path, list(Side)).values()
        opened(
            player,
            PlayScreen(player.context, Lineup(bot), gh.Arcade(), PracticeOptions(watched=(bot,))),
        )
        for source, complaint in [
            ("def pacman(game): return 1", None),
            ("def pacman(game) return 3", "syntaxerror"),
            ("def pacman(game): return 1 / 0", "zerodivisionerror"),
        ]:
            save(source)
            player.desktop.advance(25)
            assert player.scene.game.pacman.facing == RIGHT
            assert player.sees(complaint or "reloaded")
        save("def pacman(game): return 3")
        player.desktop.advance(25)
        assert (player.scene.game.pacman.facing, bot.error) == (LEFT, "")


def test_a_lesson_moves_on_by_itself_until_the_player_steers(home):
    with Player(home) as player:
        player.press("return" + " down" * 5 + " return" + " down" * 5 + " return")
        player.wait_for("with the bug, facing up", every=1)
        player.wait_for("with the bug off")
        player.press("return down")
        player.desktop.advance(170)
        assert (player.sees("try: face pinky"), player.scene.game.pacman.tile.col) == (True, 6)
        player.press("escape")
        assert player.sees("how the ghosts think")


def test_rewinding_past_a_switch_to_invincibility_leaves_sound_replays(home):
    with Player(home) as player:
        player.start_playing()
        player.desktop.advance(100)
        player.press("i")
        player.desktop.advance(20)
        hold(player, "b", 40)
        game = player.scene.game
        assert (game.frame, engine_of(game).state.is_invincible) == (0, True)
        player.desktop.advance(50)
    assert game in [replay.game_after(replay.result.frames) for replay in replays(home)]


def watching(player, path, source):
    path.write_text(source)
    player.context.watched = watch(path, list(Side))
    player.start_playing()
    return player.app.screens[-1]._session


def test_a_watched_file_plays_again_in_the_next_game(home, tmp_path):
    with Player(home) as player:
        first = watching(player, tmp_path / "me.py", "def blinky(game, ghost): return 1, 1")
        player.press("escape down return return")
        second = player.app.screens[-1]._session
        assert second is not first
        assert first.lineup.ghosts.name == second.lineup.ghosts.name == "me.py"


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        (
            "def blinky(game, ghost): return None\ndef pinkie(game, ghost): return 1, 1",
            "me.py, line 2: nothing uses pinkie. Did you mean pinky?",
        ),
        (
            "def blinky(game, ghost):\n    return game.pacman.tlie",
            "me.py, line 2: AttributeError: 'PacMan' object has no attribute 'tlie'. "
            "Did you mean tile?",
        ),
    ],
)
def test_a_slip_in_a_watched_file_is_told_once_in_the_terminal(home, tmp_path, source, complaint):
    with Player(home) as player:
        watching(player, tmp_path / "me.py", source)
        for _ in range(10):
            player.desktop.advance(20)
        (warning,) = player.warnings
        assert complaint in warning


def test_only_real_moves_print(home, tmp_path, capsys):
    source = "def blinky(game, ghost): print(game.frame)"
    with Player(home) as player:
        watching(player, tmp_path / "me.py", source)
        for _ in range(200):
            player.desktop.advance()
        frames = player.scene.game.frame
    in_the_window = capsys.readouterr().out.split()
    gh.play(lambda game: None, tmp_path / "me.py", max_ticks=frames)
    assert in_the_window
    assert in_the_window == capsys.readouterr().out.split()
