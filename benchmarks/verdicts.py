"""The median verdict on the book's solutions, beside that of version 1.0.0."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.tables import print_table
from tools.contents import ROOT

RELEASE = "8313b99"
ROWS = {
    "All": ("Number", "Formula", "Proof"),
    "Formulas and proofs": ("Formula", "Proof"),
    "Numbers": ("Number",),
    "Formulas": ("Formula",),
    "Proofs": ("Proof",),
}


def times_in(folder: Path) -> dict[str, tuple[str, float]]:
    """The kind of each exercise in a copy of the book, and the seconds that its verdict takes."""
    script = Path(__file__).with_name("verdict_times.py")
    command = [sys.executable, "-P", str(script)]
    environment = os.environ | {"PYTHONPATH": str(folder)}
    output = subprocess.check_output(command, cwd=folder, env=environment)
    return json.loads(output)


def main() -> None:
    """Print the medians as a Markdown table."""
    with tempfile.TemporaryDirectory() as scratch:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", scratch], input=archive, check=True)
        then, now = times_in(Path(scratch)), times_in(ROOT)
    in_both = {exercise: now[exercise] for exercise in then if exercise in now}
    rows = []
    for name, kinds in ROWS.items():
        old, same, every = (
            median(1000 * time for kind, time in run.values() if kind in kinds)
            for run in (then, in_both, now)
        )
        rows.append([name, f"{old:.3g}", *(f"{ms:.3g} ({ms / old:.1f}×)" for ms in (same, every))])
    print_table(["Median verdict (ms)", "1.0.0", "Now, the same exercises", "Now, all"], rows)
