"""Time and memory, measured in the same way for slrlib and its peers."""

import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Mapping

Call = Callable[[], object]
Clock = Callable[[], float]


def best_times(calls: Mapping[str, Call], clock: Clock) -> dict[str, float]:
    """Return each call's best time in seconds. They take turns, so noise falls on all alike.

    The first is slrlib's. The others drop out once they are far behind the best of them.
    """
    ours, *peers = calls
    best = {name: _time(call, 1, clock) for name, call in calls.items()}
    for _ in range(7 if max(best.values()) < 0.3 else 2):
        fastest = min(best[name] for name in peers)
        for name, call in calls.items():
            if name == ours or best[name] < max(1.5 * fastest, 0.05):
                loops = max(1, int(0.02 / best[name]))
                best[name] = min(best[name], _time(call, loops, clock))
    return best


def peak_bytes(call: Call) -> int:
    """Return the most memory that Python and NumPy held during a call."""
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def import_times(*modules: str) -> list[float]:
    """Return the best time, in seconds, to import each module in a new interpreter."""

    def once(module: str, cache: str) -> float:
        code = f"from time import perf_counter as t; s = t(); import {module}; print(t() - s)"
        # An installed package has its bytecode ready, so a checkout must have it too.
        settings = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        return float(subprocess.check_output([sys.executable, "-c", code], env=settings))

    with tempfile.TemporaryDirectory() as cache:
        rounds = [[once(module, cache) for module in modules] for _ in range(15)]
    return [min(times) for times in zip(*rounds, strict=True)]


def _wait_until_idle() -> None:
    """BLAS threads spin for a while after a call, and would take a core from the next one."""
    for _ in range(100):
        before = time.process_time()
        time.sleep(0.005)
        if time.process_time() - before < 0.001:
            return


def _time(call: Call, loops: int, clock: Clock) -> float:
    _wait_until_idle()
    start = clock()
    for _ in range(loops):
        call()
    return (clock() - start) / loops
