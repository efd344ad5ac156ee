"""Markdown to HTML, with the maths marked for MathJax. No HTML, link or image gets through."""

from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin


def body_of(tex: str) -> str:
    """Displayed maths without the environment that `layout.displayed` puts round it."""
    return tex.strip().removeprefix(r"\begin{equation*}").removesuffix(r"\end{equation*}").strip()


def display(tex: str) -> str:
    """Displayed maths, set for a page and for a phone. `book.css` shows the one that fits."""
    from slrlib.symbolic.layout import PAGE, PHONE, fitted  # a number's verdict needs no SymPy

    forms = {"for-page": fitted(body_of(tex), PAGE), "for-phone": fitted(body_of(tex), PHONE)}
    return "".join(rf'<div class="math {at}">\[{escape(forms[at])}\]</div>' for at in forms)


def render_formula(_: Any, tokens: list[Token], place: int, *__: Any) -> str:
    tex = tokens[place].content
    return display(tex) if tokens[place].block else rf'<span class="math">\({escape(tex)}\)</span>'


MARKDOWN = MarkdownIt("js-default").disable(["link", "image", "autolink", "reference"])
MARKDOWN.use(amsmath_plugin).use(dollarmath_plugin, allow_labels=False)
for rule in ("math_inline", "math_block", "amsmath"):
    MARKDOWN.add_render_rule(rule, render_formula)
