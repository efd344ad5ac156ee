"""Install the book as Binder does, with a venv in place of the image.

    python -m tests.support.binder

The commands come from repo2docker. As on Binder, a copy of the repository is the home folder.
"""

import contextlib
import os
import shutil
import subprocess
import venv
from pathlib import Path

from repo2docker.buildpacks import PythonBuildPack

from tools.contents import ROOT

HOME = ROOT / "_build/binder/home"
PREFIX = ROOT / "_build/binder/environment"
PYTHON = PREFIX / "bin/python"


def copy_repository(to: Path) -> None:
    """Make `to` a git repository of the files as they are now, committed or not."""
    to.mkdir(parents=True)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in (
        ["init"],
        [f"--work-tree={ROOT}", "add", "--all"],
        ["commit", "--no-gpg-sign", "-m", "All"],
        ["checkout", "."],
    ):
        subprocess.run([*git, *command], cwd=to, check=True, capture_output=True)


def install_steps() -> list[str]:
    """What repo2docker's Dockerfile runs once Python is there."""
    with contextlib.chdir(HOME):
        pack = PythonBuildPack("no image")
        assert pack.detect()
        scripts = [*pack.get_preassemble_scripts(), *pack.get_assemble_scripts()]
        post_build = [f"./{script}" for script in pack.get_post_build_scripts()]
    return [command for _, command in scripts if "bin/pip" in command] + post_build


def install() -> None:
    shutil.rmtree(HOME, ignore_errors=True)
    copy_repository(HOME)
    pins, installed = (HOME / "requirements.txt").read_text(), PREFIX / "requirements.txt"
    if not installed.exists() or installed.read_text() != pins:
        venv.create(PREFIX, clear=True, symlinks=True, with_pip=True)
    env = os.environ | {
        "KERNEL_PYTHON_PREFIX": str(PREFIX),
        "PATH": f"{PYTHON.parent}{os.pathsep}{os.environ['PATH']}",
        "PIP_COMPILE": "false",
        "PIP_QUIET": "1",
    }
    for step in install_steps():
        print(step, flush=True)
        subprocess.run(step, shell=True, cwd=HOME, env=env, check=True)
    installed.write_text(pins)


if __name__ == "__main__":
    install()
