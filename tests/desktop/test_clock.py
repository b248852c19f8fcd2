"""The desktop's clock."""

import numpy as np
import pytest

from ghosthouse.desktop import main_loop


@pytest.mark.parametrize("frame_seconds", [0.001, 1 / 60, 0.045, 0.2])
def test_the_clock_gives_60_ticks_a_second_however_long_a_frame_takes(frame_seconds, monkeypatch):
    class Time:
        now = 0.0

        def perf_counter(self):
            return self.now

        def sleep(self, seconds):
            self.now += seconds

    time = Time()
    monkeypatch.setattr(main_loop, "time", time)
    ticker, ticks = main_loop.Clock(), 0
    while time.now < 10:
        time.sleep(frame_seconds)
        ticks += ticker.wait()
    assert ticks == pytest.approx(60 * time.now, abs=1)
    time.sleep(5)
    assert ticker.wait() == 1


def test_the_clock_keeps_to_60_ticks_at_any_rate_of_pictures(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(main_loop.time, "perf_counter", lambda: now[0])
    monkeypatch.setattr(main_loop.time, "sleep", lambda seconds: now.append(now.pop() + seconds))
    for rate, drawing_seconds in ((60, 0.001), (144, 0.001), (60, 0.045)):
        timer, start, ticks, moments = main_loop.Clock(), now[0], 0, []
        while ticks < 600:
            ticks += timer.wait(rate)
            moments.append(ticks - timer.early_ticks)
            now[0] += drawing_seconds
        assert now[0] - start == pytest.approx(10, abs=0.1)
        if rate == 144:
            assert np.diff(moments) == pytest.approx(60 / 144)
