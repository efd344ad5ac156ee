import re

import pytest

from tools.contents import ROOT
from tools.supported import SUPPORTED, check, this_system


@pytest.mark.parametrize(
    ("version", "system"),
    [
        ((3, 10), "linux-x86_64"),
        ((3, 15), "linux-x86_64"),
        ((3, 12), "darwin-x86_64"),
        ((3, 12), "win-arm64"),
    ],
)
def test_a_python_without_wheels_is_refused_by_name(version, system):
    with pytest.raises(SystemExit, match=rf"This is Python 3\.{version[1]} on {system}"):
        check(version, system)


def test_this_system_and_binders_python_are_supported():
    major, minor = re.findall(r"\d+", (ROOT / "runtime.txt").read_text())
    assert check((int(major), int(minor)), this_system()) is None


def test_the_manual_says_what_is_enforced():
    assert SUPPORTED in " ".join((ROOT / "docs/publishing.md").read_text("utf-8").split())
