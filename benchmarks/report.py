"""Print the speed, memory and accuracy of slrlib beside its peers."""

import os
import platform
from importlib.metadata import version

from benchmarks.digits import digits_by_column, hard_cases
from benchmarks.jobs import Job, all_jobs
from benchmarks.measure import Clock, best_times, import_times, peak_bytes
from benchmarks.tables import print_table

MEGABYTE = 10**6


def main(*, only: str, clock: Clock) -> None:
    """Print each table that has a job whose name contains `only`."""
    packages = ", ".join(f"{name} {version(name)}" for name in ("numpy", "scipy", "statsmodels"))
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}; Python {platform.python_version()}, {packages}; `{clock.__name__}`.")

    if jobs := [job for job in all_jobs() if only in job[0]]:
        print_table(
            ["Job", "slrlib", "Fastest peer", "Its time", "Ratio", "Target", "MB", "Peer's MB"],
            ([name, *_compare(set_up(), target, clock)] for name, target, set_up in jobs),
        )

    if only in "import":
        ours, numpy = import_times("slrlib.regression", "numpy")
        verdict = _verdict("at most 1.5×", ours <= 1.5 * numpy)
        print_table(
            ["Importing `slr.fit`", "`import numpy`", "Share", "Target"],
            [[_duration(ours), _duration(numpy), f"{ours / numpy:.2f}×", verdict]],
        )

    if only in "digits":
        cases = {name: digits_by_column(x, y) for name, (x, y) in hard_cases().items()}
        print_table(
            ["Correct digits", *cases["as drawn"]],
            ([name, *(str(int(d)) for d in digits.values())] for name, digits in cases.items()),
        )


def _compare(job: Job, target: float, clock: Clock) -> list[str]:
    """Measure one job, and return its cells."""
    times = best_times({"slrlib": job.ours, **job.peers}, clock)
    peer = min(job.peers, key=times.__getitem__)
    ratio = times[peer] / times["slrlib"]
    verdict = _verdict(f"{target:g}×", ratio >= target)
    working = peak_bytes(job.ours) - job.kept_bytes
    allowed = max(32 * MEGABYTE, 6 * 16 * job.rows)
    return [
        _duration(times["slrlib"]),
        peer,
        _duration(times[peer]),
        f"{ratio:.2f}×" if ratio < 10 else f"{ratio:.1f}×",
        verdict,
        f"{working / MEGABYTE:.1f}{'' if working <= allowed else ' **over**'}",
        f"{(peak_bytes(job.peers[peer]) - job.kept_bytes) / MEGABYTE:.1f}",
    ]


def _verdict(target: str, met: bool) -> str:
    return f"{target}: {'met' if met else '**missed**'}"


def _duration(seconds: float) -> str:
    if seconds < 0.9995e-3:
        return f"{seconds * 1e6:.3g} µs"
    return f"{seconds * 1e3:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"
