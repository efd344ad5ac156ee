"""The jobs that are timed, each with its peers and its target."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product

import numpy as np

import slrlib as slr
from benchmarks import peers
from benchmarks.measure import Call

# Points in a sample, and samples.
RUNS = (
    (30, 199),
    (30, 10**4),
    (30, 10**6),
    (1000, 10**4),
    (10**4 + 1, 1000),
    (10**5, 200),
    (10**6, 30),
)


@dataclass(frozen=True)
class Job:
    """One task, done by slrlib and by its peers."""

    ours: Call
    peers: dict[str, Call]
    rows: int  # in the input
    kept_bytes: int  # of the result


def points(n: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(0)
    x = rng.normal(10, 2, n)
    return x, 2 + 0.5 * x + rng.normal(size=n)


def fit(n: int, weighted: bool) -> Job:
    x, y = points(n)
    w = 1 / x**2 if weighted else None

    def ours() -> object:
        line = slr.fit(x, y, weights=w)
        return line.intercept, line.slope, line.intercept_se, line.slope_se

    fits = peers.WEIGHTED_FITS if weighted else peers.FITS
    data = (x, y, w) if weighted else (x, y)
    return Job(ours, {name: partial(peer, *data) for name, peer in fits.items()}, n, 0)


def further(name: str, n: int) -> Job:
    """From the data to the answer, so both sides fit the line first."""
    x, y = points(n)
    x = x.round(0 if n < 1000 else 1)  # replicates
    ours, theirs = peers.FURTHER[name]
    return Job(
        lambda: ours(slr.fit(x, y)),
        {"SciPy" if "correlation" in name else "statsmodels": partial(theirs, x, y)},
        n,
        0,
    )


def pairs_bootstrap(n: int, reps: int, method: str = "percentile") -> Job:
    x, y = points(n)
    peer = partial(peers.scipy_bootstrap, x, y, reps, method)
    return Job(
        lambda: slr.bootstrap(x, y, reps=reps, rng=1).interval("slope", method=method),
        peers.at_each_batch("SciPy", peer, n, reps),
        n,
        16 * reps,
    )


def repeated_samples(total: int, n: int, reps: int) -> Job:
    x, y = points(total)
    ours = partial(slr.repeated_samples, x, y, n=n, reps=reps, rng=1)
    return Job(ours, {"choice loop": partial(peers.choice_loop, x, y, n, reps)}, total, 16 * reps)


def permutation_test(n: int, reps: int) -> Job:
    x, y = points(n)
    ours = partial(slr.permutation_test, x, y, reps=reps, rng=1)
    peer = partial(peers.scipy_permutation_test, x, y, reps)
    return Job(ours, peers.at_each_batch("SciPy", peer, n, reps), n, 8 * reps)


def at_fixed_x(kind: str, n: int, reps: int) -> Job:
    x, y = points(n)
    ours: Call = partial(slr.bootstrap, x, y, reps=reps, scheme=kind, rng=1)
    if kind == "simulate":
        ours = partial(slr.simulate, x, intercept=2, slope=0.5, reps=reps, rng=1)
    return Job(
        ours,
        peers.at_each_batch("NumPy", partial(peers.numpy_at_fixed_x, kind, x, y, reps), n, reps),
        n,
        16 * reps,
    )


def all_jobs() -> Iterator[tuple[str, float, Callable[[], Job]]]:
    """Yield each job's name, its target ratio, and a function that sets it up."""
    for weighted, n in product((False, True), (30, 10**3, 10**4 + 1, 10**5, 10**6, 10**7)):
        yield f"{'weighted ' * weighted}fit, n = {n:,}", 2, partial(fit, n, weighted)

    for name, n in product(peers.FURTHER, (50, 10**5)):
        yield f"{name}, n = {n:,}", 2, partial(further, name, n)

    runs: list[tuple[str, float, Callable[[int, int], Job]]] = [
        ("pairs bootstrap", 3, pairs_bootstrap),
        ("permutation test", 3, permutation_test),
        ("residual bootstrap", 1.8, partial(at_fixed_x, "residual")),
        ("wild bootstrap", 1.8, partial(at_fixed_x, "wild")),
        ("simulate", 1.8, partial(at_fixed_x, "simulate")),
    ]
    for label, long_target, job in runs:
        for n, reps in RUNS:
            target = long_target if n * reps >= 10**7 else 1
            yield f"{label}, {_size(n, reps)}", target, partial(job, n, reps)

    for n, reps in (30, 10**4), (10**4, 10**3):
        yield f"BCa, {_size(n, reps)}", 2, partial(pairs_bootstrap, n, reps, "bca")

    for total, n, reps in [
        (3000, 30, 50_000),
        (208, 200, 10**4),
        (3000, 2900, 10**3),
        (10**6, 30, 10**4),
        (10**6, 10**5, 30),
    ]:
        name = f"{reps:,} samples of {n:,} from {total:,}"
        yield name, 1, partial(repeated_samples, total, n, reps)


def _size(n: int, reps: int) -> str:
    return f"n = {n:,}, reps = {reps:,}"
