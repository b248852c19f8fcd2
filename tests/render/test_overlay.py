"""Explanations, forecasts, marks, and what the overlay draws of them."""

import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import ghosthouse as gh
from ghosthouse.bots.catalogue import Side
from ghosthouse.bots.loading import find_bot
from ghosthouse.game.game import engine_of
from ghosthouse.game.marks import drawing_of
from ghosthouse.match.replay import Players
from ghosthouse.render.art import palette
from ghosthouse.render.overlay.content import OverlayBuilder
from ghosthouse.render.overlay.shapes import shapes_of
from ghosthouse.render.overlay.view2d import draw_with_overlay
from ghosthouse.render.scenes import Scene
from ghosthouse.render.view2d.screen import Display, draw_scene

from awkward import awkward_maze
from helpers import (
    BLINKY,
    CLYDE,
    DOWN,
    INKY,
    LEFT,
    PINKY,
    RIGHT,
    SAMPLES,
    UP,
    chase_for_ever,
    classic,
    energize,
    hold_still,
    play,
    put_ghost,
    put_pacman,
    reads,
    run,
    sees,
    wander,
)


def chased(pacman, ghost, facing):
    game = classic(BLINKY, has_dots=False)
    chase_for_ever(game)
    put_pacman(game, pacman, LEFT)
    hold_still(engine_of(game).state.pacman)
    put_ghost(game, BLINKY, ghost, facing)
    play(game, 2)
    return game


@pytest.mark.parametrize(
    ("position", "reason", "sentence"),
    [
        (
            ((10, 1), (5, 5), RIGHT),
            "tie-break",
            "turns up: 25 from his target, as going right; ties go up, left, down, right",
        ),
        (
            ((9, 1), (5, 5), RIGHT),
            "nearest",
            "turns up: 18 from his target, against 20 going right",
        ),
        (((1, 5), (5, 5), RIGHT), "no reversing", None),
        (
            ((12, 8), (13, 11), LEFT),
            "no-up tile",
            "carries on left: 10 from his target; up is barred here",
        ),
        (
            ((1, 4), (5, 5), RIGHT),
            "no reversing",
            "turns up: 25 from his target; back is 17, but he can't reverse",
        ),
    ],
)
def test_why_a_way_wins(position, reason, sentence):
    decision = chased(*position).ghosts[BLINKY].explain()
    assert (decision.is_made, decision.target) == (True, position[0])
    if sentence:
        assert (decision.reason, str(decision)) == (reason, f"Blinky {sentence}")
    else:
        assert [(c.direction, c.distance2, c.barred) for c in decision.candidates] == [
            (UP, 26, None), (LEFT, 16, reason), (DOWN, 26, None), (RIGHT, 36, None),
        ]  # fmt: skip


def test_orders_fright_and_a_junction_still_to_come():
    game = chased((9, 1), (5, 5), RIGHT)
    game.step(None, [DOWN, None, None, None])
    assert str(game.ghosts[BLINKY].explain()) == "Blinky turns down: those are his orders"
    play(game, 10)
    later = game.ghosts[BLINKY].explain()
    assert (later.tile, later.is_made, "will" in str(later)) == ((6, 8), False, True)
    energize(game)
    assert (game.ghosts[BLINKY].explain().reason, gh.Versus().ghosts[0].explain()) == (
        "chance",
        None,
    )


@given(st.integers(0, 9999))
def test_a_decision_once_made_is_the_turn_that_is_taken_unless_a_reversal_intervenes(seed):
    game = gh.Arcade(1 + seed % 6, seed, maze=awkward_maze(seed) if seed % 2 else None, lives=9)
    kept, engine = 0, engine_of(game)
    for move in wander(game, seed, 600):
        before = [
            (engine.decision(i), engine.state.ghosts[i].must_reverse, g.next_tile)
            for i, g in enumerate(game.ghosts)
        ]
        events = set(game.step(move))
        for ghost, (decision, must_reverse, tile) in zip(game.ghosts, before, strict=True):
            signals = {
                gh.Event.DEATH,
                gh.Event.LEVEL_CLEARED,
                gh.Event.ENERGIZER,
                gh.Event.GHOST_EATEN,
            }
            if decision and not (must_reverse or events & signals or ghost.mode == "eyes"):
                assert str(decision).startswith(ghost.name.title())
                if ghost.next_tile == tile:
                    assert (
                        engine.decision(ghost._index) == decision or decision.reason == "way home"
                    )
                else:
                    assert ghost.facing == decision.direction
                    kept += 1
    assert kept or seed % 2


@pytest.mark.parametrize("kind", [gh.Arcade, gh.Versus])
def test_a_route_is_where_the_ghost_goes_and_finding_it_changes_nothing(kind):
    game = kind()
    play(game, 110, RIGHT)
    before, route, walked = game.copy(), game.ghosts[0].route(100), [game.ghosts[0].tile]
    assert game == before
    for _ in range(98):
        game.step()
        walked += [game.ghosts[0].tile] * (game.ghosts[0].tile != walked[-1])
    assert (route, len(route) > 10) == (walked, True)


def test_the_constructions_of_the_targets():
    game = gh.Arcade()
    chase_for_ever(game)
    put_pacman(game, (21, 14), UP)
    for index, col in ((BLINKY, 15), (PINKY, 2), (INKY, 3), (CLYDE, 4)):
        put_ghost(game, index, (col, 5), RIGHT)

    def shapes(name):
        return shapes_of(OverlayBuilder().build(game, name))

    def lines(name):
        return [[pixel.tile for pixel in line.points] for line in shapes(name).lines]

    assert [(21, 14), (21, 10), (17, 10)] in lines("pinky")
    assert [(15, 5), (19, 12), (23, 19)] in lines("inky")
    centre = game.pacman.tile.centre
    radii = np.hypot(*np.subtract(shapes("clyde").lines[-1].points, centre).T)
    assert radii == pytest.approx(64, abs=1)
    assert [(badge.letter, badge.pixel.tile) for badge in shapes("blinky").badges] == [
        ("b", (20, 13))  # Beside him, not over him.
    ]


def test_the_panel_has_counters_waves_and_off_screen_targets():
    game = gh.Arcade()
    play(game, 60, LEFT)
    content = OverlayBuilder().build(game)
    canvas = draw_with_overlay(Scene(game), None, content)
    for text in ("scatter 6.0 s", "aims at 25,-4", "dots 6/30", "clyde: waiting"):
        assert sees(canvas, text)
    assert [badge.is_beyond for badge in shapes_of(content).badges] == [True, True]
    engine_of(game).state.elroy = 2
    energize(game)
    canvas = draw_with_overlay(Scene(game), None, OverlayBuilder().build(game))
    assert all(sees(canvas, text) for text in ("fright 6.0 s", "elroy 2", "to reverse"))


def test_a_users_bot_draws_marks_and_a_personalitys_target_is_shown():
    def pacman(game):
        game.marks.tile((1, 1), "Green")
        game.marks.path(game.path(game.pacman, (1, 29)))
        game.marks.heat({(1, 5): 0, (2, 5): 9, (3, 5): float("inf")})

    game, marks = gh.Arcade(), gh.Marks()
    play(game, 20)
    player = find_bot(pacman, Side.PACMAN).join(game, marks)
    assert player(game) == player(game)
    team = find_bot({"blinky": lambda game, ghost: (3, 26)}, Side.GHOSTS)
    content = OverlayBuilder(team, [marks]).build(game, "blinky")
    shapes = shapes_of(content)
    assert shapes.frames.count(((1, 1), palette.GREEN)) == 1
    assert [shapes.shades.get((col, 5)) for col in (1, 2, 3)] == [
        palette.HEAT[0],
        palette.HEAT[-1],
        None,
    ]
    assert (shapes.badges[0].pixel.tile, content.ghosts[0].forecast.decision.target) == (
        (3, 26),
    ) * 2
    with pytest.raises(gh.GhosthouseError, match="Did you mean green"):
        marks.tile((1, 1), "gren")


@pytest.mark.parametrize("rules", ["arcade", "versus"])
def test_spooks_shows_its_safety_map_and_phantom_menace_its_assignments(rules):
    game = gh.play("spooks", "phantom-menace", rules=rules, max_ticks=85).game
    builder = OverlayBuilder.of_replay(Players("spooks", "phantom-menace"))
    for _ in range(30):
        content = builder.build(game)
        game.step()
    shapes_of(content)
    heat, assignments = content.marks
    assert len(set(drawing_of(heat).heat.values())) > 3
    assert len(drawing_of(assignments).tiles) >= len(drawing_of(assignments).paths) > 0


@pytest.mark.parametrize("overlay", [["--overlay"], ["--overlay", "Pinky"]])
def test_an_export_with_the_overlay(overlay, tmp_path):
    done = run(
        "replay",
        *overlay,
        SAMPLES / "replay-1.json",
        "--to",
        99,
        "--out",
        tmp_path / "x.png",
    )
    with Image.open(tmp_path / "x.png") as image:
        lit = np.asarray(image).max(axis=2) > 110
    assert (done.returncode, reads(lit, "Pinky: scatter", 2), reads(lit, "Blinky: scatter", 2)) == (
        0,
        True,
        len(overlay) == 1,
    )


def test_each_allowed_way_has_its_distance_on_the_maze_and_a_line_to_the_target():
    game = chased((9, 1), (5, 5), RIGHT)
    content = OverlayBuilder().build(game, "blinky")
    canvas, lines = draw_with_overlay(Scene(game), None, content), shapes_of(content).lines
    tags = {each.text: each for each in canvas.labels if canvas.maze.holds(each.left, each.top)}
    expected = {(6, 4): 3**2 + 3**2, (7, 5): 2**2 + 4**2, (6, 6): 3**2 + 5**2}
    assert tags.keys() == set(map(str, expected.values()))
    for tile, distance2 in expected.items():
        tag, (x, y) = tags[str(distance2)], canvas.spot_of(*gh.Tile(*tile).centre)
        assert np.hypot(tag.left + tag.width / 2 - x, tag.top + tag.size / 2 - y) < 14
        assert [tile, (9, 1)] in [[point.tile for point in line.points] for line in lines]


def test_a_card_never_has_no_target_beside_a_distance_from_it():
    game, leaving = gh.Arcade(), 0
    for _ in range(120):
        game.step(LEFT)
        canvas = draw_with_overlay(Scene(game), None, OverlayBuilder().build(game, "pinky"))
        assert not (sees(canvas, "no target") and sees(canvas, "from his target"))
        leaving += game.ghosts[PINKY].mode == "leaving" and sees(canvas, "from his target")
    assert leaving


def test_in_3d_no_target_is_drawn_among_the_scores():
    game, display = gh.Arcade(), Display((1280, 720), is_3d=True)
    canvas = draw_with_overlay(Scene(game), None, OverlayBuilder().build(game), display)
    assert canvas.shapes.badges
    assert np.array_equal(canvas.pixels[:, :224], draw_scene(Scene(game)).pixels)


def test_a_forecast_on_another_thread_leaves_the_standard_streams_alone():
    streams, game = [], gh.Arcade()
    team = find_bot({"blinky": lambda game, ghost: streams.append(sys.stdout)}, Side.GHOSTS)
    with ThreadPoolExecutor() as pool:
        pool.submit(OverlayBuilder(team).build, game).result()
    assert set(streams) == {sys.stdout}
