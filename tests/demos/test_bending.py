import numpy as np
import pytest
from scipy import stats

import slrlib as slr
from slrlib.demos.bending import BENDS, bending_demo


@pytest.fixture
def demo():
    return bending_demo()


def powers(demo):
    marks = demo.frame.panels[1].marks
    return marks[1].columns["y"] / 100, marks[3].columns["y"] / 100


def exact_power(top_df, bottom_df, n):
    critical = stats.f.isf(0.05, top_df, bottom_df)
    return stats.ncf.sf(critical, top_df, bottom_df, n * np.square(BENDS) + 1e-9)


@pytest.mark.parametrize("replicates", [2, 3, 12])
def test_power_against_a_bow_is_that_of_the_noncentral_f(demo, replicates):
    demo.replicates, n = replicates, 8 * replicates
    general, aimed = powers(demo)
    np.testing.assert_allclose(general, exact_power(6, n - 8, n), atol=0.015)
    np.testing.assert_allclose(aimed, exact_power(1, n - 3, n), atol=0.015)


def test_only_the_lack_of_fit_test_sees_an_s(demo):
    demo.degree = 3
    general, aimed = powers(demo)
    np.testing.assert_allclose(general, exact_power(6, 16, 24), atol=0.015)
    assert aimed.max() < 0.056
    assert aimed[-1] < 0.02


@pytest.mark.parametrize("degree", [2, 3])
def test_the_bend_is_the_true_means_distance_from_their_line(demo, degree):
    demo.degree, demo.bend = degree, 0.8
    truth = demo.frame.panels[0].marks[1].columns
    assert np.mean(slr.fit(truth["x"], truth["y"]).residuals ** 2) == pytest.approx(0.8**2)


def test_the_words_describe_the_sample_and_the_curves(demo):
    points = demo.frame.panels[0].marks[0].columns
    p = slr.fit(points["x"], points["y"]).lack_of_fit().p
    assert f"p = {p:.3f}" in demo.frame.panels[0].readout
    assert ("passes" in demo.frame.status) == (p >= 0.05)
    general, aimed = (shares[BENDS.index(demo.bend)] for shares in powers(demo))
    assert f"line in {general:.0%}, and the test of a squared term in {aimed:.0%}" in (
        demo.frame.status
    )
