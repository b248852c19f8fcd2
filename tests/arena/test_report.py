"""The report in a real browser, and awkward names wherever they go."""

import csv
import json
import os
import re
import shutil
from urllib.parse import unquote, urlparse

import pytest
from playwright.sync_api import sync_playwright

from ghosthouse.match.replay import open_replay

from contests import GREEDY, write
from helpers import run

NAMES = ["<script>alert(1)</script>", "=1+1", "../x", "Zoë", "two words", "[red]\x1b[2J", "W" * 90]


@pytest.fixture(scope="module")
def contest(tmp_path_factory):
    folder = tmp_path_factory.mktemp("contest")
    bots = ", ".join(f'{{ bot = "nearest-pill", name = {json.dumps(name)} }}' for name in NAMES[1:])
    text = (
        f'title = "<b>Class</b>"\ngames = 2\nmax_ticks = 160\nlives = 1\nghosts = ["aggressive"]\n'
        f'pacmen = [{bots}, {{ bot = "a.py", name = "{NAMES[0]}" }}]\n'
        "[limits]\nload_ms = 99000\nhang_ms = 99000\n"
    )
    write(
        folder,
        {"contest.toml": text, "a.py": GREEDY + "print('<img src=x>')\nraise OSError('<hr>')"},
    )
    done = run(
        "tournament", folder / "contest.toml", "--out", folder / "out", "--jobs", 1, COLUMNS="200"
    )
    assert done.returncode == 0, done.stderr
    return folder, done.stdout


@pytest.mark.thorough
def test_names_stay_text_everywhere(contest):
    folder, printed = contest
    assert [name for name in NAMES if name.replace("\x1b", "\\x1b") not in printed] == []
    assert "\x1b" not in printed
    page = (folder / "out" / "index.html").read_text(encoding="utf-8")
    assert ("after 160 ticks" in page, "fewer than ten seeds" in page) == (True, True)
    assert sorted(os.listdir(folder)) == ["a.py", "contest.toml", "out"]
    assert all(
        re.fullmatch(r"[\w.-]+", path.name, re.ASCII) for path in (folder / "out").rglob("*")
    )
    for name in ("standings.csv", "games.csv"):
        with (folder / "out" / name).open(encoding="utf-8-sig", newline="") as stream:
            rows = list(csv.DictReader(stream))
        assert {row["name"] for row in rows} == {*NAMES, "'=1+1", "aggressive"} - {"=1+1"}
    for row in rows:
        assert open_replay(folder / "out" / row["replay"])[0].result.score == int(row["score"])
    if not shutil.which("chromium"):
        pytest.skip("the rest needs Chromium")
    check_in_a_browser(folder / "out")


def check_in_a_browser(out):
    quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
        page, trouble = browser.new_context(offline=True).new_page(), []
        for event in ("dialog", "pageerror", "requestfailed", "console"):
            page.on(event, lambda problem: trouble.append(problem))  # noqa: PLW0108
        for width in (1200, 360):
            page.set_viewport_size({"width": width, "height": 700})
            page.goto((out / "index.html").as_uri())
            shown = page.inner_text("body")
            assert [
                name for name in ["<b>Class</b>", *NAMES, "OSError: <hr>"] if name not in shown
            ] == []
            assert page.locator(".maze circle").count() > 0
            assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
            for _ in range(2):
                assert page.locator("script, hr").count() == 0
                assert page.evaluate("document.documentElement.scrollWidth") <= width
                for link in page.evaluate("[...document.links].map(link => link.href)"):
                    assert os.path.isfile(unquote(urlparse(link).path))
                page.locator("li a, nav a").last.click()
        browser.close()
    assert trouble == []
