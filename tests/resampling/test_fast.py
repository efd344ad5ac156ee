"""The fast draws are uniform, and the fast lines are the textbook's."""

import itertools
import math
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

import slrlib as slr
from slrlib.resampling import fast


def feed_words(monkeypatch, *supplies):
    """Replace the random words with the given ones, call by call."""
    queue = list(supplies)

    def next_words(rng, count, size):
        words = np.array(queue.pop(0), dtype=f"u{size}").ravel()
        return np.resize(words, count)

    monkeypatch.setattr(fast, "random_words", next_words)
    return queue


def assert_uniform(outcomes, possible):
    _, counts = np.unique(outcomes, axis=0, return_counts=True)
    assert len(counts) == possible
    assert 1e-4 < stats.chisquare(counts).pvalue < 1 - 1e-4


class TestUniformByDesign:
    """Every possible input goes in, so the counts that come out are exact."""

    def test_each_integer_owns_the_same_number_of_16_bit_words(self, monkeypatch):
        for high in range(2, 2**11 + 1):
            feed_words(monkeypatch, np.arange(2**16), [0])
            share, left_over = divmod(2**16, high)
            values = fast.integers(None, 2**16, high)
            assert (np.bincount(values[: 2**16 - left_over], minlength=high) == share).all()
            assert not values[2**16 - left_over :].any()  # these took the second supply

    @pytest.mark.parametrize(("high", "bits"), [(2049, 32), (10**5, 32), (2**27 + 1, 64)])
    def test_wider_words_are_shared_equally_too(self, monkeypatch, high, bits):
        share = 2**bits // high
        owners = [0, 1, high // 2, high - 1]
        ends = [word for k in owners for word in (k * share, (k + 1) * share - 1)]
        feed_words(monkeypatch, [*ends, high * share, 2**bits - 1], [7 * share])
        assert fast.integers(None, 10, high).tolist() == [*np.repeat(owners, 2), 7, 7]

    def test_all_bytes_give_all_sign_patterns(self, monkeypatch):
        feed_words(monkeypatch, np.arange(256))
        patterns = sorted(map(tuple, fast.signs(None, 256, 8).tolist()))
        assert patterns == list(itertools.product([-1, 1], repeat=8))

    def test_distinct_keys_give_each_order_equally_and_ties_are_drawn_again(self, monkeypatch):
        keys = np.array(list(itertools.product(range(6), repeat=4)))
        tied = np.array([len(set(row)) < 4 for row in keys.tolist()])
        feed_words(monkeypatch, 4 * keys + keys[::-1] % 4, [12, 8, 4, 0])
        orders = fast.permutations(None, len(keys), 4)
        counts = Counter(map(tuple, orders[~tied].tolist()))
        assert counts == dict.fromkeys(itertools.permutations(range(4)), math.comb(6, 4))
        assert (orders[tied] == [3, 2, 1, 0]).all()

    def test_every_subset_is_reached_by_the_same_number_of_draws(self, monkeypatch):
        class OutOfDraws(Exception):
            pass

        def next_integers(rng, count, high):
            if count > len(supply):
                raise OutOfDraws
            return np.array([supply.pop() for _ in range(count)], dtype=np.uint16)

        monkeypatch.setattr(fast, "integers", next_integers)
        subsets, unfinished = Counter(), 0
        for draws in itertools.product(range(12), repeat=4):
            supply = list(draws)
            try:
                subsets[tuple(fast.without_replacement(None, 1, 2, 12)[0].tolist())] += 1
            except OutOfDraws:
                unfinished += 1
        assert unfinished == 12  # one value four times
        assert subsets == dict.fromkeys(itertools.combinations(range(12), 2), (12**4 - 12) // 66)


class TestUniformInPractice:
    @pytest.fixture
    def rng(self):
        return np.random.Generator(np.random.SFC64(1))

    @pytest.mark.parametrize("high", [2, 3, 30, 1986, 2048, 2049, 30_001])
    def test_integers(self, rng, high):
        counts = np.bincount(fast.integers(rng, 2 * 10**6, high))
        assert len(counts) == high
        assert stats.chisquare(counts).pvalue > 1e-4

    def test_whole_resamples(self, rng):
        assert_uniform(fast.with_replacement(rng, 30_000, 4), 4**4)

    def test_signs(self, rng):
        assert_uniform(fast.signs(rng, 30_000, 7), 2**7)

    def test_whole_permutations(self, rng):
        assert_uniform(fast.permutations(rng, 30_000, 5), 120)

    @pytest.mark.parametrize("n", [1024, 1025])  # either side of the change to 64-bit keys
    def test_long_permutations(self, rng, n):
        orders = fast.permutations(rng, 2000, n)
        assert (np.sort(orders) == np.arange(n)).all()
        for column in 0, n // 2, n - 1:
            assert stats.kstest((orders[:, column] + 0.5) / n, "uniform").pvalue > 1e-4

    def test_a_very_long_permutation(self, rng):
        (order,) = fast.permutations(rng, 1, 2**19 + 1)
        assert (np.sort(order) == np.arange(len(order))).all()
        assert abs(np.corrcoef(order, np.arange(len(order)))[0, 1]) < 0.01

    @pytest.mark.parametrize(("n", "total"), [(2, 12), (3, 18), (3, 7), (6, 7)])
    def test_whole_subsets(self, rng, n, total):
        assert_uniform(
            np.sort(fast.without_replacement(rng, 50_000, n, total)), math.comb(total, n)
        )

    @pytest.mark.parametrize(("n", "total"), [(30, 208), (301, 3000), (2900, 3000), (9000, 20_000)])
    def test_each_row_is_sampled_equally_and_never_twice(self, rng, n, total):
        count = 10**6 // n
        rows = fast.without_replacement(rng, count, n, total).astype(int)
        assert (np.diff(np.sort(rows)) > 0).all()
        share = n / total
        z = (np.bincount(rows.ravel()) - count * share) / math.sqrt(count * share * (1 - share))
        assert 1e-4 < stats.chi2.sf(z @ z, total - 1) < 1 - 1e-4


def exact_line(x, y):
    x, y = (np.array([Fraction(value) for value in column.tolist()]) for column in (x, y))
    u = x - x.mean()
    if not u.any():
        return math.nan, math.nan
    slope = u @ y / (u @ u)
    return float(y.mean() - slope * x.mean()), float(slope)


# No resample of these has a slope that is zero but for rounding, which would have no digits.
X, Y = np.array([0.1, 0.2, 0.7, 1.1, 1.97]), np.array([2.31, 4.17, 5.93, 3.02, 7.79])


@pytest.mark.parametrize(
    ("x", "y"),
    [
        (X, Y),
        (X + 1e9, Y - 1e12),
        (X * 1e200, Y * 1e200),
        (X * 1e-200, Y * 1e-200),
        (17 * 10**17 + np.array([0, 100, 200, 700, 1900]), Y),
        (X, 17 * 10**17 + np.array([0, 100, 300, 700, 1900])),
        (np.array([0.1, 0.1, 0.1, 0.3, 0.3]), Y),
        (X + np.array([0, 0, 0, 0, 1e12]), Y),
        (X + np.array([0, 0, 1e9, 1e9, 1e9]), Y),
        (X + np.array([0, 0, 100, 100, 100]), Y),  # only Sxx cancels
        (X, Y + np.array([0, 1e15, 1e15, 1e15, 0])),  # only Sxy cancels
        (X * np.array([1e-200, 1e-200, 1e-200, 1, 1]), Y),
        (X, Y * np.array([1e-20, 1e-20, 1e-20, 1e-20, 1e290])),
    ],
)
def test_every_resample_of_hard_data_has_the_exact_line(x, y):
    rows = np.array(list(itertools.combinations_with_replacement(range(5), 5)))
    expected = np.array([exact_line(x[row], y[row]) for row in rows]).T
    with np.errstate(all="ignore"):
        intercepts, slopes = fast.LineTable(slr.fit(x, y).pairs, 5).lines(rows)
    np.testing.assert_allclose(slopes, expected[1], rtol=1e-12)
    # An intercept is a difference, so its error is measured against the terms.
    terms = np.abs(y[rows]).max(axis=1) + np.abs(expected[1] * x[rows].max(axis=1))
    np.testing.assert_allclose(intercepts / terms, expected[0] / terms, rtol=0, atol=1e-12)


@pytest.mark.parametrize("n", [3, 1000, 2**15, 2**15 + 1])  # summed whole, in slices and by counts
def test_lines_agree_with_scipy_at_every_size(n):
    rng = np.random.default_rng(n)
    x, y = rng.normal(size=(2, n))
    rows = np.vstack([np.arange(n), rng.integers(n, size=(39 if n > 3 else 0, n))])
    expected = stats.linregress(x[rows], y[rows], axis=1)
    lines = fast.LineTable(slr.fit(x, y).pairs, n).lines(rows)
    np.testing.assert_allclose(lines, [expected.intercept, expected.slope], rtol=1e-9)
