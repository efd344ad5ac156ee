from pathlib import Path

import pytest

from tools.contents import Page, pages
from tools.numbering import Target, link, number

PAGE = Page("book/five", "5", "", Path("book/five.ipynb"))
TARGETS = {
    "thm-here": Target("five.ipynb", "Theorem 5.1"),
    "eq-there": Target("six.ipynb", "(6.2)"),
    "sec-there": Target("six.ipynb", ""),
}


def test_chapters_are_numbered_and_appendices_lettered():
    introduction, *book = pages()
    chapters = [page for page in book if page.part != "Appendices"]
    assert introduction.number == ""
    assert [page.number for page in chapters] == [str(int(p.source.name[:2])) for p in chapters]
    assert "".join(page.number for page in book[len(chapters) :]).startswith("ABCDEFGH")


def test_statements_share_a_counter_across_cells_and_the_rest_have_their_own():
    cells = [
        ":::{prf:definition} A\n:label: a\n:enumerator: 9.9\n$$ x $$ (b)\n:::",
        ":::{prf:theorem}\n:label: c\nText\n:::\n\n**Figure.** One\n\n(d)=\n**Figure 1.7.** Two",
    ]
    texts, targets = number(PAGE, cells)
    names = {label: target.text for label, target in targets.items()}
    assert names == {"a": "Definition 5.1", "b": "(5.1)", "c": "Theorem 5.2", "d": "Figure 5.2"}
    assert texts[0] == (
        ":::{prf:definition} A\n:label: a\n:enumerator: 5.1\n"
        "```{math}\n:label: b\n:enumerator: 5.1\nx\n```\n:::"
    )
    assert number(PAGE, texts) == (texts, targets)


def test_each_display_becomes_its_own_unnumbered_equation():
    (text,), _ = number(PAGE, ["$$\na\n$$\n\n- item $b$\n\n  $$ c $$"])
    assert text == (
        "\\begin{equation*}\na\n\\end{equation*}\n\n- item $b$\n\n"
        "  \\begin{equation*}\n  c\n  \\end{equation*}"
    )


@pytest.mark.parametrize(
    ("written", "stored"),
    [
        ("[](#thm-here)", "[Theorem 5.1](#thm-here)"),
        ("[Lemma 2.7](two.ipynb#thm-here)", "[Theorem 5.1](#thm-here)"),
        ("[(1.1)](#eq-there)", "[(6.2)](six.ipynb#eq-there)"),
        ("[my words](#eq-there)", "[my words](six.ipynb#eq-there)"),
        ("[$E[Y]$](#eq-there)", "[$E[Y]$](six.ipynb#eq-there)"),
        ("[a section](#sec-there)", "[a section](six.ipynb#sec-there)"),
        ("[](#unknown)", "[](#unknown)"),
        ("[a](https://example.org/#thm-here)", "[a](https://example.org/#thm-here)"),
    ],
)
def test_references(written, stored):
    assert link(PAGE, written, TARGETS) == stored
