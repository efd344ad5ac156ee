"""Results as plain floats, whatever type the sums needed, so that formulas can ignore it."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any

import numpy as np


def plain(values: Any) -> Any:
    """Return one number as a Python float, and several as an array of float64."""
    if not getattr(values, "ndim", 0):
        return float(values)
    return values.astype(float, copy=False) if values.dtype.kind == "f" else values


def formula(compute: Callable[[Any], Any]) -> Any:
    """Make a property with a plain value."""
    return property(wraps(compute)(lambda self: plain(compute(self))))


def stored_formula(compute: Callable[[Any], Any]) -> Any:
    """Make one that is computed once and is read-only. A 0/0 in it is nan, with no warning."""

    @np.errstate(all="ignore")
    def read_only(self: Any) -> Any:
        values = np.asarray(plain(compute(self)))
        values.flags.writeable = False
        return plain(values)

    return cached_property(wraps(compute)(read_only))
