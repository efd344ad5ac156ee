"""Set each wide formula twice, for a page and for a phone. `book.css` shows the one that fits."""

import re

from docutils import nodes
from sphinx.application import Sphinx

from slrlib.symbolic.layout import PAGE, PHONE, fitted

UNNUMBERED = re.compile(r"\s*\\begin\{equation\*\}(.*)\\end\{equation\*\}\s*", re.DOTALL)


def set_for_each_width(app: Sphinx, doctree: nodes.document) -> None:
    for display in list(doctree.findall(nodes.math_block)):
        inner = UNNUMBERED.fullmatch(display.astext())
        tex = (inner[1] if inner else display.astext()).strip()
        forms = {"for-page": fitted(tex, PAGE), "for-phone": fitted(tex, PHONE)}
        if forms["for-phone"] == tex:
            continue
        display.replace_self(
            [
                nodes.math_block(form, form, nowrap=False, number=None, classes=[name])
                for name, form in forms.items()
            ]
        )


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", set_for_each_width, priority=450)
