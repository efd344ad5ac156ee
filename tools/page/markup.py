"""Markdown to HTML, with the maths marked for MathJax. No HTML, link or image gets through."""

from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin


def formula(tex: str, *, displayed: bool = False) -> str:
    if displayed:
        return rf'<div class="math">\[{escape(tex)}\]</div>'
    return rf'<span class="math">\({escape(tex)}\)</span>'


def render_formula(_: Any, tokens: list[Token], place: int, *__: Any) -> str:
    return formula(tokens[place].content, displayed=tokens[place].block)


MARKDOWN = MarkdownIt("js-default").disable(["link", "image", "autolink", "reference"])
MARKDOWN.use(amsmath_plugin).use(dollarmath_plugin, allow_labels=False)
for rule in ("math_inline", "math_block", "amsmath"):
    MARKDOWN.add_render_rule(rule, render_formula)
