"""Every argument of the public API, given nonsense: it works, or raises `GhosthouseError`."""

import inspect
import re
from pathlib import Path

import numpy as np
import pytest

import ghosthouse as gh
from ghosthouse import ants, envs
from ghosthouse.bots.radio import Channel
from ghosthouse.envs.single import PacManEnv
from ghosthouse.envs.vector import PacManVectorEnv

from helpers import SAMPLES

NONSENSE = [
    None, True, -1, 1.5, float("nan"), 10**5000, 1j, "", "nonsense", "a\0b", "\ud800", b"bytes",
    object(), Path("missing", "file"), (), (1,), (None, None), ("a", "b"), (10**5000, 10**5000),
    [[1], [1, 2]], [None] * 4, {1, 2}, {1: 2}, {(1, 1): 10**5000}, {"level": None},
    [[(10**5000, 0, "n")], []], np.array(1.5), np.array([1, 2]), np.zeros((2, 2)), np.array([]),
]  # fmt: skip
MAP = "rows 1\ncols 12\nplayers 2\nm Aa.*....B..."
TILE, SQUARE = (1, 1), (0, 1)
SETTINGS = {
    "level": 1,
    "levels": 1,
    "lives": 3,
    "extra_life": 0,
    "hard": False,
    "overflow_bug": True,
}
ANTS_SETTINGS = {
    "turns": 1, "food": False, "view_radius2": 9, "attack_radius2": 5, "gather_radius2": 1,
    "early_endings": True,
}  # fmt: skip
ENV_KEYWORDS = SETTINGS | {
    "obs_type": "features", "frameskip": 4, "repeat_action_probability": 0, "max_frames": 9,
    "terminal_on_life_loss": False, "maze": None, "maze_count": 2**32, "rules": "arcade",
    "render_mode": None, "sight": None, "frame_stack": 2,
}  # fmt: skip


def ants_game():
    return ants.Game.from_map(MAP, scenario=True, food=False)


def started(env):
    env.reset(seed=0)
    return env


def choosing_ghost():
    game = gh.Arcade()
    while not game.ghosts[0].choices:
        game.step()
    return game.ghosts[0]


RESET = {"seed": 0, "options": None}
OWNERS = {
    "Game": gh.Arcade,
    "Grid": gh.Grid,
    "view": lambda: gh.Arcade().seen_by("blinky", "line"),
    "Radio": lambda: gh.Radio(Channel(), "blinky", 0),
    "BuiltInBot": lambda: gh.bot("legacy2"),
    "Ghost": choosing_ghost,
    "Marks": gh.Marks,
    "Maze": gh.Maze.classic,
    "Tile": lambda: gh.Tile(1, 1),
    "ants.Game": ants_game,
    "ants.View": lambda: ants_game().view(0),
    "single": lambda: started(PacManEnv()),
    "vector": lambda: started(PacManVectorEnv(num_envs=2)),
    "parallel": lambda: started(envs.parallel_env()),
    "in_turn": lambda: started(envs.env()),
    "colonies": lambda: started(envs.ants_parallel_env(map=MAP, food=False)),
}
METHODS = {
    "Game.step": {"direction": None, "ghosts": None},
    "Game.reseed": {"seed": 1},
    "Game.arranged": {
        "pacman": TILE,
        "facing": 0,
        "ghosts": [TILE] * 4,
        "ghost_facings": [0] * 4,
        "dots": [TILE],
        "energizers": [],
        "fright": 5,
    },
    "Game.seen_by": {"watcher": "pacman", "sight": 3},
    "Game.filled_in": {
        "pacman": TILE,
        "facing": 0,
        "ghosts": [TILE] * 4,
        "ghost_facings": [0] * 4,
        "dots": [TILE],
        "energizers": [],
        "fright": 5,
        "dot_chance": 1,
    },
    "BuiltInBot.__call__": {"game": gh.Versus()},
    "Radio.send": {"content": 1},
    "BuiltInBot.reseed": {"seed": 1},
    "Grid.legal": {"agent": 0},
    "Grid.successor": {"agent": 0, "move": None},
    "Grid.chances": {"agent": 1, "team": "random"},
    "Grid.sonar_chance": {"reading": 1, "distance": 1},
    "Game.neighbours": {"place": TILE},
    "Game.distance": {"start": TILE, "goal": TILE, "facing": 0},
    "Game.path": {"start": TILE, "goal": TILE, "facing": 0},
    "Game.nearest_dot": {"start": TILE},
    "Game.nearest": {"places": [TILE], "start": TILE},
    "Game.farthest": {"places": [TILE], "start": TILE},
    "Game.direction_to": {"goal": TILE},
    "Game.direction_from": {"threat": TILE},
    "Ghost.direction_to": {"goal": TILE},
    "Ghost.direction_from": {"threat": TILE},
    "Ghost.route": {"frames": 1},
    "Marks.tile": {"tile": TILE, "colour": "red"},
    "Marks.path": {"tiles": [TILE], "colour": "red"},
    "Marks.search": {"tiles": [TILE], "colour": "red"},
    "Marks.heat": {"values": {TILE: 1}, "colour": "red"},
    "Marks.text": {"tile": TILE, "text": "a", "colour": "red", "side": 0},
    "Marks.arrow": {"tile": TILE, "direction": 0, "colour": "red"},
    "Maze.from_text": {"text": "P"},
    "Maze.generate": {"seed": 1},
    "Maze.load": {"path": SAMPLES / "maze-1.txt"},
    "Tile.ahead": {"direction": 0, "tiles": 1},
    "ants.Game.from_map": {
        "text": MAP,
        "seed": 0,
        "scenario": True,
        "strict": True,
        **ANTS_SETTINGS,
    },
    "ants.Game.from_position": {"position": {"map": ["."], "players": 2}},
    "ants.Game.load": {"path": SAMPLES / "ants-position-1.json"},
    "ants.Game.save": {"path": "position.json"},
    "ants.Game.step": {"orders": [[], []]},
    "ants.Game.drop": {"player": 0, "status": "timeout"},
    "ants.Game.view": {"player": 0},
    "ants.View.ahead": {"square": SQUARE, "direction": "n"},
    "ants.View.distance": {"start": SQUARE, "end": SQUARE},
    "ants.View.distance2": {"start": SQUARE, "end": SQUARE},
    "ants.View.towards": {"start": SQUARE, "end": SQUARE},
    "ants.View.is_free": {"square": SQUARE},
    **{f"{env}.reset": RESET for env in ("single", "vector", "parallel", "in_turn", "colonies")},
    **{f"{env}.step": {"action": 0} for env in ("single", "in_turn")},
    **{f"{env}.step": {"actions": {}} for env in ("parallel", "colonies")},
    "vector.step": {"actions": [0, 0]},
    "parallel.observation_space": {"agent": "pacman_0"},
    "colonies.action_space": {"agent": "player_0"},
}
METHODS["view.filled_in"] = METHODS["Game.filled_in"]
FUNCTIONS = {
    "Arcade": (gh.Arcade, SETTINGS | {"seed": 0, "maze": None, "endless": False}),
    "Grid": (gh.Grid, {"maze": None, "seed": 0}),
    "Versus": (gh.Versus, {"level": 1, "seed": 0, "rules": "versus", "maze": None, "lives": 1}),
    "play": (
        gh.play,
        {"pacman": lambda game: None, "ghosts": "arcade", "rules": "arcade", "seed": 0}
        | {"maze": None, "max_ticks": 1, "level": 1, "record": None, "sight": None},
    ),
    "play on": (
        lambda **keywords: gh.play(lambda game: None, max_ticks=1, **keywords),
        {"game": gh.Arcade(), "seed": 1, "rules": "arcade", "levels": 1, "lives": 1},
    ),
    "bot": (gh.bot, {"name": "starter", "side": "ghosts", "seed": 1}),
    "observe": (envs.observe, {"game": gh.Arcade(), "obs_type": "grid", "generated_mazes": False}),
    "action_mask": (envs.action_mask, {"game": gh.Arcade(), "side": "pacman", "frameskip": 4}),
    "duel": (
        lambda actions: started(envs.duel_vector_env()).step(actions),
        {"actions": ([0], [[0] * 4])},
    ),
    "ants.play": (
        lambda bot, **keywords: ants.play(bot, "hold", **keywords),
        {"bot": "hold", "map": MAP, "seed": 0, "scenario": True, "on_turn": None, "turns": 1}
        | {"food": False, "record": None, "logs": None, "load_ms": 1, "turn_ms": 1},
    ),
    "ants.generate_map": (
        ants.generate_map,
        {"seed": 0, "players": 2, "style": "open", "hills": 1},
    ),
    "ants.Champion": (ants.Champion, {"learning": False}),
    "ants.Memetix": (ants.Memetix, {"mud": False, "food": 1.5, "idle_ants": 3}),
    "single": (
        PacManEnv,
        ENV_KEYWORDS | {"opponent": "arcade"},
    ),
    "vector": (
        PacManVectorEnv,
        {"num_envs": 1, "num_threads": 1, "autoreset_mode": "NextStep", "copy": True}
        | {"max_episode_steps": 1, "render_mode": None, "info": True, "read_only": False},
    ),
    "parallel": (envs.parallel_env, {"max_cycles": 1, "render_mode": None}),
    "colonies": (
        envs.ants_parallel_env,
        ANTS_SETTINGS | {"map": MAP, "scenario": True, "max_cycles": 1, "render_mode": None},
    ),
    "reset_mask": (
        lambda mask: OWNERS["vector"]().reset(options={"reset_mask": mask}),
        {"mask": [True, False]},
    ),
}


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def raw_errors(function, good):
    """Spoil each argument in each way, and list whatever is not a short `GhosthouseError`."""
    function(**good)
    found = []
    for name in good:
        for index, value in enumerate(NONSENSE):
            try:
                function(**good | {name: value})
            except gh.GhosthouseError as error:
                if re.search(r"[`$\n]|.{400}", str(error)):
                    found.append((name, index, str(error)))
            except Exception as error:
                found.append((name, index, repr(error)))
    return found


@pytest.mark.parametrize("name", METHODS)
def test_a_method(name):
    owner, _, method = name.rpartition(".")

    def call(**arguments):
        return getattr(OWNERS[owner](), method)(**arguments)

    assert raw_errors(call, METHODS[name]) == []


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function(name):
    assert raw_errors(*FUNCTIONS[name]) == []


@pytest.mark.parametrize("name", ["single", "vector", "parallel", "in_turn", "colonies"])
def test_a_state_to_go_back_to(name):
    env = OWNERS[name]()
    assert raw_errors(env.set_state, {"state": env.get_state()}) == []


def test_each_field_of_a_position():
    def load(**position):
        return ants.Game.from_position(position)

    assert raw_errors(load, ants_game().position()) == []


def test_no_public_method_is_left_out():
    classes = {name: getattr(gh, name) for name in gh.__all__ if name not in ("Arcade", "Versus")}
    classes |= {f"ants.{name}": getattr(ants, name) for name in ants.__all__}
    for owner, kind in classes.items():
        for name, method in inspect.getmembers(kind, inspect.isroutine):
            if name[0] != "_" and (getattr(method, "__module__", "") or "").startswith(
                "ghosthouse"
            ):
                named = set(inspect.signature(method).parameters) - {"self", "settings"}
                is_inherited = kind is gh.Grid and name not in vars(kind)
                listed = METHODS.get(f"{'Game' if is_inherited else owner}.{name}", ())
                assert named <= set(listed), (owner, name)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("gh.Arcade().nearest(None)", "Places must come in a list, not as None."),
        ("gh.Marks().heat(None)", "heat takes a dict from tiles to numbers, not None."),
        ("ants.Game.load(None)", "path must be a file's name, as a str or a Path, not None."),
        ("gh.play(record=5)", "record must be a file's name"),
        ("gh.play(Level=2)", "Unknown setting 'Level'. Did you mean level?"),
        ("ants.play('hold', 'hold', record=5)", "record must be a file's name"),
        ("ants.Game.from_map(MAP, scenario='no')", "scenario must be True or False, not 'no'."),
        ("ants_game().view(0).distance(None, (0, 0))", "A square is two whole numbers"),
        ("gh.Arcade(seed=np.array([1, 2]))", "seed must be a whole number from 0 to"),
        ("gh.Arcade(level=10**5000)", "from 1 to 256, not a number of over 40 digits."),
        ("ants.Game.from_position({'map': ['.']})", 'it lacks the field "players".'),
        ("ants.Game.from_position({'map': ['.'], 'ants': [[0]]})", "ants[0] must have 3 items."),
        ("ants.Game.load(SAMPLES / 'scores-1.json')", '"format" is ghosthouse-scores'),
    ],
)
def test_the_message_says_what_was_wanted(call, message):
    with pytest.raises(gh.GhosthouseError, match=re.escape(message)):
        eval(call)
