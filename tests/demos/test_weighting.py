"""The weighting demo against the matrix formulas, and against what chapter 15 says of it."""

import re

import numpy as np
import pytest
from scipy import stats

from slrlib.demos.weighting import weighting_demo


def frame(**controls):
    demo = weighting_demo()
    for name, value in controls.items():
        setattr(demo, name, value)
    return demo.frame


def quoted(**controls):
    """The true SD, the efficiency, the reported SD and the coverage."""
    sd, efficiency, se, _, coverage, *_ = re.findall(r"\d+(?:\.\d+)?", frame(**controls).status)
    return float(sd), int(efficiency), float(se), int(coverage)


@pytest.mark.parametrize(("power", "ratio"), [(0, 10), (2, 10), (4, 10), (3, 2)])
def test_the_numbers_match_the_matrix_formulas_and_another_simulation(power, ratio):
    sds = np.linspace(3 / ratio, 3, 20)
    X, W = np.vander(np.linspace(0, 10, 20), 2), np.diag(sds**-power)
    inverse = np.linalg.inv(X.T @ W @ X)
    A = inverse @ X.T @ W
    errors = np.random.default_rng(7).normal(0, sds, (20_000, 20))
    residuals = errors - errors @ (X @ A).T
    se = np.sqrt(np.sum(residuals @ W * residuals, axis=1) / 18 * inverse[0, 0])
    variance, least = A[0] ** 2 @ sds**2, np.linalg.inv(X.T / sds**2 @ X)[0, 0]

    sd, efficiency, reported, coverage = quoted(power=power, ratio=ratio)
    assert sd == pytest.approx(variance**0.5, abs=0.0005)
    assert efficiency == round(100 * least / variance)
    assert reported == pytest.approx(np.mean(se**2) ** 0.5, rel=0.015)
    covered = abs(errors @ A[0]) <= stats.t.ppf(0.975, 18) * se
    assert coverage == pytest.approx(100 * covered.mean(), abs=1.5)


def test_the_line_drawn_is_the_weighted_line_of_the_points_drawn():
    *_, line, points = frame(power=3, seed=2).panels[0].marks
    x, y = points.columns["x"], points.columns["y"]
    expected = np.polyfit(x, y, 1, w=np.linspace(0.3, 3, 20) ** -1.5)
    assert [*line.columns["slope"], *line.columns["intercept"]] == pytest.approx(expected)


def test_the_figures_that_the_chapter_quotes():
    assert quoted(power=0)[:2] == (0.146, 43)
    assert quoted(power=1)[1] == 77
    assert quoted(power=2) == (0.095, 100, 0.095, 95)
    assert quoted(power=4) == (0.183, 27, 0.115, 79)
    assert quoted(power=0, ratio=2)[1] == 88
    assert {quoted(power=power, ratio=2)[3] for power in range(5)} == {95}
