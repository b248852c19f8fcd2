import json
import re

import pytest
from PIL import Image

import ghosthouse as gh
from ghosthouse.match.replay import open_replay
from ghosthouse.maze.maze import info_of

from helpers import SAMPLES, play, run, shared

TEXT = (SAMPLES / "maze-1.txt").read_text()


def test_the_classic_maze_is_the_references():
    reference = re.findall(
        r"^[ \d]\d ([#. ].{21,27})$", shared("rules/arcade.md").read_text(), re.M
    )
    ours = [row.replace("P", " ") for row in info_of(gh.Maze.classic()).grid.rows]
    assert ours == [row.ljust(28) for row in reference if "0" not in row]


def test_version_1_opens_whole_and_survives_being_written_out():
    maze = gh.Maze.load(SAMPLES / "maze-1.txt")
    plan = info_of(maze)
    assert (maze.name, maze.width, maze.height, len(plan.dot_tiles)) == ("Cottage", 11, 7, 23)
    assert (plan.no_up_tiles, plan.slow_tiles) == ({(1, 5)}, {(0, 3), (1, 3), (9, 3), (10, 3)})
    assert gh.Maze.from_text(str(maze)) == maze


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "\n\n" + text.replace("slow", "\nSLOW") + "\n  \n",
        lambda text: re.sub(" +\n", "\n", text).rstrip(),
        lambda text: text.replace("\n", "   \n"),
        lambda text: re.sub("(?m)^", "    ", text),
        lambda text: text.replace("o", "O").replace("H", "h").replace("COttage", "Cottage"),
        lambda text: text.replace("\n", "\r\r\n"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace("\n", "\n \t\n\n"),
        lambda text: "Wait for it...\n" + text,
        lambda text: "My first maze\n" + text.replace("0-1,3 ", "0-1, 3; "),
    ],
)
def test_a_maze_as_people_save_it_is_the_same_maze(spoil, tmp_path):
    (tmp_path / "maze.txt").write_bytes(spoil(TEXT).encode())
    assert gh.Maze.load(tmp_path / "maze.txt") == gh.Maze.from_text(TEXT)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "there is no grid"),
        ("####\n#..#\n####", "there is no Pac-Man"),
        ("name: x\n\n####\n#Px#\n####", "line 4, column 3: unknown character 'x'"),
        ("#####\n#P.P#\n#####", "line 2, column 4: a second Pac-Man"),
        ("#####\n#P#.#\n#####", "line 2, column 4: Pac-Man can't reach this dot"),
        ("####\n P.#\n####", "line 2, column 1: a tunnel with one end"),
        ("########\n#PGGGGG#\n########", "line 2, column 7: one ghost too many"),
        ("#####\n#P#G#\n#####", "line 2, column 4: this ghost has no room"),
        ("#####\n#P#H#\n#####", "line 2, column 4: the house has no door"),
        ("#####\n#P.-#\n#####", "line 2, column 4: this door leads nowhere"),
        ("#####\n#P.##\n##-##\n##H##\n#####", "line 3, column 3: ghosts can't get out"),
        ("####\n#P.#\n\n#..#\n####", "line 3: a blank line between rows. Delete it, or if"),
        ("  ####\n  #P.#\n  #..#\n    \n  ####", "line 4: a blank line between rows"),
        ("####\n\n#..#\n\n#Px#\n\n####", "line 5, column 3: unknown character 'x'"),
        ("..x..\n..P..", "line 1, column 3: unknown character 'x'"),
        ("nmae: x\n#P#", "line 1: unknown key 'nmae'. Try name"),
        ("slow: 0,0\n###\n#P#\n###", "line 1: 0,0 is not floor"),
        ("slow: here\n###\n#P#\n###", "line 1: 'here' is not a tile"),
        ("version: 2\n###\n#P#\n###", "newer Ghosthouse"),
        ("#" * 65, "65 x 1 tiles. The limit is 64 x 64"),
        ("#" * 200_000, "over 100,000 characters"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_mistake_is_reported_with_its_place(text, message):
    with pytest.raises(gh.GhosthouseError, match=re.escape(message)):
        gh.Maze.from_text(text)


def test_a_row_of_bare_floor_is_spaces_all_the_way_across():
    maze = gh.Maze.from_text("#####\n#P..#\n     \n#...#\n#####")
    assert (maze.height, len(info_of(maze).tunnel_mouths)) == (5, 2)
    assert (
        gh.Maze.from_text(str(maze)) == gh.Maze.from_text(str(maze).replace("\n", "\r\r\n")) == maze
    )


def test_a_replay_keeps_the_maze_that_a_release_read_blank_lines_into():
    replay, warning = open_replay(SAMPLES / "replay-1-blank-rows.json")
    assert (replay.new_game().maze.height, warning) == (9, None)


def test_the_largest_maze_plays_through_its_tunnels():
    game = gh.Arcade(maze=gh.Maze.from_text("\n".join(["P" + "." * 63, *63 * ["." * 63 + "o"]])))
    play(game, 50, gh.Direction.LEFT)
    assert game.pacman.tile.col in range(60, 64)


def test_rules_that_count_dots_scale_with_the_maze():
    game = gh.Arcade(maze=gh.Maze.from_text("#" * 63 + "\n#P" + "." * 60 + "#\n" + "#" * 63))
    while game.fruit is None:
        game.step(gh.Direction.RIGHT)
    assert 60 - game.dots_left == 18  # 70 of 244, rounded up


def test_a_maze_with_no_dots_is_never_cleared():
    game = gh.Arcade(maze=gh.Maze.from_text("####\n#P #\n####"))
    assert play(game, 100) == []


LAY = """\
%%%%%%%%%%
%P.o.% 2 %
%.%%.%%%%%
%.1 .%o%G%
%%%%%%%%%%%%"""


@pytest.mark.parametrize(
    "text",
    [
        LAY,
        "\ufeff\r\n" + LAY.replace("\n", " \r\n") + "\r\n\r\n",
        LAY.replace("\n", "\n  "),
        LAY.replace("\n", "\n\n", 2),
        LAY.replace("\n", "\r\r\n"),
    ],
)
def test_a_berkeley_layout(text, tmp_path):
    (tmp_path / "small.lay").write_bytes(text.encode())
    rows = info_of(gh.Maze.load(tmp_path / "small.lay")).grid.rows
    assert rows == ("##########", "#P.o.# G #", "#.##.#####", "#.G .# # #", "##########")


def test_a_mistake_in_a_berkeley_layout_has_its_place_too():
    with pytest.raises(gh.GhosthouseError, match="line 2, column 7: Pac-Man can't reach this dot"):
        gh.Maze.from_text(LAY.replace(" 2 ", ".  "))


def test_the_maze_commands(tmp_path):
    printed = run("maze", "new", "--seed", 7).stdout
    assert printed == f"{gh.Maze.generate(7)}\n"
    (tmp_path / "seven.txt").write_text(printed)
    facts = json.loads(run("maze", "check", tmp_path / "seven.txt", "--json").stdout)
    assert (facts["dots"], facts["ghosts"], facts["house"]) == (printed.count("."), 4, True)
    assert (
        run("maze", "show", tmp_path / "seven.txt").stdout.splitlines()
        == printed.splitlines()[-31:]
    )
    assert run("maze", "show", SAMPLES / "maze-1.txt", "--out", tmp_path / "x.png").returncode == 0
    with Image.open(tmp_path / "x.png") as image:
        assert image.size == (448, 576)
    (tmp_path / "seven.txt").write_text(printed.replace("PP", "Px"))
    refused = run("maze", "check", tmp_path / "seven.txt")
    assert (refused.returncode, "line 28, column 15: unknown" in refused.stderr) == (2, True)
