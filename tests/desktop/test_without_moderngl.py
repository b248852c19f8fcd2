"""Linux and Windows on Arm have no wheel of moderngl, so all but 3D must work without it."""

import os
import subprocess

import pytest

from helpers import SAMPLES, run
from programs import python_program


@pytest.fixture
def without_moderngl(tmp_path):
    (tmp_path / "moderngl.py").write_text("raise ModuleNotFoundError('No module named moderngl')")
    return {"PYTHONPATH": str(tmp_path)}


def test_the_window_opens_in_2d_and_knows_why(without_moderngl):
    script = "from ghosthouse.desktop.main_loop import open_window as o; print(o().no_3d_reason)"
    reason = subprocess.check_output(python_program(script), env=os.environ | without_moderngl)
    assert b"pip install moderngl" in reason


def test_an_export_works_in_2d_and_says_what_3d_needs(without_moderngl, tmp_path):
    replay = "replay", SAMPLES / "replay-1.json"
    assert run(*replay, "--out", tmp_path / "2d.png", **without_moderngl).returncode == 0
    done = run(*replay, "--view=3d", "--out", tmp_path / "3d.png", **without_moderngl)
    assert (done.returncode, "pip install moderngl" in done.stderr) == (2, True)
    assert not (tmp_path / "3d.png").exists()
