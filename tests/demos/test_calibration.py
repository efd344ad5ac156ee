"""The calibration demo against theory, and against what chapter 17 says of it."""

import re

import numpy as np
import pytest
from scipy import stats

import slrlib as slr
from slrlib.demos.calibration import calibration_demo


def frame(**controls):
    demo = calibration_demo()
    for name, value in controls.items():
        setattr(demo, name, value)
    return demo.frame


@pytest.mark.parametrize(("slope", "x0"), [(0, 5.5), (0.2, 9), (0.3, 15), (1, 15)])
def test_the_set_is_bounded_as_often_as_the_t_test_rejects_and_always_covers(slope, x0):
    bounded, covered = map(int, re.findall(r"(\d+)%", frame(slope=slope, x0=x0).status))
    power = stats.ncf.sf(stats.f.ppf(0.95, 1, 8), 1, 8, 82.5 * slope**2) if slope else 0.05
    assert bounded == pytest.approx(100 * power, abs=1.2)
    assert covered == 95


def test_the_set_drawn_is_that_of_the_points_drawn():
    _, _, points, _, reading, drawn = frame(slope=1, x0=9).panels[0].marks
    result = slr.fit(points.columns["x"], points.columns["y"]).calibrate(reading.columns["y"][0])
    ends = [*drawn.columns["x"], *drawn.columns["x2"]]
    assert ends == pytest.approx([result.low, result.high], abs=0.05)


def test_a_weak_slope_gives_intervals_whole_lines_and_lines_with_a_gap():
    bounded, unbounded, _ = frame(slope=0.2, x0=15).panels[1].marks
    _, pieces = np.unique(unbounded.columns["y"], return_counts=True)
    assert bounded.columns["y"].size and 2 in pieces
    assert 30 in unbounded.columns["x2"] - unbounded.columns["x"]
