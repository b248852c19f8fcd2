"""`ghosthouse bench`: measuring speed."""

from typing import Annotated

from ghosthouse.base.errors import GhosthouseError
from ghosthouse.cli import options
from ghosthouse.cli.terminal import print_json


def bench(
    seconds: Annotated[
        float, options.number("How long to measure each figure for.", metavar="S", kind=float)
    ] = 0.5,
    json: options.Json = False,
) -> None:
    """Measure speed on one core, and print the behaviour signature."""
    if not 0.01 <= seconds <= 60:
        raise GhosthouseError(f"--seconds must be from 0.01 to 60, not {seconds:g}.")

    from ghosthouse.match import bench as rules
    from ghosthouse.match.signature import signature
    from ghosthouse.render.bench import draw_seconds

    frames_per_second = round(rules.frames_per_second(seconds))
    ticks_per_second = round(rules.frames_per_second(seconds, "versus"))
    bot_ticks_per_second = round(rules.python_bot_ticks_per_second(seconds))
    step_us = round(rules.step_seconds(seconds) * 1e6, 3)
    copy_us = round(rules.copy_seconds(seconds) * 1e6, 3)
    draw_ms = round(draw_seconds(seconds) * 1e3, 3)
    figures = [
        ("frames_per_second", frames_per_second, "Arcade, random moves", "{:,} frames/s"),
        ("ticks_per_second", ticks_per_second, "Versus, random moves", "{:,} ticks/s"),
        ("bot_ticks_per_second", bot_ticks_per_second, "A trivial Python bot", "{:,} ticks/s"),
        ("step_us", step_us, "step() from Python", "{:.2f} us"),
        ("copy_us", copy_us, "copy()", "{:.2f} us"),
        ("draw_ms", draw_ms, "A 2D frame", "{:.3f} ms"),
        ("signature", signature(), "Behaviour signature", "{}"),
    ]
    if json:
        print_json({key: value for key, value, _, _ in figures})
    else:
        for _, value, label, form in figures:
            print(f"{label:22}{form.format(value)}")
