import json
import subprocess
import sys

import ghosthouse as gh
from ghosthouse.match.signature import signature, signature_frames

from helpers import run, user_environment

# A refactor keeps this. A change of rules alters it, and raises `REVISION`.
RECORDED_SIGNATURE = "8f4229f0"


def test_behaviour_is_unchanged():
    assert signature() == RECORDED_SIGNATURE


def test_the_signature_covers_every_kind_of_event():
    assert {event for _, events in signature_frames() for event in events} == set(gh.Event)


def test_interpreted_rules_give_the_same_signature():
    script = "from ghosthouse.match.signature import signature; print(signature())"
    command = [sys.executable, "-W", "error", "-c", script]
    output = subprocess.check_output(
        command, env=user_environment(NUMBA_DISABLE_JIT="1"), text=True
    )
    assert output.strip() == RECORDED_SIGNATURE


def test_bench_reports_it_beside_the_speeds():
    figures = json.loads(run("bench", "--json", "--seconds", 0.01).stdout)
    assert figures.pop("signature") == RECORDED_SIGNATURE
    assert figures.keys() == {
        "frames_per_second",
        "ticks_per_second",
        "bot_ticks_per_second",
        "step_us",
        "copy_us",
        "draw_ms",
    }
    assert min(figures.values()) > 0
