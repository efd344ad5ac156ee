import numpy as np
import pytest
import statsmodels.api as sm

from slrlib.demos.prediction import GRID, SAMPLES, prediction_demo


@pytest.fixture
def demo():
    return prediction_demo()


def points(demo):
    columns = demo.frame.panels[0].marks[2].columns
    return columns["x"], columns["y"]


def half_widths(demo):
    return np.array([mark.columns["y"][0] for mark in demo.frame.panels[1].marks[-2:]])


@pytest.mark.parametrize(("n", "x0"), [(10, 20), (200, 5)])
def test_bands_and_half_widths_agree_with_statsmodels(demo, n, x0):
    demo.n, demo.x0, demo.sample = n, x0, 2
    x, y = points(demo)
    predicted = sm.OLS(y, sm.add_constant(x)).fit().get_prediction(sm.add_constant(GRID))
    new, mean, *_ = demo.frame.panels[0].marks
    for band, is_new, half_width in zip([mean, new], [False, True], half_widths(demo), strict=True):
        expected = predicted.conf_int(obs=is_new)
        np.testing.assert_allclose([band.columns["y"], band.columns["y2"]], expected.T)
        assert half_width == pytest.approx(np.ptp(expected[x0 == GRID]) / 2)
        assert f"± {half_width:.2f}" in demo.frame.status


def test_a_larger_sample_extends_the_smaller(demo):
    few = np.array(points(demo))
    demo.n = 100
    np.testing.assert_array_equal(np.array(points(demo))[:, :10], few)


@pytest.mark.parametrize("sample", range(SAMPLES))
def test_only_the_band_for_the_mean_closes(demo, sample):
    demo.n, demo.sample = 1000, sample
    assert half_widths(demo) == pytest.approx([1.96 / np.sqrt(1000), 1.96], rel=0.08)


def test_the_intervals_become_alike_far_from_a_small_sample(demo):
    demo.x0 = 20
    mean, new = half_widths(demo)
    assert 0.8 * new < mean < new
