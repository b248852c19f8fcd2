"""Agreement with what was recorded from the contest's own engine."""

import json
import re
from collections import Counter

import msgspec
import pytest

from ghosthouse import ants
from ghosthouse.ants.bots.samples import Lefty
from ghosthouse.ants.game import engine_of
from ghosthouse.ants.maps.torus import DIRECTIONS
from ghosthouse.ants.protocol import messages as protocol
from ghosthouse.ants.protocol.players import end_message
from ghosthouse.ants.replays.recorder import Recorder
from ghosthouse.ants.replays.replay import load_replay
from ghosthouse.ants.replays.timeline import Timeline
from ghosthouse.ants.replays.verify import first_difference, resimulate

from helpers import shared

GAMES = ["game1_2p_turn_limit", "game2_4p_multi_hill", "game3_4p_crash_timeout"]


def golden(name):
    return load_replay(shared(f"ants/golden/{name}.json"))


def messages(game):
    return [protocol.turn_message(game.view(p)).splitlines()[1:-1] for p in range(game.players)]


def test_every_golden_turn():
    cases = list(map(json.loads, shared("ants/golden/turns.jsonl").read_text().splitlines()))
    assert len(cases) == 308
    for case in cases:
        board = {"map": case["map"], "players": case["players"], "turn": case["turn"] - 1}
        game = ants.Game.from_position(board | case["before"] | {"settings": {"food": "none"}})
        found = {"id": case["id"], "view_before": messages(game)}
        rejected = game.step(case["orders"])
        position = game.position()
        if not position["ants"] and not position["food"]:  # The recording says to ignore these.
            position |= {key: case["after"][key] for key in ("dominant", "dominant_turns")}
        found |= {
            "after": {key: position[key] for key in case["after"]},
            "rejected": [sorted(map(list, lines)) for lines in rejected],
            "dead": position["dead"],
            "end": {"reason": game.cutoff, "score": game.scores} if game.over else None,
            "view_after": messages(game),
        }
        keys = found.keys() & case.keys()
        assert {key: found[key] for key in keys} == {key: case[key] for key in keys}


@pytest.mark.parametrize("name", GAMES)
def test_a_golden_game_is_played_and_recorded_as_the_contest_did(name):
    official = golden(name)
    assert first_difference(official) is None
    turns = resimulate(official)
    recorder = Recorder(next(turns), official.names)
    for game in turns:
        recorder(game)
    ours, theirs = (json.loads(msgspec.json.encode(r)) for r in (recorder.replay(), official))
    for key in ("ants", "food", "hills"):
        assert sorted(ours["replaydata"].pop(key)) == sorted(theirs["replaydata"].pop(key))
    for key in ("scores", "hive_history", "bonus", "cutoff", "winning_turn", "ranking_turn"):
        assert ours["replaydata"][key] == theirs["replaydata"][key], key
    assert ours | {"replaydata": None} == theirs | {"replaydata": None}


def test_the_transcript_byte_for_byte():
    official, player = golden(GAMES[1]), 2
    sent = []
    for game in resimulate(official):
        if not game.over:
            sent.append(protocol.turn_message(game.view(player)))
    farewell = end_message(game, player)
    setup = protocol.setup_message(engine_of(game).setup._replace(player_seed=42))
    expected = shared("ants/golden/game2_player2_stdin.txt").read_text()
    assert [setup, *sent, farewell] == re.findall(r"(?s).*?\n(?:ready|go)\n", expected)


def test_lefty_moves_as_the_contests_lefty_did():
    official, lefty, agreed = golden(GAMES[1]), Lefty(), Counter()
    timeline = Timeline(official)
    for turn in range(official.last_turn):
        state = timeline.at(turn)
        moves = zip(state.ants.tolist(), state.ways.tolist(), strict=True)
        recorded = {(r, c, DIRECTIONS[way]) for (r, c, who), way in moves if who == 0 and way < 4}
        agreed[set(lefty(timeline.view(turn, 0))) == recorded] += 1
    assert agreed == {True: official.last_turn}


def test_every_official_map_gets_the_same_food_for_every_player():
    paths = sorted(shared("ants/maps").glob("*.map"))
    assert len(paths) == 9
    for path in paths:
        game = ants.Game.from_map(path.read_text(), seed=3)
        seen = {len(game.view(player).food) for player in range(game.players)}
        assert len(seen) == 1, path.name
        assert min(seen) >= 3
