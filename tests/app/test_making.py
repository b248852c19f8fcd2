"""The maze editor and the ghost designer."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tour import SMALL_MAZE, Visitor

import ghosthouse as gh
from ghosthouse.app.events import WindowEvent
from ghosthouse.app.screens.editor import EditorScreen
from ghosthouse.bots.designs import Rule, arcade_designs, team_of
from ghosthouse.maze.draft import Draft
from ghosthouse.maze.maze import info_of

from helpers import chase_for_ever, run, wander


@pytest.fixture
def visitor(home):
    visitor = Visitor(home)
    visitor.tap()
    return visitor


def paint(visitor, tool, *tiles):
    visitor.click(f"] {tool}")
    (left, top, _, _), side = visitor.screen._plan, visitor.screen._side
    visitor.stroke(
        *(
            visitor.spot_of(left + (col + 0.5) * side, top + (row + 0.5) * side)
            for col, row in tiles
        )
    )


def test_a_maze_is_drawn_from_nothing_played_and_saved(visitor, home):
    visitor.click("Maze editor", "Nothing")
    assert visitor.sees("There is no Pac-Man")
    paint(visitor, "Pac-Man", (9, 12))
    paint(visitor, "House", (3, 6))
    paint(visitor, "Wall", (2, 2), (2, 5))
    paint(visitor, "Tunnel", (1, 8))
    paint(visitor, "Energizer", (1, 1))
    visitor.click("All dots", "Save", "Play")
    maze = gh.Maze.load(home / "mazes" / "maze-1.txt")
    assert visitor.screen._scene.game.maze == maze
    assert info_of(maze).grid.rows[1:9] == (
        "#o................o#",
        "#.#..............#.#",
        "#.#..............#.#",
        "#.#...###--###...#.#",
        "#.#...#HHHHHH#...#.#",
        "#.....#HHHHHH#.....#",
        "#.....#HHHHHH#.....#",
        "......########......",
    )
    assert info_of(maze).grid.rows[12] == "#........PP........#"


def test_what_makes_it_unplayable_is_marked_and_one_undo_takes_a_stroke_back(visitor):
    visitor.click("Maze editor", "Mirror")
    classic = visitor.screen.draft
    paint(visitor, "Wall", (1, 3), (3, 3), (3, 1))
    assert visitor.screen.draft.problem.tiles == ((1, 1), (2, 1), (1, 2))
    assert visitor.sees("can't reach this dot")
    visitor.press("return")
    assert visitor.sees("can't be played yet")
    visitor.press("z")
    assert visitor.screen.draft == classic
    visitor.press("y")
    assert visitor.screen.draft.problem


@pytest.mark.parametrize("label", ["Maze editor", "Design ghosts"])
def test_unsaved_work_is_never_lost_silently(visitor, home, label):
    def change():
        visitor.click(label, "Nothing" if label == "Maze editor" else "Guard")
        return visitor.screen.text()

    def files():
        return {path.stem: path.read_text() for path in home.glob("*/*")}

    text = change()
    visitor.click("Back", "Keep working", "Back", "Leave without saving")
    assert not files()
    change()
    visitor.click("Back", "Save and leave")
    assert list(files().values()) == [text]
    change()
    visitor.app.handle(WindowEvent.CLOSED)
    assert files()["unsaved-1"] == text
    assert "unsaved-1" in visitor.warnings[-1]


def test_a_file_that_has_become_something_else_is_not_replaced(visitor, tmp_path):
    (path := tmp_path / "maze.txt").write_text("Dear diary: nothing happened.")
    visitor.app.screens.append(EditorScreen(visitor.context, Draft.from_text(SMALL_MAZE), path))
    visitor.click("Wider", "Back", "Save and leave")
    assert (visitor.sees("not saved"), path.read_text()[:4]) == (True, "Dear")
    refused = run("maze", "edit", path)
    assert (refused.returncode, "maze.txt" in refused.stderr) == (2, True)


def test_a_saved_maze_is_opened_again_and_an_edit_from_outside_is_kept(visitor, home):
    visitor.click("Maze editor", "Wider", "Save", "Back", "Maze editor", "Mine", "maze-1")
    rows, path = visitor.screen.draft.grid.rows, home / "mazes" / "maze-1.txt"
    assert [row[::-1] for row in rows] == list(rows)
    assert len(rows[0]) == 30
    visitor.click("Taller", "Save")
    assert gh.Maze.load(path).height == 32
    path.write_text(edited := "hue: 10\n" + path.read_text())
    visitor.click("Taller", "Save")
    assert (path.read_text(), gh.Maze.load(path.with_stem("maze-1-1")).height) == (edited, 33)


@given(
    st.integers(0, 99),
    st.lists(st.tuples(st.integers(0, 7), st.integers(0, 27), st.integers(0, 30))),
)
def test_a_draft_is_playable_exactly_if_its_file_is(seed, edits):
    draft = Draft.from_text(str(gh.Maze.generate(seed)))
    for kind, col, row in edits:
        tile = gh.Tile(col % draft.grid.width, row % draft.grid.height)
        draft = [
            *(draft.painted({tile: mark}) for mark in "#. G"),
            draft.with_house(tile),
            draft.with_tunnel(tile),
            draft.with_pacman(tile, is_mirrored=True),
            draft.resized(col % 3 - 1, row % 3 - 1),
        ][kind]
    assert Draft.from_text(str(draft)).grid == draft.grid
    if draft.problem:
        with pytest.raises(gh.GhosthouseError):
            draft.to_maze()
    else:
        assert info_of(draft.to_maze()).grid == draft.grid


def test_the_first_designs_aim_as_the_arcades_ghosts_do():
    team = team_of(arcade_designs(info_of(gh.Maze.classic()).corners))._codes
    game, checked = gh.Arcade(overflow_bug=False, lives=9), 0
    chase_for_ever(game)
    for move in wander(game, 1, 1200):
        game.step(move)
        for ghost in game.ghosts[:2]:
            if ghost.target and ghost.dangerous:
                assert team[ghost.name](game, ghost) == ghost.target
                checked += ghost.mode == "chase"
    assert checked > 100


def aim(visitor):
    card = next(ink.text for ink in visitor.flat().inks if "aims at" in ink.text)
    return tuple(map(int, card.split()[-1].split(",")))


@pytest.mark.parametrize("rule", list(Rule))
def test_a_design_is_dragged_and_saved_as_a_file_that_plays(visitor, home, rule):
    visitor.click("Design ghosts", "Pause", "Pinky", rule.title())
    visitor.stroke(visitor.spot_of(8 * 5 + 4, 24 + 8 * 20 + 4))
    col, row = aim(visitor)
    if rule != Rule.GUARD:
        x, y = visitor.find("Tiles ahead")
        visitor.stroke((x + 200, y), (5000, y))
    design = visitor.screen.designs["pinky"]
    assert (design.corner, design.tiles_ahead) == ((5, 20), 4 if rule == Rule.GUARD else 12)
    further = {Rule.CHASE: 8, Rule.FLANK: 16, Rule.SHY: 8}  # Pac-Man faces left.
    assert aim(visitor) == ((col - further[rule], row) if rule in further else (5, 20))
    visitor.click("Save")
    path = home / "teams" / "team-1.py"
    assert len(path.read_text().splitlines()) < 50
    for maze in (None, gh.Maze.from_text(SMALL_MAZE)):
        assert gh.play("starter", path, maze=maze, max_ticks=600).ticks > 100
    assert "mine/team-1" in visitor.context.library.teams()
