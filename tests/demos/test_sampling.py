import re

import numpy as np
import pytest

import slrlib as slr
from slrlib.demos.sampling import FAN, sampling_demo
from tests.support.demos import beyond


@pytest.mark.parametrize(("draws", "n"), [(1, 30), (2_345, 10), (300_001, 100)])
def test_it_shows_the_samples_of_repeated_samples(draws, n):
    data = slr.load("macdonell")
    demo = sampling_demo(data, rng=5)
    assert demo.n == 30
    demo.n, demo.draws = n, draws
    expected = slr.repeated_samples(data.x, data.y, n=n, reps=draws, rng=5)
    scatter, *histograms = (panel.flat_marks() for panel in demo.frame.panels)
    for values, (bars, missed, *_) in zip(
        (expected.intercepts, expected.slopes), histograms, strict=True
    ):
        edges = [*bars.columns["x"], bars.columns["x2"][-1]]
        assert bars.columns["y"].tolist() == np.histogram(values, edges)[0].tolist()
        assert bars.columns["y"].sum() + beyond(missed) == draws
    _, fan, dots, line, _ = scatter
    assert fan.columns["slope"] == pytest.approx(expected.slopes[-FAN:])
    assert fan.columns["intercept"] == pytest.approx(expected.intercepts[-FAN:])
    refit = slr.fit(dots.columns["x"], dots.columns["y"])
    assert refit.n == n
    assert refit.slope == pytest.approx(expected.slopes[-1]) == line.columns["slope"].item()


def test_reset_leaves_only_the_population():
    demo = sampling_demo(slr.load("cars"))
    demo.draws = 0
    assert demo.frame.status.startswith("No samples yet.")
    for mark in demo.frame.panels[0].flat_marks()[1:-1]:
        assert not any(map(len, mark.columns.values()))
    assert demo.controls["n"].values == [10, 30]


def read(panel):
    """The mean and the standard deviation on each line of a panel's read-out."""
    found = re.findall(r"mean (\S+), SD (\S+)", panel.readout.replace("−", "-"))
    return np.array(found, float)


def test_where_the_model_holds_the_theory_is_what_is_observed():
    x, errors = np.random.default_rng(1).normal(size=(2, 100_000))
    demo = sampling_demo(slr.Data(x + 3, 2 * x + 5 * errors), sizes=[10])
    demo.draws = 100_000
    for panel in demo.frame.panels[1:]:
        (_, observed), (_, theory) = read(panel)
        assert theory == pytest.approx(observed, rel=0.03)
    assert theory == pytest.approx(5 / np.sqrt(10 - 3), rel=0.02)  # E[1/χ²] = 1/(df − 2)


def test_the_hand_spans_show_the_bias_that_chapter_9_describes():
    students = slr.load("handspan")
    demo = sampling_demo({"Prisoners": slr.load("macdonell"), "Students": students})
    demo.population, demo.draws = "Students", 50_000
    slopes = slr.repeated_samples(students.x, students.y, n=30, reps=50_000, rng=1).slopes
    assert read(demo.frame.panels[2])[0] == pytest.approx([slopes.mean(), slopes.std()], abs=1e-3)
    assert "estimated as 0.10, with a Monte Carlo standard error of 0.0039" in demo.frame.status
    for demo.n, bias, theory_is_wider in (10, 0.3, False), (30, 0.1, False), (100, 0.02, True):
        (mean, sd), (truth, theory) = read(demo.frame.panels[2])
        assert mean - truth == pytest.approx(bias, abs=0.015)
        assert (theory > sd) == theory_is_wider
