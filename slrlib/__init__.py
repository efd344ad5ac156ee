"""The numbers behind the textbook Simple Linear Regression.

>>> import slrlib as slr
>>> round(slr.load("handspan").fit().slope, 3)
3.117
"""

# ruff: noqa: F401 (type checkers need the imports; at run time, __getattr__ makes them)
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from slrlib.datasets import Data, load
    from slrlib.display.style import COLORS, use_style
    from slrlib.display.tables import Table
    from slrlib.reading import CsvFile, ExcelFile, Question, read_csv, read_excel
    from slrlib.regression import Fit, fit
    from slrlib.resampling.bootstrapping import Bootstrap, bootstrap
    from slrlib.resampling.permutation import PermutationTest, permutation_test
    from slrlib.resampling.population import RepeatedSamples, repeated_samples
    from slrlib.resampling.simulation import Simulation, simulate

# Each name loads on first use, so that checking a proof does not wait for NumPy.
_MODULES = {
    "regression": ("Fit", "fit"),
    "datasets": ("Data", "load"),
    "reading": ("CsvFile", "ExcelFile", "Question", "read_csv", "read_excel"),
    "resampling.bootstrapping": ("Bootstrap", "bootstrap"),
    "resampling.permutation": ("PermutationTest", "permutation_test"),
    "resampling.population": ("RepeatedSamples", "repeated_samples"),
    "resampling.simulation": ("Simulation", "simulate"),
    "display.style": ("COLORS", "use_style"),
    "display.tables": ("Table",),
}
__all__ = sorted(name for names in _MODULES.values() for name in names)


def __getattr__(name: str) -> object:
    for module, names in _MODULES.items():
        if name in names:
            return globals().setdefault(name, getattr(import_module(f"slrlib.{module}"), name))
    raise AttributeError(f"module 'slrlib' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
