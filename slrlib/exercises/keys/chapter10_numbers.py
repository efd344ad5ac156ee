"""The numerical answers of Chapter 10."""

from statistics import NormalDist

from slrlib.exercises import Number

NEVER, ONCE = (29 / 30) ** 30, (29 / 30) ** 29


def _bca_shares(below: float, acceleration: float) -> tuple[float, ...]:
    """Return the two quantiles that a 95% BCa interval reads."""
    normal = NormalDist()
    z0 = normal.inv_cdf(below)
    return tuple(normal.cdf(z0 + w / (1 - acceleration * w)) for w in (z0 - 1.96, z0 + 1.96))


KEYS = {
    "10.1": Number(
        (ONCE, 1 - NEVER - ONCE),
        labels=("probability of exactly once", "probability of more than once"),
        mistakes={
            (0.368, 0.264): "Those are the limits as $n$ grows. Use $n = 30$.",
            (ONCE, 1 - ONCE): "The point may also not be drawn at all.",
            (ONCE / 30, 1 - NEVER - ONCE / 30): "The one draw can be any of the 30.",
        },
    ),
    "10.2": Number(
        _bca_shares(0.43, 0.05),
        labels=("lower value of p", "upper value of p"),
        within=0.001,
        mistakes={
            (0.025, 0.975): "Those belong to the percentile interval. Adjust them.",
            _bca_shares(0.57, 0.05): "Fewer than half are below, so $z_0$ is negative.",
            _bca_shares(0.43, 0): "You have corrected for bias. Use the acceleration too.",
        },
    ),
    # The intervals and standard errors below are those of four million resamples.
    "10.3": Number(
        (24.81, 22.65, 27.98),
        labels=("speed", "lower end", "upper end"),
        within=0.25,
        mistakes={(24.81, 3.15, 4.76): "That is the slope's interval. Find each resample's speed."},
    ),
    "10.5": Number(
        (1.317, 0.436),
        labels=("standard error by pairs", "standard error by residuals"),
        within=0.05,
        mistakes={
            (0.436, 1.317): "Give the standard error by pairs first.",
            (0.41, 0.407): "Those are for the clean data. Add the mistyped record.",
        },
    ),
}
