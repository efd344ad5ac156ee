import numpy as np
import pytest
import statsmodels.api as sm

import slrlib as slr
from slrlib.demos.failures import REPS, design, experiments, failures, failures_demo


@pytest.fixture(scope="module")
def show():
    demo = failures_demo()

    def frame(failure, n=50, sample=0):
        demo.failure, demo.n, demo.sample = failure, n, sample
        return demo.frame

    return frame


def coverages(frame):
    """The classical and the HC3 coverage, in percent."""
    return frame.panels[3].marks[0].columns["y2"]


def bias(frame):
    return frame.panels[2].marks[-2].columns["x"][0] - 0.5


@pytest.mark.parametrize("n", [50, 400])
def test_biases_agree_with_theory(show, n):
    x = design(n)
    deviations = x - x.mean()
    theory = dict.fromkeys(experiments(x), 0.0) | {
        "Curvature": 0.08 * np.sum(deviations**3) / np.sum(deviations**2),
        "Omitted variable": 0.5 / 4,
        "Error in X": -0.5 * 1.5**2 / (x.var() + 1.5**2),
    }
    for failure, expected in theory.items():
        assert bias(show(failure, n)) == pytest.approx(expected, abs=0.008), failure


def test_coverages_agree_with_statsmodels(show):
    x = design(20)
    options = failures(x)["Unequal variances"]
    sim = slr.simulate(x, intercept=2, slope=0.5, reps=REPS, rng=1, **options)
    columns = sm.add_constant(x)
    hits = np.zeros(2)
    for y in sim.sample(range(REPS))[1]:
        model = sm.OLS(y, columns)
        for place, cov in enumerate(["nonrobust", "HC3"]):
            low, high = model.fit(cov_type=cov, use_t=True).conf_int()[1]
            hits[place] += low <= 0.5 <= high
    frame = show("Unequal variances", 20)
    assert coverages(frame) == pytest.approx(100 * hits / REPS)
    assert all(f"{share:.1%}" in frame.status for share in hits / REPS)


def test_the_residuals_are_those_of_the_sample_on_show(show):
    scatter, residuals, *_ = show("Error in X", sample=2).panels
    x, y = (scatter.marks[0].columns[name] for name in "xy")
    assert residuals.marks[1].columns["y"] == pytest.approx(y - np.polyval(np.polyfit(x, y, 1), x))


def test_hc3_repairs_unequal_variances_but_not_correlation(show):
    assert coverages(show("Nothing", 400)) == pytest.approx([95, 95], abs=2)
    assert coverages(show("Unequal variances", 400))[1] == pytest.approx(95, abs=2)
    for n in (20, 50, 100, 200, 400):
        assert coverages(show("Unequal variances", n))[0] < 80
        assert max(coverages(show("Correlated errors", n))) < 80


def test_skew_slows_the_repair_of_unequal_variances(show):
    hc3 = [coverages(show("Unequal and skewed", n))[1] for n in (20, 50, 400)]
    assert hc3[0] < hc3[1] < 90 < hc3[2] < 95


def test_more_data_make_a_biased_interval_worse(show):
    shares = [coverages(show("Omitted variable", n)) for n in (20, 50, 100, 200)]
    assert np.all(np.diff(shares, axis=0) < 0)
