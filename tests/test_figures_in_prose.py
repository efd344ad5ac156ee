"""Figures that the chapters quote without showing the computation."""

import numpy as np
import pytest
import statsmodels.api as sm

import slrlib as slr


def polynomial(name, degree, **options):
    data = slr.load(name)
    return sm.OLS(data.y, np.vander(data.x - data.x.mean(), degree + 1)).fit(**options)


def test_the_cubic_term_of_the_hand_spans_by_hc3():
    assert round(polynomial("handspan", 3, cov_type="HC3").tvalues[0], 1) == -3.5


def test_formaldehydes_line_against_a_parabola():
    assert round(polynomial("formaldehyde", 2).pvalues[0], 3) == 0.035


def test_two_states_give_half_of_the_smaller_ones_sum_of_squares():
    states = slr.load("states")
    squares, people = states.fit().residuals ** 2, states.others["population_thousands"]
    two = squares[np.isin(states.others["state"], ["Hawaii", "Nevada"])].sum()
    assert two / squares[people < np.median(people)].sum() == pytest.approx(0.5, abs=0.05)
