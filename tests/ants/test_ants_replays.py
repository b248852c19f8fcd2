"""Reading, checking, drawing and watching replays."""

import json

import av
import numpy as np
import pygame
import pytest
from PIL import Image

from ghosthouse import GhosthouseError, ants
from ghosthouse.ants.bots.analyser import analyser_for
from ghosthouse.ants.bots.catalogue import load_bot
from ghosthouse.ants.bots.remembering import orders_from
from ghosthouse.ants.maps.torus import beside, marked
from ghosthouse.ants.replays.replay import is_ants_replay, load_replay
from ghosthouse.ants.replays.timeline import WAY_STEPS, Timeline
from ghosthouse.ants.replays.verify import first_difference, resimulate
from ghosthouse.app.app import App
from ghosthouse.app.context import Context
from ghosthouse.app.events import Grab
from ghosthouse.app.screens.ants import AntsScreen
from ghosthouse.base.geometry import Pixel
from ghosthouse.desktop.main_loop import Desktop
from ghosthouse.render.ants import board
from ghosthouse.render.ants.painting import Viewport
from ghosthouse.render.ants.viewer import ReplayViewer
from ghosthouse.render.art import palette
from ghosthouse.render.export.ants import export
from ghosthouse.render.view2d.placing import composed

from boards import map_text
from helpers import SAMPLES, run, sees

SAMPLE = SAMPLES / "ants-replay-3.json"


@pytest.fixture(scope="module")
def timeline():
    return Timeline(load_replay(SAMPLE))


def edited(tmp_path, edit):
    content = json.loads(SAMPLE.read_text())
    edit(content, content["replaydata"])
    (tmp_path / "edited.json").write_text("\ufeff" + json.dumps(content, indent=1), "utf-8")
    return tmp_path / "edited.json"


def test_the_sample_verifies_and_its_timeline_is_the_game(timeline):
    assert json.loads(run("replay", SAMPLE, "--json").stdout)["verified"]
    for game in resimulate(timeline.replay):
        state = timeline.at(game.turn)
        assert sorted(map(tuple, state.dead.tolist())) == game.dead
        assert timeline.ant_counts[:, game.turn].sum() == len(game.ants)
        assert str(timeline.view(game.turn, 1)) == str(game.view(1))


@pytest.mark.parametrize(
    "edit",
    [
        lambda top, data: data["ants"][0].__setitem__(5, "n" * len(data["ants"][0][5])),
        lambda top, data: data["scores"][0].__setitem__(9, 5),
        lambda top, data: data["hive_history"][0].__setitem__(9, 5),
        lambda top, data: data["ants"].append(data["ants"][0]),
        lambda top, data: data.update(cutoff="extermination"),
        lambda top, data: top.update(score=[9, 9]),
        lambda top, data: top.update(rank=[5, 5]),
        lambda top, data: top.update(status=["eliminated"] * 2),
        lambda top, data: top.update(playerturns=[1, 1]),
        lambda top, data: data.update(bonus=[9, 9]),
    ],
)
def test_a_doctored_replay_opens_but_does_not_verify(edit, tmp_path):
    assert first_difference(load_replay(edited(tmp_path, edit)))


@pytest.mark.parametrize(
    "edit",
    [
        lambda top, data: data.pop("hills"),
        lambda top, data: data["ants"][0].__setitem__(0, 999),
        lambda top, data: data["ants"][0].__setitem__(4, 2),
        lambda top, data: data["ants"][0].__setitem__(5, "n"),
        lambda top, data: data["ants"].append([*data["ants"][0][:2], 0, 1, 0, "x"]),
        lambda top, data: data["map"].update(rows=3),
        lambda top, data: data.update(scores=[[], []]),
        lambda top, data: top.update(playernames=["one"]),
        lambda top, data: top.update(game_length=10**9),
    ],
)
def test_a_damaged_replay_is_refused(edit, tmp_path):
    with pytest.raises(GhosthouseError, match="not an intact Ants replay"):
        load_replay(edited(tmp_path, edit))


def as_revision_2(top, data):
    del data["hills"], data["food"], data["hive_history"]
    data.update(ants=[[3, 4, 0, 0, 2, 0, "sw"]], cutoff=False, revision=data.pop("revision") - 1)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (as_revision_2, "is an Ants replay of revision 2, from before the game had hills. "),
        (lambda top, data: data.update(revision=4), "is an Ants replay of revision 4. "),
        (lambda top, data: top.update(replayformat="storage", replaydata="v"), "format 'storage'"),
        (lambda top, data: top.update(challenge="tron"), "is a replay of the game 'tron'"),
    ],
)
def test_a_sound_replay_of_another_kind_is_not_called_damaged(edit, cause, tmp_path):
    with pytest.raises(GhosthouseError, match=cause):
        load_replay(edited(tmp_path, edit))


def test_a_pacman_called_challenge_does_not_make_its_replay_one_of_ants(tmp_path):
    text = (SAMPLES / "replay-1.json").read_text()
    (tmp_path / "game.json").write_text(text.replace('"pacman": null', '"pacman": "challenge"'))
    assert "challenge" in (tmp_path / "game.json").read_text()
    assert (is_ants_replay(tmp_path / "game.json"), is_ants_replay(SAMPLE)) == (False, True)


def test_a_strict_game_verifies_with_the_moves_of_its_last_turn(tmp_path):
    def northward(view):
        return [(*ant, "n") for ant in view.my_ants]

    def sloppy(view):
        return northward(view) + ["junk"] * (view.turn == 2)

    text = map_text("0.....1..... " + 5 * "............ ")
    ants.play(northward, sloppy, map=text, food=False, strict=True, record=tmp_path / "game.json")
    replay = load_replay(tmp_path / "game.json")
    assert [ant.moves for ant in replay.replaydata.ants] == ["nn", "nn"]
    assert (replay.status, first_difference(replay)) == (["survived", "invalid"], None)


def test_a_strict_game_whose_last_orders_a_release_voided_still_verifies():
    replay = load_replay(SAMPLES / "ants-replay-3-strict.json")
    assert [ant.moves for ant in replay.replaydata.ants] == ["n-", "n-"]
    assert (replay.status, first_difference(replay)) == (["survived", "invalid"], None)


def test_a_replay_with_only_what_the_visualizer_needs_is_shown(tmp_path, timeline):
    def strip(top, data):
        needed = ("revision", "players", "map", "ants", "food", "hills", "scores", "hive_history")
        top.clear()
        top["replaydata"] = {key: data[key] for key in needed}

    bare = Timeline(load_replay(edited(tmp_path, strip)))
    assert bare.last_turn == timeline.last_turn
    assert sees(ReplayViewer(bare).draw(bare.last_turn), "player 1")


def test_things_are_drawn_on_their_squares_and_fog_hides_them(timeline):
    viewport, state = Viewport(timeline.shape, has_whole_squares=True), timeline.at(30)
    side = viewport.square_pixels

    def middles(fog):
        return board.draw_board(timeline, 30, viewport, fog)[side // 2 :: side, side // 2 :: side]

    clear, foggy, sight = middles(None), middles(0), timeline.sight(state, 0)
    for row, col, owner in state.ants:
        assert clear[row, col] == palette.COLONY_COLOURS[owner]
    assert np.array_equal(clear == palette.CRUMB, marked(state.food, timeline.shape))
    assert np.array_equal(clear[sight], foggy[sight])
    assert set(foggy[~sight]) == {palette.BLACK, palette.SOIL_IN_FOG, palette.POND_IN_FOG}


def test_the_overlay_sees_what_the_bot_thought_whichever_way_the_turn_is_reached(tmp_path):
    thought = []

    class Spied(ants.Memetix):
        def __call__(self, view):
            orders = super().__call__(view)
            ours = marked(np.array(view.my_ants), view.water.shape)
            near = ours | beside(ours)
            thought.append(
                (near, *(self._memory.grid(name)[near] for name in ("gravity", "marks")))
            )
            return orders

    ants.play("memetix", Spied, turns=90, seed=2, record=tmp_path / "game.json")
    analyser = analyser_for(Timeline(load_replay(tmp_path / "game.json")), 1)
    for turn in [85, 3, 4, 4, 47, 0, *range(60, 90)]:
        (near, gravity, marks), shown = thought[turn], analyser.analysis(turn)
        assert shown.gravity[near] == pytest.approx(gravity)
        assert np.array_equal((shown.deaths | shown.trades)[near], marks != 0)
    assert any(marks.any() for _, _, marks in thought[60:])


@pytest.mark.parametrize(
    ("bots", "seat"),
    [(["memetix", "champion"], 1), (["greedy", "Champion:learning=off", "lefty", "hunter"], 1)],
)
def test_the_champions_overlay_shows_the_moves_that_it_made(bots, seat, tmp_path):
    ants.play(*bots, turns=110, seed=2, early_endings=False, record=tmp_path / "game.json")
    timeline = Timeline(load_replay(tmp_path / "game.json"))
    analyser, bot = analyser_for(timeline, seat), load_bot(bots[seat])
    made = [bot(timeline.view(turn, seat)) for turn in range(110)]
    has_fought = False
    for turn in [105, 3, 4, 4, 47, 0, *range(80, 110)]:
        plans = analyser.analysis(turn)
        assert orders_from(plans.ants, plans.ways) == made[turn]
        view, after = timeline.view(turn, seat), timeline.view(turn + 1, seat)
        ends = (plans.ants + WAY_STEPS[plans.ways]) % timeline.shape
        ours = {*after.my_ants, *((row, col) for row, col, owner in after.dead if owner == 0)}
        assert {*map(tuple, ends.tolist())} <= ours
        assert len(ends) == len(view.my_ants)
        has_fought |= plans.forecast.any()
    assert has_fought
    viewer = ReplayViewer(timeline)
    viewer.overlay = viewer.usual_overlay
    assert sees(viewer.draw(100), f"champion as {seat}")


def test_exports(timeline, tmp_path):
    for kind in ("gif", "mp4"):
        export(ReplayViewer(timeline), tmp_path / f"game.{kind}", range(5, 9), 1, lambda done: None)
    with Image.open(tmp_path / "game.gif") as film:
        film.seek(3)
        last = np.asarray(film.convert("RGB"))
        assert film.n_frames == 4
    assert np.array_equal(last, palette.RGB[composed(ReplayViewer(timeline).draw(8), 1)])
    with av.open(str(tmp_path / "game.mp4")) as film:
        assert sum(1 for _ in film.decode(video=0)) == 12
    options = ["--from", 40, "--overlay", 0, "--fog", 0, "--scale", 1]
    assert run("replay", SAMPLE, "--out", tmp_path / "game.png", *options).returncode == 0
    with Image.open(tmp_path / "game.png") as still:
        assert np.array_equal(
            still, palette.RGB[composed(ReplayViewer(timeline, 0, 0).draw(40), 1)]
        )


def test_the_window(timeline, home):
    context, viewer = Context(home, {}, print), ReplayViewer(timeline)
    screen = AntsScreen(context, viewer, range(timeline.last_turn + 1))
    desktop = Desktop(app := App(context, [screen]))

    def press(*keys):
        for key in keys:
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                pygame.event.post(pygame.Event(kind, key=pygame.key.key_code(key)))
        desktop.advance(0)
        return app.picture()

    try:
        desktop.advance(61)
        assert sees(press("space"), "turn 10 of")
        desktop.advance(30)
        assert sees(press("right", "right", "left"), "turn 11 of")
        assert sees(press("1"), "fog of 1")
        assert sees(press("o"), "memetix as 1")
        assert not sees(press("1", "o"), "fog of")
        small = viewer.viewport.square_pixels
        pygame.event.post(pygame.Event(pygame.MOUSEWHEEL, y=1))
        zoomed = press("=").pixels
        assert viewer.viewport.square_pixels == 3 * small
        assert np.array_equal(press("d").pixels[50:300, 50:300], zoomed[50:300, 74:324])
        screen.grab(Pixel(100, 100))
        screen.drag(Pixel(124, 100))
        assert np.array_equal(press().pixels, zoomed)
        bar, size = press().targets[0].box, desktop.window.size
        app.handle(Grab(app.frame(size).quads[0].spot_of(bar.left + bar.width - 1, bar.top + 5)))
        assert sees(press(), timeline.replay.replaydata.cutoff)
    finally:
        desktop.close()
