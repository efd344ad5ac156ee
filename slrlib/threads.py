"""Work shared among the cores. NumPy lets other threads run while it computes."""

import os
import sys
from collections import deque
from collections.abc import Callable
from typing import Any


def side_by_side(*tasks: Callable[[], Any]) -> list[Any]:
    """Return what each task returns. The last runs in this thread, where Ctrl-C can reach it."""
    if len(tasks) == 1 or sys.platform == "emscripten":  # Python in a browser has no threads
        return [task() for task in tasks]
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor() as pool:
        others, last = [pool.submit(task) for task in tasks[:-1]], tasks[-1]()
    return [*(other.result() for other in others), last]


def share_out(run: Callable[[int], object], jobs: range) -> None:
    """Run every job, on up to four cores if there are enough jobs to repay starting threads."""
    waiting = iter(jobs)

    def work() -> None:
        try:
            for job in waiting:
                run(job)
        finally:
            deque(waiting, maxlen=0)  # leaves the other threads nothing to go on with

    threads = min(_cores(), 4) if len(jobs) > 3 else 1  # each holds a job in memory
    side_by_side(*[work] * threads)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
