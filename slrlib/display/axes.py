"""Data moved to where an axis can resolve them."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from slrlib.sums import sums

if TYPE_CHECKING:
    from slrlib.regression import Fit


def drawable(fit: Fit) -> Fit:
    """Refit from a nearer origin if an axis could not tell the values apart; label it so."""
    if not fit.pairs.intercept:
        return fit
    (x, x_name), (y, y_name) = _near_origin(fit.x, fit.x_name), _near_origin(fit.y, fit.y_name)
    moved = (x_name, y_name) != (fit.x_name, fit.y_name)
    if not (moved or fit.pairs.x_origin or fit.pairs.y_origin):
        return fit
    pairs = fit.pairs._replace(x=x, y=y, x_origin=0, y_origin=0)
    return replace(fit, S=sums(pairs), pairs=pairs, x_name=x_name, y_name=y_name)


def _near_origin(values: np.ndarray, name: str) -> tuple[np.ndarray, str]:
    low = values.min()
    shifted = values - low
    if 0 < shifted.max() < 1e-10 * abs(low):
        return shifted.astype(float), f"{name} {'−' if low > 0 else '+'} {abs(low)}"
    return values.astype(float), name
