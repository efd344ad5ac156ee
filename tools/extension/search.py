"""Write the passages that `search.js` ranks: every paragraph, statement, row and function.

Sphinx's own search finds only pages, and fetches its excerpts, which fails from `file://`.
"""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from tools.contents import Page, pages
from tools.extension.links import EXERCISE_HEADING
from tools.extension.structure import Solution, bold_opening

LONGEST_FORMULA = 200  # characters of TeX; an excerpt has dots in place of a longer one
# "SSE" in "\mathrm{SSE} = …" or in "the error sum (SSE)".
SYMBOL = re.compile(r"(?:\\\(|\\qquad)\s*([^\s=()]+)\s*=|\(([A-Z]\w+)\)")
UNSEARCHED = (nodes.title, nodes.thead, nodes.system_message)
NOT_A_TERM = re.compile(r"Proof\b|Step \d")


@dataclass(frozen=True)
class Passage:
    """Something to find. `names` are the terms that it defines, and the numbers that it goes by."""

    kind: str
    anchor: str
    title: str
    names: list[str]
    text: str


def words(node: nodes.Node) -> str:
    r"""A node's text, with each formula between `\(` and `\)`."""
    if isinstance(node, nodes.math | nodes.math_block):
        tex = re.sub(r"\\(begin|end)\{equation\*\}", "", node.astext()).strip()
        if "for-phone" in node["classes"]:
            return ""
        tex = rf"\({tex}\)" if len(tex) <= LONGEST_FORMULA and r"\begin" not in tex else "…"
        return tex if isinstance(node, nodes.math) else f"{tex} "
    if isinstance(node, nodes.Text):
        return node.astext()
    if isinstance(node, nodes.raw | nodes.Invisible | nodes.system_message):
        return ""
    text = "".join(map(words, node.children))
    return text if isinstance(node, nodes.Inline) else " ".join(text.split()) + " "


def anchor_of(node: nodes.Element, doctree: nodes.document) -> str:
    """A node's id. One that has none is given one."""
    return str(node["ids"][-1] if node["ids"] else doctree.set_id(node))


def marked(node: nodes.Element, kind: type[nodes.Node]) -> list[str]:
    found = (words(each).strip(" .:") for each in node.findall(kind))
    return [name for name in found if not NOT_A_TERM.match(name)]


def with_symbols(names: list[str], text: str) -> list[str]:
    """Names without their abbreviations, and then the symbols that `text` defines."""
    bare = [re.sub(r" \([A-Z]\w+\)", "", name) for name in names]
    return bare + ["".join(groups) for groups in SYMBOL.findall(text)]


def passages(
    blocks: Sequence[nodes.Node], doctree: nodes.document, title: str = "", kind: str = "text"
) -> Iterator[Passage]:
    """The passages in `blocks`. Plain ones take the `title` and `kind` of what holds them."""
    for node in blocks:
        if not isinstance(node, nodes.Element) or isinstance(node, UNSEARCHED):
            continue
        classes = node["classes"]
        if isinstance(node, nodes.section):
            heading = words(node[0]).strip(" ★")
            opening = node.next_node(nodes.paragraph)
            is_exercise = EXERCISE_HEADING.match(heading)
            yield Passage(
                "exercise" if is_exercise else "section",
                node["ids"][0],
                heading,
                heading.split(": ", 1) if is_exercise else [heading],
                words(opening) if opening else "",
            )
            yield from passages(node.children, doctree, heading)
        elif isinstance(node, Solution):
            yield from passages(node.children, doctree, f"Solution to {title}", "solution")
        elif isinstance(node, addnodes.desc):
            if node[0]["ids"]:
                name, body = node[0]["fullname"], node[-1].children
                text = "".join(words(part) for part in body if isinstance(part, nodes.paragraph))
                yield Passage("reference", node[0]["ids"][0], name, [name.split(".")[-1]], text)
            members = [part for part in node[-1].children if isinstance(part, addnodes.desc)]
            yield from passages(members, doctree)
        elif "statement" in classes:
            heading, text = words(node[0]).strip(), "".join(map(words, node[1:]))
            names = marked(node[0], nodes.strong) + re.findall(r" \((.*)\)$", heading)
            if "definition" in classes:
                names = with_symbols(names + marked(node, nodes.strong), text)
                yield Passage("definition", node["ids"][0], heading, names, text)
            else:
                yield Passage("theorem", node["ids"][0], heading, names, text)
            yield from equations(node)
        elif "equation" in classes:
            yield from equations(node)
        elif "glossary-entry" in classes:
            term, text = bold_opening(node).rstrip("."), words(node)
            names = with_symbols(marked(node, nodes.strong), text)
            yield Passage("glossary", node["ids"][-1], f"Glossary: {term}", names, text)
        elif isinstance(node, nodes.figure):
            text = words(node[-1])
            name = text.partition(". ")[0]
            yield Passage("text", anchor_of(node, doctree), name, [name], text)
        elif isinstance(node, nodes.row):
            text = " · ".join(filter(None, (words(cell).strip() for cell in node.children)))
            symbols = marked(node[0], nodes.math)  # as in the tables of notation
            yield Passage(kind, anchor_of(node, doctree), title, symbols, text)
        elif isinstance(node, nodes.paragraph):
            # A box of assumptions puts in bold what was defined long before.
            names = [] if isinstance(node.parent, nodes.Admonition) else marked(node, nodes.strong)
            if "checked" not in classes:
                yield Passage(kind, anchor_of(node, doctree), title, names, words(node))
        elif "entries" not in classes:
            yield from passages(node.children, doctree, title, kind)


def equations(node: nodes.Element) -> Iterator[Passage]:
    for box in node.findall(nodes.container):
        if "equation" in box["classes"]:
            name = f"Equation {box[-1].astext()}"
            yield Passage("text", box["ids"][0], name, [name], words(box))


def collect(app: Sphinx, doctree: nodes.document) -> None:
    metadata = app.env.metadata[app.env.docname]
    metadata["passages"] = [asdict(passage) for passage in passages(doctree.children, doctree)]
    metadata["nosearch"] = True  # the theme loads Sphinx's index on every page


def name_by_number(app: Sphinx, page: Page, found: list[dict[str, Any]]) -> None:
    """Let "Chapter 7" and "Section 7.3" be found. Sections are numbered only after `collect`."""
    if page.number:
        kind = "Chapter" if page.number.isdigit() else "Appendix"
        found[0]["names"].append(f"{kind} {page.number}")
    numbers = app.env.toc_secnumbers.get(page.name, {})
    for each in found[1:]:
        if number := numbers.get(f"#{each['anchor']}"):
            each["names"].append(f"Section {'.'.join(map(str, number))}")


def write_passages(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    book = []
    for page in pages(Path(app.srcdir)):
        if found := app.env.metadata[page.name].get("passages"):
            name_by_number(app, page, found)
            book.append(
                {
                    "url": page.html,
                    "title": f"{page.number}\u2002{found[0]['title']}".strip(),
                    "isReference": any(each["kind"] == "reference" for each in found),
                    "passages": found,
                }
            )
    script = f"const BOOK = {json.dumps(book, ensure_ascii=False, separators=(',', ':'))};"
    Path(app.outdir, "_static/passages.js").write_text(script, encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", collect, priority=800)
    app.connect("build-finished", write_passages)
