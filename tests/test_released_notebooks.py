"""The code of each released notebook still runs against today's library."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

RELEASE = json.loads((Path(__file__).parent / "data/notebooks-1.0.0.json").read_text("utf-8"))

# A shell displays each cell's value, as a kernel does, and starts in a fraction of the time.
RUN = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell

shell = InteractiveShell.instance()
shell.display_formatter.active_types = shell.display_formatter.format_types
for cell in json.load(sys.stdin):
    shell.run_cell(cell).raise_error()
"""


@pytest.mark.slow
@pytest.mark.parametrize("name", RELEASE["notebooks"])
def test_the_notebook_runs(name, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setenv("MPLBACKEND", "agg")
    cells = json.dumps(RELEASE["notebooks"][name])
    command = [sys.executable, "-X", "utf8", "-c", RUN]
    run = subprocess.run(command, input=cells, cwd=tmp_path, capture_output=True, encoding="utf-8")
    # The shell prints an error in a value's display, and carries on.
    assert run.returncode == 0 and "Traceback" not in run.stdout, run.stdout[-3000:] + run.stderr
