"""Print as JSON the processor time of each verdict on the solutions of the book in this folder.

It runs in a copy of any release, so it uses only what all of them have.
"""

import json
import pkgutil
import time
from importlib import import_module
from typing import Any
from unittest.mock import patch

from slrlib import exercises, symbolic
from slrlib.exercises import keys


def main() -> None:
    """Each answer is judged once, after the keys and one answer that is not timed have loaded."""
    problems = {
        exercise: problem
        for module in pkgutil.iter_modules(keys.__path__)
        for exercise, problem in import_module(f"{keys.__name__}.{module.name}").KEYS.items()
    }
    check, times = exercises.check, {}
    check("4.4", symbolic.b0)
    check("4.4", "b0")

    def timed(exercise: str, *answer: Any) -> exercises.Verdict:
        start = time.process_time()
        verdict = check(exercise, *answer)
        if verdict.correct:
            times[exercise] = type(problems[exercise]).__name__, time.process_time() - start
        return verdict

    # Without the chapters' own derivations, which would leave the answers in the caches.
    book = import_module("tests.symbolic.book_replay")
    with patch.object(exercises, "check", timed), patch.object(symbolic, "derive"):
        for notebook in book.NOTEBOOKS:
            book.replay(notebook)
    for exercise, problem in problems.items():
        if isinstance(problem, exercises.Number):
            timed(exercise, problem.value)
    print(json.dumps(times))


if __name__ == "__main__":
    main()
