"""Stop, with the reason, where the pinned packages have no wheels. Needs nothing installed."""

import platform
import sys
import sysconfig

OLDEST, NEWEST = (3, 11), (3, 14)
SYSTEMS = {"linux-x86_64", "linux-aarch64", "darwin-arm64", "win-amd64"}
SUPPORTED = (
    "Python 3.11 to 3.14, on Linux (x86-64 or ARM64), macOS (Apple silicon) or Windows (x86-64)"
)


def this_system() -> str:
    # A universal build for macOS does not name the processor that it is running on.
    return f"darwin-{platform.machine()}" if sys.platform == "darwin" else sysconfig.get_platform()


def check(version: "tuple[int, int]", system: str) -> None:
    if not (OLDEST <= version <= NEWEST and system in SYSTEMS):
        sys.exit(
            f"The book needs {SUPPORTED}.\n"
            f"This is Python {version[0]}.{version[1]} on {system}. Choose another Python "
            "(make PYTHON=python3.12 ...), or run the chapters on Binder."
        )


if __name__ == "__main__":
    check(sys.version_info[:2], this_system())
