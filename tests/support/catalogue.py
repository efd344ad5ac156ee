"""Every demo in `slrlib.demos`, ready to make."""

import inspect
import pkgutil

import slrlib as slr
import slrlib.demos
from slrlib.demos import Demo

DEMOS = [
    module.name
    for module in pkgutil.iter_modules(slrlib.demos.__path__)
    if module.name not in ("engine", "upload")
]


def make(name: str) -> Demo:
    """Call a demo's function, on the hand spans if it needs data."""
    function = pkgutil.resolve_name(f"slrlib.demos.{name}:{name}_demo")
    parameters = inspect.signature(function).parameters.values()
    return function(*(slr.load("handspan") for each in parameters if each.default is each.empty))
