"""The model that `simulate` draws from: a line, and the ways in which data depart from it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from slrlib.inputs import check_choice, check_number, check_same_index, check_values
from slrlib.regression import Fit, fit
from slrlib.resampling import fast
from slrlib.sums import sums

# Each has mean 0 and variance 1.
ERROR_SHAPES: dict[str, Callable[[np.random.Generator, tuple[int, int]], np.ndarray]] = {
    "normal": lambda rng, shape: rng.standard_normal(shape),
    "uniform": lambda rng, shape: rng.uniform(-(3**0.5), 3**0.5, shape),
    "skewed": lambda rng, shape: rng.standard_exponential(shape) - 1,
    "heavy": lambda rng, shape: rng.standard_t(3, shape) / 3**0.5,
    "two-point": lambda rng, shape: fast.signs(rng, *shape).astype(float),
}


class Model(NamedTuple):
    """Y = intercept + slope·X + error_mean + sigma·Z, with X seen through noise of SD `x_noise`."""

    design: Fit  # only x and the weights are used
    intercept: float
    slope: float
    sigma: np.ndarray
    errors: str
    error_mean: np.ndarray
    x_noise: float
    correlation: float

    def draw(self, rng: np.random.Generator, count: int) -> np.ndarray:
        """Draw Z for `count` samples, as `[:, 0]`, and any noise in x, as `[:, 1]`."""
        z = ERROR_SHAPES[self.errors](rng, (count, self.design.n))
        if self.correlation:
            _correlate(z, self.correlation)
        if self.x_noise:
            return np.stack([z, rng.normal(0, self.x_noise, z.shape)], axis=1)
        return z[:, None]

    def errors_of(self, draws: np.ndarray) -> np.ndarray:
        """Return how far each y lies from the true line at its true x."""
        return self.error_mean + self.sigma * draws[..., 0, :]

    def fit_departures(self, draws: np.ndarray) -> Fit:
        """Fit, for every sample at once, how far y lies from the true line at the x that is seen.

        Fitting these, rather than y itself, keeps small errors beside a large y.
        """
        x, errors = self.design.pairs.x[:, None], self.errors_of(draws).T
        if self.x_noise:
            noise = draws[:, 1].T
            x, errors = x + noise, errors - self.slope * noise
        pairs = self.design.pairs._replace(x=x, y=errors)
        return Fit(sums(pairs), pairs)


def make_model(
    x: ArrayLike,
    intercept: float,
    slope: float,
    sigma: ArrayLike,
    errors: str,
    curvature: float,
    omitted: ArrayLike,
    x_noise: float,
    correlation: float,
) -> Model:
    """Return the model that the arguments of `simulate` describe."""
    design = fit(x, np.arange(sum(np.shape(x)[:1])) % 2.0)  # a y with scatter is quickest
    check_same_index(x=x, sigma=sigma, omitted=omitted)
    sigmas = _one_per_point(sigma, "sigma", design.n)
    if sigmas.min() < 0:
        raise ValueError(f"sigma must not be negative; got {sigmas.min():g}")
    if check_number(x_noise, "x_noise") < 0:
        raise ValueError(f"x_noise must not be negative; got {x_noise!r}")
    if not -1 < check_number(correlation, "correlation") < 1:
        raise ValueError(f"correlation must be between -1 and 1; got {correlation!r}")
    error_mean = _one_per_point(omitted, "omitted", design.n)
    if check_number(curvature, "curvature"):
        deviations = design.S.dx(design.pairs.x).astype(float)
        error_mean = error_mean + float(curvature) * deviations * deviations
    line = check_number(intercept, "intercept"), check_number(slope, "slope")
    check_choice(errors, "errors", ERROR_SHAPES)
    return Model(design, *line, sigmas, errors, error_mean, float(x_noise), float(correlation))


def _one_per_point(values: ArrayLike, name: str, n: int) -> np.ndarray:
    """Return n finite numbers, given either n or one for all."""
    numbers = check_values(values, name)
    if numbers.shape not in ((), (n,)):
        raise ValueError(
            f"{name} must be one number, or one for each of the {n:,} values of x; "
            f"got shape {numbers.shape}"
        )
    return np.broadcast_to(numbers, n)


def _correlate(z: np.ndarray, rho: float) -> None:
    """Make each row a chain with variance 1, in which Z_i = ρ·Z_(i−1) + a fresh term."""
    z[:, 1:] *= (1 - rho**2) ** 0.5
    lag = 1
    while lag < z.shape[1]:  # each pass doubles the number of earlier terms in every Z_i
        z[:, lag:] += rho**lag * z[:, :-lag]
        lag *= 2
