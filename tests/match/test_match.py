"""`ghosthouse match` and `ghosthouse bots`, as a user runs them."""

import json
import signal
import statistics
import subprocess
import time

import pytest

import ghosthouse as gh
from ghosthouse.match import series
from ghosthouse.match.replay import Players, open_replay
from ghosthouse.rules.settings import Settings

from helpers import COMMAND, run, user_environment
from programs import needs_posix

CHATTY = """
import random
print("loading")
def pacman(game):
    print("thinking")
    greedy = game.direction_to(game.nearest_dot())
    return random.choice(game.legal_moves) if game.rng.random() < 0.1 else greedy
"""
FAILS_LATE = """
def pacman(game):
    if game.frame == 0 and game.rng.random() < 0.2:
        FAILURE
"""


def test_a_newcomers_first_minute(tmp_path):
    listing = run("bots").stdout
    assert all(name in listing for name in ("nearest-pill", "memetix", "bots new"))
    bot = tmp_path / "mine.py"
    assert run("bots", "new", bot).returncode == 0
    bot.write_text(bot.read_text() + "# mine\n")
    assert (run("bots", "new", bot).returncode, "# mine" in bot.read_text()) == (2, True)
    done = run("match", "--pacman", bot, "--ghosts", bot, "--games", 1)
    assert "mine.py against mine.py, under arcade rules" in done.stdout
    assert f"Mean score {gh.play(bot, bot).score:,}" in done.stdout


@pytest.mark.thorough
def test_results_and_replays_are_the_same_on_any_number_of_cores(tmp_path):
    (tmp_path / "bot.py").write_text(CHATTY)
    reports = []
    for jobs in (1, 3):
        arguments = ["--games", 5, "--seed", 10, "--jobs", jobs, "--record", tmp_path / str(jobs)]
        done = run(
            "match", "--rules", "Versus", "--pacman", tmp_path / "bot.py", "--json", *arguments
        )
        reports.append(json.loads(done.stdout))
        assert min(reports[-1].pop("think_ms").values()) > 0
    assert reports[0] == reports[1]
    scores = [row["score"] for row in reports[0]["results"]]
    assert (reports[0]["mean_score"], reports[0]["sd_score"]) == pytest.approx(
        (statistics.mean(scores), statistics.stdev(scores))
    )
    for row in reports[0]["results"]:
        first, second = (
            tmp_path / jobs / f"versus_bot-py_v_arcade_seed-{row['seed']}.json" for jobs in "13"
        )
        replay, _ = open_replay(first)
        assert first.read_text() == second.read_text()
        assert (replay.result.score, replay.result.frames) == (row["score"], row["ticks"])
        assert replay.players == Players("bot.py", "arcade")


def test_so_are_those_of_built_in_bots(monkeypatch, tmp_path):
    monkeypatch.setattr(series, "_HEAD_START_SECONDS", 0)
    pairing = series.Pairing("starter", "legacy", Settings(), folder=tmp_path)
    results = list(series.play_series(pairing, range(40), jobs=2))
    assert results == [gh.play("starter", "legacy", seed=seed) for seed in range(40)]
    replay, _ = open_replay(tmp_path / "arcade_starter_v_legacy_seed-39.json")
    assert replay.game_after(results[-1].ticks) == results[-1].game


@pytest.mark.parametrize(
    ("failure", "message"),
    [
        ("raise OSError('\\x1b[31m')", r"bot.py, line 4: OSError: \x1b[31m (seed "),
        ("__import__('os')._exit(1)", "A process died"),
    ],
)
def test_when_a_bot_fails_the_finished_games_are_kept(failure, message, tmp_path):
    (tmp_path / "bot.py").write_text(FAILS_LATE.replace("FAILURE", failure))
    options = ["--rules", "versus", "--games", 99, "--jobs", 2, "--record", tmp_path, "--json"]
    done = run("match", "--pacman", tmp_path / "bot.py", *options)
    assert (done.returncode, message in done.stderr, "Traceback" in done.stderr) == (2, True, False)
    if "raise" in failure:
        seeds = [row["seed"] for row in json.loads(done.stdout)["results"]]
        assert f"(seed {len(seeds)}, tick 0). {len(seeds)} of 99 games" in done.stderr
        assert seeds == list(range(len(seeds)))
        assert all(
            open_replay(tmp_path / f"versus_bot-py_v_arcade_seed-{seed}.json")[0].result.lives == 0
            for seed in seeds
        )


@needs_posix
def test_ctrl_c_ends_a_match_with_a_hung_bot_and_keeps_the_rest(tmp_path):
    hang = f"open({str(tmp_path / 'hung')!r}, 'w'); __import__('time').sleep(999)"
    (tmp_path / "bot.py").write_text(FAILS_LATE.replace("FAILURE", hang))
    command = [
        *COMMAND,
        "match",
        "--rules",
        "versus",
        "--pacman",
        tmp_path / "bot.py",
        "--jobs",
        "2",
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--games", "99"], env=user_environment(), **pipes) as process:
        while not (tmp_path / "hung").exists() and process.poll() is None:
            time.sleep(0.1)
        time.sleep(0.5)
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate(
            timeout=30
        )  # A worker left behind would hold the pipes.
    assert (process.returncode, "Mean score" in output, "Traceback" in errors) == (130, True, False)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\ndef pacman(game)\n", "bot.py, line 2: SyntaxError"),
        ("\n\nimport nothing_such\n", "bot.py, line 3: ModuleNotFoundError"),
        ("def packman(game): pass", "has no Pac-Man bot.*It defines packman"),
        ("\0", "bot.py.*null bytes"),
    ],
)
def test_a_file_that_does_not_load(source, message, tmp_path):
    (tmp_path / "bot.py").write_text(source)
    with pytest.raises(gh.GhosthouseError, match=message):
        gh.play(tmp_path / "bot.py")


def test_a_replay_is_never_saved_over_another_kind_of_file(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(gh.GhosthouseError, match="is not a replay"):
        gh.play(record=tmp_path / "notes")
    for seed in (1, 2):
        gh.play(record=tmp_path / "game", seed=seed)
    assert open_replay(tmp_path / "game")[0].settings.seed == 2


def test_a_program_is_sent_to_the_commands_that_run_one():
    with pytest.raises(gh.GhosthouseError, match="tournament and compare"):
        gh.play("exec:node bot.js")
