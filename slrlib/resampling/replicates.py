"""What the results of repeated sampling, simulation and the bootstrap have in common."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from slrlib.display.tables import ShownAsTable, Table, dropped_note
from slrlib.inference import COEFFICIENTS
from slrlib.inputs import Pairs, check_choice
from slrlib.resampling.stream import Stream
from slrlib.sums import sums


@dataclass(frozen=True, eq=False, repr=False)
class Replicates(ShownAsTable):
    """The lines of many samples, and the line to compare them with."""

    intercept: float
    slope: float
    intercepts: np.ndarray
    slopes: np.ndarray
    _stream: Stream

    @property
    def reps(self) -> int:
        """How many samples were drawn."""
        return self._stream.reps

    @property
    def n(self) -> int:
        """How many points each sample has."""
        return self._stream.n

    @property
    def undefined(self) -> int:
        """How many samples were left out because their x was constant."""
        return self.reps - len(self.slopes)

    def _coefficient(self, name: str) -> tuple[float, np.ndarray]:
        """Return the reference value of a coefficient, and its replicates."""
        if check_choice(name, "coefficient", COEFFICIENTS) == "slope":
            return self.slope, self.slopes
        return self.intercept, self.intercepts

    def _summary(self, title: str, reference: str, *, dropped: int) -> Table:
        """Tabulate the centre and spread of both coefficients."""
        rows = []
        for name in COEFFICIENTS:
            value, replicates = self._coefficient(name)
            rows.append([name.title(), value, *mean_and_sd(replicates)])
        header = ["Coefficient", reference, "Mean of estimates", "SD of estimates"]
        return Table(header, rows, title=title, notes=self._notes() + dropped_note(dropped))

    def _notes(self) -> list[str]:
        """Say what was left out, and why anything is nan."""
        notes = []
        if self.undefined:
            notes.append(f"Samples left out because x was constant: {self.undefined:,}.")
        if len(self.slopes) < 2:
            notes.append("The spread is undefined with fewer than two estimates.")
        return notes


def defined_lines(stream: Stream, lines_of: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    """Return the intercepts above the slopes, leaving out the samples that have none."""
    lines = stream.map(lines_of)
    undefined = np.isnan(lines[1])
    if undefined.any():
        stream.leave_out(np.flatnonzero(undefined))
        lines = lines.compress(~undefined, axis=1)
        lines.flags.writeable = False
    return lines


def mean_and_sd(values: np.ndarray) -> tuple[float, float]:
    """Return the mean and the standard deviation at any scale, or nan where there is none."""
    if not len(values):
        return np.nan, np.nan
    S = sums(Pairs(values, np.zeros(len(values))))
    return float(S.x_mean), float((S.sxx / (len(values) - 1 or np.nan)) ** 0.5)
