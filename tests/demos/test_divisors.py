"""The divisors demo against theory, and against what chapter 8 says of it."""

import re

import numpy as np
import pytest
from scipy import stats

from slrlib.demos.divisors import REPS, divisors_demo
from tests.support.demos import beyond


@pytest.fixture(scope="module")
def frame():
    demo = divisors_demo()

    def at(n, errors="normal", roots=False):
        demo.n, demo.errors, demo.roots = n, errors, roots
        return demo.frame

    return at


def means(frame):
    return np.array([panel.marks[-2].columns["x"][0] for panel in frame.panels])


@pytest.mark.parametrize("errors", ["normal", "uniform", "skewed"])
@pytest.mark.parametrize("n", [3, 5, 40])
def test_only_the_last_divisor_is_unbiased_whatever_the_shape(frame, n, errors):
    shown = frame(n, errors)
    assert means(shown) == pytest.approx([(n - 2) / n, (n - 2) / (n - 1), 1], rel=0.025)
    quoted = [float(mean) for mean in re.findall(r"\d\.\d\d", shown.status)]
    assert quoted == pytest.approx(means(shown), abs=0.005)


@pytest.mark.parametrize("n", [3, 5, 40])
def test_the_roots_have_the_mean_of_a_chi_distribution(frame, n):
    expected = stats.chi(n - 2).mean() / np.sqrt([n, n - 1, n - 2])
    assert means(frame(n, roots=True)) == pytest.approx(expected, rel=0.01)


def test_the_histogram_is_chi_squared_and_counts_what_it_leaves_out(frame):
    histogram, missed = frame(5).panels[2].marks[0]
    bars = histogram.columns
    law = stats.chi2(3, scale=1 / 3)
    shares = bars["y"] * (bars["x2"] - bars["x"])
    assert shares == pytest.approx(law.cdf(bars["x2"]) - law.cdf(bars["x"]), abs=0.004)
    assert shares.sum() + beyond(missed) / REPS == pytest.approx(1)


def test_skewed_errors_make_s_fall_further_short(frame):
    skewed, normal = (means(frame(5, errors, roots=True))[2] for errors in ("skewed", "normal"))
    assert skewed < normal - 0.03
