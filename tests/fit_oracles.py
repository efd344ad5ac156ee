"""Independent answers for the fit's tests: R's stored results, and exact fractions."""

import json
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np

R = json.loads((Path(__file__).parent / "data" / "r_reference.json").read_text())["sets"]
FURTHER = json.loads((Path(__file__).parent / "data" / "further_reference.json").read_text())
X, Y = np.array([1.0, 2, 3, 4, 5]), np.array([2.0, 4, 5, 4, 5])


def assert_digits(actual, expected, digits, name=""):
    expected = np.array(expected, dtype=float)  # R's null becomes nan
    np.testing.assert_allclose(actual, expected, rtol=10.0**-digits, atol=0, err_msg=name)


def root(fraction):
    return float((Decimal(fraction.numerator) / fraction.denominator).sqrt())


class ExactFit:
    """The textbook's formulas with no rounding at all."""

    def __init__(self, x, y):
        self.x, self.y = (np.array([Fraction(v) for v in np.asarray(c).tolist()]) for c in (x, y))
        self.n = len(self.x)
        self.x_mean, self.y_mean = self.x.sum() / self.n, self.y.sum() / self.n
        self.u = self.x - self.x_mean
        self.sxx, self.syy = (self.u**2).sum(), ((self.y - self.y_mean) ** 2).sum()
        self.slope = (self.u * self.y).sum() / self.sxx
        self.intercept = self.y_mean - self.slope * self.x_mean
        self.e = self.y - self.intercept - self.slope * self.x
        self.sse = (self.e**2).sum()
        self.s2 = self.sse / (self.n - 2)

    def leverage(self, x):
        return Fraction(1, self.n) + (x - self.x_mean) ** 2 / self.sxx

    def summary(self):
        return {
            "slope": self.slope,
            "intercept": self.intercept,
            "sigma": root(self.s2),
            "slope_se": root(self.s2 / self.sxx),
            "intercept_se": root(self.s2 * self.leverage(0)),
            "r_squared": 1 - self.sse / self.syy,
        }


def hard_cases():
    """Name → (x, y), for kinds of data on which the plain formulas lose digits."""
    rng = np.random.default_rng(1)
    x = rng.normal(size=40)
    noise = rng.normal(size=40)
    y = 3 + 0.7 * x + noise
    steps = 100 * np.arange(40)
    counts = steps + rng.integers(900, size=40)
    first = np.arange(40) == 0
    return {
        "plain": (x, y),
        "x times 1e15": (x * 1e15, y),
        "x plus 1e9": (x + 1e9, y),
        "both plus 1e14": (x + 1e14, y - 1e14),
        "int64 x": (1_700_000_000_000_000_001 + steps, y),
        "negative int64 x": (-(2**63) + steps, y),
        "uint64 x": (np.uint64(2**64 - 5000) + steps.astype(np.uint64), y),
        "int64 y": (x + steps / 500, 1_700_000_000_000_000_001 + counts),
        "both 1e200": (x * 1e200, y * 1e200),
        "both 1e-200": (x * 1e-200, y * 1e-200),
        "x 1e-160, y 1e120": (x * 1e-160, y * 1e120),
        "1e300 with an offset": ((x + 1e6) * 1e295, y * 1e300),
        "noise 1e-3": (x, 1 + 2 * x + 1e-3 * noise),
        "noise 1e-9": (x, 2 * x + 1e-9 * noise),
        "noise of rounding alone": (x, 0.1 * x + 0.3),
        "far x": (x + 1e9 * first, y),
        "far y": (x, y + 1e9 * first),
    }
