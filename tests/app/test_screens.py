"""The whole app on SDL's dummy drivers, a tick at a time."""

import ctypes
import json
import sys
import threading
from pathlib import Path

import pygame
import pytest

from ghosthouse.app.app import App
from ghosthouse.app.context import Context
from ghosthouse.app.screens import waiting
from ghosthouse.app.screens.attract import AttractScreen
from ghosthouse.app.screens.high_scores import HighScoresScreen
from ghosthouse.app.screens.title import INTRODUCTION_FRAMES
from ghosthouse.desktop.main_loop import Desktop
from ghosthouse.game.game import engine_of
from ghosthouse.match.replay import open_replay
from ghosthouse.render.scenes import Phase
from ghosthouse.rules.common.engine import Engine

from helpers import DOWN, LEFT, RIGHT, UP, record, sees, set_eaten


class Player:
    """Someone in front of the window."""

    def __init__(self, home, **overrides):
        waiting._PATIENCE_SECONDS = 170  # So that a game opens on the same tick, compiled or not.
        self.warnings = []
        self.context = Context(home, overrides, self.warnings.append)
        self.context.storage.prepare()
        self.app = App(self.context, [AttractScreen(self.context)])
        self.desktop = Desktop(self.app)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.desktop.close()

    def press(self, keys):
        for key in keys.split():
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                pygame.event.post(pygame.Event(kind, key=pygame.key.key_code(key)))
            self.desktop.advance()

    def choose(self, label):
        """Go down the main menu to an item, and open it."""
        menu = self.app.screens[-1]._menu
        place = [item.label.lower() for item in menu.items].index(label)
        self.press("down " * ((place - menu.cursor) % len(menu.items)) + "return")

    def sees(self, text):
        return sees(self.app.picture(), text)

    def wait_for(self, text, every=15):
        for _ in range(6000 // every):
            if self.sees(text):
                return
            self.desktop.advance(every)
        raise AssertionError(f"{text} never appeared")

    def start_playing(self):
        self.press("return return")
        self.desktop.advance(258)

    @property
    def scene(self):
        return self.app.screens[-1]._scene


@pytest.fixture
def player(home):
    with Player(home) as player:
        yield player


def replays(home):
    return [open_replay(path)[0] for path in sorted((home / "replays").glob("*.json"))]


def test_the_attract_loop_introduces_the_ghosts_and_plays_a_silent_unscored_demo(player, home):
    assert not player.sees("shadow")
    for text in ("shadow", '"blinky"', "speedy", "bashful", '"clyde"', "50 pts", "demo"):
        player.wait_for(text)
    player.desktop.advance(600)
    assert player.context.voices.playing == [None, None, None]
    player.wait_for("nickname", every=60)
    assert [path.name for path in home.rglob("*")] == ["replays"]
    for _ in range(0, INTRODUCTION_FRAMES, 7):
        player.desktop.advance(7)


def test_a_whole_game_is_recorded_and_signed(home):
    with Player(home, lives=1) as player:
        player.press("return return")
        assert player.sees("player one")
        player.wait_for("game  over")
        player.wait_for("your initials")
        player.press("w x backspace m f g return")
        assert player.sees("2 players")
        player.choose("high scores")
        assert player.sees("wmf       70*")
    assert not (home / "settings.json").exists()
    (replay,) = replays(home)
    assert (replay.result.score, replay.result.lives) == (70, 0)


def test_two_players_alternate_and_each_keeps_their_own_game(home):
    with Player(home, lives=2) as player:
        player.press("return down return")
        player.wait_for("player two")
        player.press("right")
        player.wait_for("player one")
        player.desktop.advance(80)
        assert (player.scene.game.lives, player.scene.game.dots_left) == (1, 237)
        player.wait_for("player 1: your initials")
        player.press("a return")
        player.wait_for("player 2: your initials")
        player.press("up up right down return")
    assert [e.initials for e in player.context.storage.load_scores().scores] == ["B -", "A--"]
    assert sorted((r.result.score, r.result.lives) for r in replays(home)) == [(70, 0), (140, 0)]


@pytest.mark.parametrize("keys", ["right up left down", "d w a s"])
def test_arrows_and_wasd_steer(player, keys):
    player.start_playing()
    for key, direction in zip(keys.split(), (RIGHT, UP, LEFT, DOWN), strict=True):
        player.press(key)
        for _ in range(60):
            if player.scene.game.pacman.facing != direction:
                player.desktop.advance()
        assert player.scene.game.pacman.facing == direction


def test_it_pauses_on_a_key_and_on_losing_focus(player):
    player.start_playing()
    for pause, resume in (("p", "p"), ("escape", "escape"), ("space", "space"), ("", "return")):
        player.press(pause) if pause else pygame.event.post(pygame.Event(pygame.WINDOWFOCUSLOST))
        player.desktop.advance()
        frame = player.scene.game.frame
        player.desktop.advance(30)
        assert (player.sees("paused"), player.scene.game.frame) == (True, frame)
        player.press(resume)
        assert (player.sees("paused"), player.scene.game.frame) == (False, frame + 1)


def test_an_intermission_can_be_skipped(home):
    with Player(home, level=2) as player:
        player.start_playing()
        set_eaten(player.scene.game, 244)
        player.wait_for("skips this")
        player.press("return")
        assert (player.scene.phase, player.scene.game.level) == (Phase.READY, 3)


def test_settings_are_kept_and_shape_the_next_game(home):
    with Player(home) as player:
        player.press("return")
        player.choose("settings")
        player.press("right down left down left down return down return")
        player.press("m - -")
    with Player(home) as player:
        player.start_playing()
        game, chosen = player.scene.game, player.context.preferences
        assert (game.lives, game.level, engine_of(game).settings.extra_life) == (5, 256, None)
        assert (engine_of(game).settings.hard, engine_of(game).settings.overflow_bug) == (
            True,
            False,
        )
        assert (chosen.volume, chosen.muted) == (5, False)


def test_a_rebound_key_steers_and_the_old_one_does_not(home):
    with Player(home) as player:
        player.press("return")
        player.choose("keys")
        player.press("down down down return")
        assert player.sees("press a key")
        player.press("m")
    with Player(home) as player:
        player.start_playing()
        player.press("right x x")
        assert player.scene.game.pacman.facing == LEFT
        player.press("m x x")
        assert player.scene.game.pacman.facing == RIGHT


def test_the_mixer_follows_the_game_the_volume_and_the_mute(player):
    player.start_playing()
    player.desktop.advance(5)
    siren = pygame.mixer.Channel(1)
    assert (siren.get_busy(), siren.get_volume()) == (True, pytest.approx(0.49, abs=0.01))
    player.press("=")
    assert siren.get_volume() == pytest.approx(0.64, abs=0.01)
    player.press("m")
    assert (siren.get_volume(), player.sees("sound off")) == (0, True)


def test_with_no_sound_device_it_plays_on_in_silence(home, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    with Player(home) as player:
        player.start_playing()
        player.desktop.advance(60)
        assert (pygame.mixer.get_init(), player.scene.game.score > 0) == (None, True)


def test_a_crash_keeps_the_game_so_far(home, monkeypatch):
    player = Player(home)
    player.start_playing()
    player.desktop.advance(100)
    monkeypatch.setattr(player.app, "picture", lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        player.desktop.run()
    assert replays(home)[0].result.frames > 100
    assert json.loads((home / "scores.json").read_text())["scores"][0]["score"] == 70


def test_replays_are_listed_and_watched_and_a_damaged_one_is_set_aside(player, home):
    player.start_playing()
    player.desktop.advance(500)
    player.press("escape down return return")
    (home / "replays" / "2020-01-01_00-00-00_aaaaaa.json").write_text("{")
    player.choose("replays")
    assert player.sees("damaged replay set aside")
    assert len(list(home.glob("replays/*.damaged-1"))) == len(player.warnings) == 1
    player.press("return right")
    assert player.scene.game.frame == 301
    player.press("space")
    player.desktop.advance(10)
    assert (player.sees("paused"), player.scene.game.frame) == (True, 301)
    player.press("space right")
    player.wait_for("end")
    player.press("return")
    assert player.sees("player one")


def test_a_replay_is_not_played_through_on_the_windows_thread(player, home, monkeypatch):
    threads, play_moves = [], Engine.play_moves

    def note_thread(engine, moves):
        threads.extend([threading.current_thread()] * len(moves))
        play_moves(engine, moves)

    record("L600").replay().save(home / "replays" / "2020-01-01_00-00-00_aaaaaa.json")
    monkeypatch.setattr(Engine, "play_moves", note_thread)
    player.press("return")
    player.choose("replays")
    player.press("return")
    assert player.sees("frame 0")
    assert len(threads) >= 600
    assert threading.main_thread() not in threads


def test_a_gamepad_plugged_in_late_works_the_menus_and_steers(player):
    maps = Path("/proc/self/maps")
    if sys.platform != "linux":
        pytest.skip("finding SDL's library needs Linux")
    sdl = ctypes.CDLL(next(w for w in maps.read_text().split() if "/libSDL2-" in w))
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    game_controller, axes, buttons = 1, 6, 15
    pad = ctypes.c_void_p(
        sdl.SDL_JoystickOpen(sdl.SDL_JoystickAttachVirtual(game_controller, axes, buttons, 0))
    )
    player.desktop.advance()

    def push(button):
        for is_down in (1, 0):
            sdl.SDL_JoystickSetVirtualButton(pad, button, is_down)
            player.desktop.advance(2)

    push(pygame.CONTROLLER_BUTTON_START)
    push(pygame.CONTROLLER_BUTTON_A)
    player.desktop.advance(258)
    push(pygame.CONTROLLER_BUTTON_DPAD_RIGHT)
    assert player.scene.game.pacman.facing == RIGHT
    for tilt, facing in ((-9000, RIGHT), (-30000, LEFT)):
        sdl.SDL_JoystickSetVirtualAxis(pad, pygame.CONTROLLER_AXIS_LEFTX, tilt)
        player.desktop.advance(3)
        assert player.scene.game.pacman.facing == facing
    sdl.SDL_JoystickDetachVirtual(0)
    player.desktop.advance()
    assert player.sees("paused")


def test_the_window_stays_alive_while_something_is_compiled(player, monkeypatch):
    monkeypatch.setattr(waiting, "_PATIENCE_SECONDS", 0)
    done, screens = threading.Event(), player.app.screens
    screens.append(
        waiting.when_ready(player.context, done.wait, lambda _: HighScoresScreen(player.context))
    )
    player.desktop.advance(5)
    assert (player.sees("getting ready"), player.sees("compiling")) == (True, False)
    player.desktop.advance(120)
    assert player.sees("compiling for this computer")
    done.set()
    player.wait_for("high scores", every=1)
    player.press("escape")
    assert len(screens) == 1
