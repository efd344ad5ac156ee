"""Imports in slrlib run one way. Ruff's SLF001 holds the rule on underscored attributes."""

import ast
import re
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name

import pytest

from tools.contents import ROOT


def imported(node, package):
    """Each name imported under `node`, in functions too, but not those only for type checkers."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        module = resolve_name("." * node.level + (node.module or ""), package)
        yield from (f"{module}.{alias.name}" for alias in node.names)
    for_types = isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING")
    for child in node.orelse if for_types else ast.iter_child_nodes(node):
        yield from imported(child, package)


def import_order(folder):
    """The package's modules, each after those that it imports; raises CycleError if none is."""
    graph = {}
    for file in folder.rglob("*.py"):
        parts = file.relative_to(folder.parent).with_suffix("").parts
        names = imported(ast.parse(file.read_text(encoding="utf-8")), ".".join(parts[:-1]))
        graph[".".join(parts).removesuffix(".__init__")] = set(names)
    for module, names in graph.items():
        sources = {name if name in graph else name.rpartition(".")[0] for name in names}
        graph[module] = sources & graph.keys()
    return list(TopologicalSorter(graph).static_order())


def test_slrlib_has_no_import_cycle():
    order = import_order(ROOT / "slrlib")
    assert order.index("slrlib.inputs") < order.index("slrlib.regression")


@pytest.mark.parametrize("folder", ["slrlib", "tools", "benchmarks"])
def test_no_module_imports_an_underscored_name(folder):
    for file in (ROOT / folder).rglob("*.py"):
        package = ".".join(file.parent.relative_to(ROOT).parts)
        names = imported(ast.parse(file.read_text(encoding="utf-8")), package)
        assert [name for name in names if re.search(r"\._(?!_)", name)] == [], file


def test_an_import_in_a_function_closes_a_cycle_and_one_for_types_does_not(tmp_path):
    (package := tmp_path / "package").mkdir()
    (package / "first.py").write_text("from package.second import thing")
    (package / "second.py").write_text("if TYPE_CHECKING:\n    from . import first")
    assert import_order(package) == ["package.second", "package.first"]
    (package / "second.py").write_text("def thing():\n    from . import first")
    with pytest.raises(CycleError):
        import_order(package)
