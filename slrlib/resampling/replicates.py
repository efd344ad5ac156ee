"""What the results of repeated sampling, simulation and the bootstrap have in common."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from slrlib.display.tables import ShownAsTable
from slrlib.resampling.stream import Stream


@dataclass(frozen=True, eq=False, repr=False)
class Replicates(ShownAsTable):
    """The lines of many samples, and the line to compare them with."""

    intercept: float
    slope: float
    intercepts: np.ndarray
    slopes: np.ndarray
    dropped: int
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


def defined_lines(stream: Stream, lines_of: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    """Return the intercepts above the slopes, leaving out the samples that have none."""
    lines = stream.map(lines_of, 2)
    undefined = np.isnan(lines[1])
    if undefined.any():
        stream.leave_out(np.flatnonzero(undefined))
        lines = lines.compress(~undefined, axis=1)
        lines.flags.writeable = False
    return lines
