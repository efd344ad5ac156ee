import itertools

import numpy as np
import pytest

import slrlib as slr

X, Y = np.array([0.1, 0.2, 0.3, 0.4]), np.array([0.1, 0.3, 0.2, 0.7])


def exact_p(x, y):
    """Count in whole numbers, so that every tie is kept."""
    u = len(x) * x - x.sum()
    return np.mean(np.abs(np.array(list(itertools.permutations(y))) @ u) >= abs(u @ y))


@pytest.mark.parametrize(
    ("x", "y"),
    [
        (X, Y),
        (X + 1000, Y - 1e6),
        (X + 1e9, Y),
        (X * 1e200, Y * 1e200),
        (X * 1e-200, Y * 1e-200),
        (np.arange(4) + 2.0**52, Y),
        (np.arange(4) * 100 + 17 * 10**17, Y),
    ],
)
def test_ties_that_rounding_would_break_are_kept(x, y):
    test = slr.permutation_test(x, y)
    assert (test.p, test.exact) == (6 / 24, True)


@pytest.mark.parametrize("seed", range(40))
def test_random_decimals_give_the_p_of_whole_number_arithmetic(seed):
    rng = np.random.default_rng(seed)
    x, y = rng.integers(9, size=(2, 6))
    offset = 10.0 ** rng.integers(9)
    assert slr.permutation_test(offset + x / 10, y / 100 - offset).p == exact_p(x, y)


def test_ties_are_judged_at_the_inputs_own_precision():
    assert slr.permutation_test(*np.float32([[0.3, 0.2, 0, 0.6], [0.2, 0.5, 0.7, 0]])).p == 1 / 12
    rng = np.random.default_rng(1)
    for x, y in rng.integers(9, size=(40, 2, 6)):
        offset = 10.0 ** rng.integers(4)
        assert slr.permutation_test(*np.float32([offset + x / 10, y / 100])).p == exact_p(x, y)


def test_enumeration_lists_every_order_once():
    test = slr.permutation_test(range(7), np.arange(7) ** 2)
    assert test.rows(range(5040)).tolist() == list(map(list, itertools.permutations(range(7))))
    assert "all 5,040 orders" in repr(test)


def test_random_orders_estimate_the_exact_p():
    x, y = np.arange(8), np.array([1, 0, 0, 1, 2, 0, 2, 2])
    test = slr.permutation_test(x / 10, y / 10, reps=40_000, rng=1)
    assert not test.exact
    assert test.p == pytest.approx(exact_p(x, y), abs=0.008)


def test_p_is_never_zero():
    assert slr.permutation_test(range(1, 21), range(1, 21), reps=999, rng=1).p == 0.001


def test_each_slope_is_the_fit_of_its_order():
    cars = slr.load("cars")
    test = slr.permutation_test(cars.x, cars.y, rng=1)
    for r in 0, 2500, -1:
        assert test.slopes[r] == pytest.approx(np.polyfit(cars.x, cars.y[test.rows(r)], 1)[0])


def test_the_size_is_right_with_skewed_errors():
    rng = np.random.default_rng(1)
    x = rng.exponential(size=12)
    ps = [slr.permutation_test(x, y, reps=19, rng=rng).p for y in rng.exponential(size=(1500, 12))]
    assert np.mean(np.array(ps) <= 0.1) == pytest.approx(0.1, abs=0.025)


@pytest.mark.parametrize(("x", "y", "slope"), [([1, 2, 4], [0.1] * 3, 0), ([1, 2], [3, 5], 2)])
def test_p_is_undefined_where_the_fit_has_none(x, y, slope):
    test = slr.permutation_test(x, y)
    assert test.slope == slope
    assert np.isnan(test.p)
    assert "p is undefined" in repr(test)
