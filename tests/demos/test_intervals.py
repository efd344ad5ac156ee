import numpy as np
import pytest
from scipy import stats

import slrlib as slr
from slrlib.demos.intervals import BATCHES, SHOWN, SIZES, TRUE_SLOPE, intervals_demo


@pytest.fixture
def demo():
    return intervals_demo()


def ends(panel, mark=0):
    columns = panel.marks[mark].columns
    return np.column_stack([columns["x"], columns["x2"]])


def test_intervals_agree_with_scipy_on_the_same_samples(demo):
    demo.n, demo.batch = 7, 1
    sim = slr.simulate(np.linspace(0, 10, 7), slope=TRUE_SLOPE, reps=SHOWN * BATCHES, rng=7)
    lines = list(map(stats.linregress, *sim.sample(range(SHOWN, 2 * SHOWN))))
    for panel, multiplier in zip(demo.frame.panels, [1.959964, 2.570582], strict=True):
        expected = [line.slope + multiplier * line.stderr * np.array([-1, 1]) for line in lines]
        np.testing.assert_allclose(ends(panel), expected, atol=1e-6)


def test_the_marked_and_counted_intervals_are_those_that_miss(demo):
    for panel in demo.frame.panels:
        low, high = ends(panel).T
        missed = (low > TRUE_SLOPE) | (high < TRUE_SLOPE)
        np.testing.assert_array_equal(ends(panel, 1), ends(panel)[missed])
        diamonds = panel.marks[2].columns
        assert diamonds["y"].tolist() == (np.flatnonzero(missed) + 1).tolist()
        np.testing.assert_array_equal(diamonds["x"] > TRUE_SLOPE, low[missed] > TRUE_SLOPE)
        assert f"{panel.title}, {missed.sum()} of 100 miss" in demo.frame.status


@pytest.mark.parametrize("n", SIZES)
def test_misses_occur_at_the_long_run_rate(demo, n):
    demo.n, misses = n, np.zeros(2)
    for demo.batch in range(BATCHES):
        misses += [len(ends(panel, 1)) for panel in demo.frame.panels]
    low, high = stats.binom.interval(0.999, SHOWN * BATCHES, [2 * stats.t.sf(1.96, n - 2), 0.05])
    assert np.all((low <= misses) & (misses <= high))


def test_three_points_give_the_cauchy_rate(demo):
    demo.n = 3
    assert f"long run: {1 - 2 / np.pi * np.arctan(1.96):.1%}" in demo.frame.status
    assert demo.frame.status.endswith("(long run: 5.0%).")
