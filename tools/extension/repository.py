"""Point the launch and repository buttons at the repository that is being built."""

import os
import re
import subprocess
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sphinx.application import Sphinx
from sphinx.config import Config

# The hosts for which the theme can make both buttons. A user name, token or port is left behind.
# Only a URL has a port: in git@host:22/book, 22 is the owner.
REMOTE = re.compile(
    r"(?P<scheme>[\w+]+://)?(?:[^@/]+@)?(?:www\.|ssh\.|altssh\.)?(?P<host>github\.com|gitlab\.com)"
    r"(?(scheme)(?::\d+)?/|[:/]/?)(?P<path>[^/]+/.+?)(?:\.git)?/?"
)


def git(root: Path, *arguments: str) -> str:
    """What git prints, which is nothing outside a repository."""
    command = ["git", "-C", str(root), *arguments]
    try:
        return subprocess.run(command, capture_output=True, text=True).stdout.strip()
    except FileNotFoundError:  # the book also builds from a downloaded archive, without git
        return ""


def theme_options(root: Path) -> dict[str, object]:
    """The theme's settings for this repository; with none, the buttons are left out."""
    remote = os.environ.get("BOOK_REPOSITORY") or git(root, "remote", "get-url", "origin")
    match = REMOTE.fullmatch(remote)
    if not match:
        return {"launch_buttons": {}}
    branch = os.environ.get("BOOK_BRANCH") or git(root, "branch", "--show-current")
    return {
        "repository_url": f"https://{match['host']}/{match['path']}",
        "repository_branch": branch or "HEAD",
        "use_repository_button": True,
    }


def configure(app: Sphinx, config: Config) -> None:
    config.html_theme_options.update(theme_options(Path(app.srcdir)))


def binder_link(repository: str, branch: str, page: str) -> str:
    """Binder reads a GitLab project's whole path, subgroups and all, as one escaped word."""
    host, _, path = repository.removeprefix("https://").partition("/")
    project = f"gh/{path}" if host == "github.com" else f"gl/{quote(path, safe='')}"
    return f"v2/{project}/{quote(branch)}?urlpath=lab/tree/{page}.ipynb"


def mend_binder_button(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    """The theme's own link is wrong for a project in a subgroup."""
    options = app.config.html_theme_options
    for group in context["header_buttons"]:
        for button in group.get("buttons", ()):
            if button.get("text") == "Binder":
                link = binder_link(options["repository_url"], options["repository_branch"], page)
                button["url"] = f"{options['launch_buttons']['binderhub_url']}/{link}"


def setup(app: Sphinx) -> None:
    app.connect("config-inited", configure)
    app.connect("html-page-context", mend_binder_button, priority=600)
