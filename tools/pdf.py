"""Print the built HTML as one PDF, `_build/book.pdf`, and link every page to it.

The pages are joined into one document first, so that references become links inside the PDF and
the fonts are embedded once.
"""

import io
import json
import re
import shutil
from html import escape
from itertools import groupby
from pathlib import Path
from urllib.parse import urlsplit

from bs4 import BeautifulSoup, Tag
from playwright.sync_api import Page as Tab
from pypdf import PdfReader, PdfWriter

from tools.browser import chromium, open_page, watch
from tools.contents import ROOT, Page, pages

TITLE = "Simple Linear Regression"
TEXT_WIDTH_PX = 619  # A4, less the margins in print.css
SMALLEST_ZOOM = 0.6
SOLUTIONS = Page("solutions", "solutions", "", Path())

SHRUNK = """() => [...document.querySelectorAll("[style*=zoom]")].map(
  (box) => [Number(box.style.zoom), box.closest("section").id])"""
HEADINGS = """() => [...document.querySelectorAll("[data-bookmark]")].map(
  (entry) => [entry.dataset.bookmark, entry.hash.slice(1), entry.textContent])"""
WRITE_PAGE_NUMBERS = """(numbers) => document.querySelectorAll("[data-bookmark]").forEach(
  (entry) => (entry.dataset.page = numbers[entry.hash.slice(1)]))"""


def anchor(page_name: str, fragment: str = "") -> str:
    """An id that stays unique when the pages are joined."""
    return f"{Path(page_name).stem}--{fragment}"


def article_of(page: Page, html: Path) -> Tag:
    """A page's text, ready to be joined to the others."""
    text = (html / page.html).read_text(encoding="utf-8")
    text = re.sub(r'( id="|url\(#)', lambda match: match[1] + anchor(page.name), text)
    article = BeautifulSoup(text, "html.parser").select("article.bd-article")[0]
    for unprinted in article.select(
        "script, .headerlink, details.code, [data-slr-exercise], .toctree-wrapper"
    ):
        unprinted.decompose()
    for link in article.select("a[href]"):
        url = urlsplit(str(link["href"]))
        if not url.scheme:
            link["href"] = "#" + anchor(url.path or page.name, url.fragment)
    article["id"] = anchor(page.name)
    article["style"] = f"page: page-{page.number}"
    return article


def solutions_page(articles: dict[Page, Tag]) -> Tag:
    """A heading for each chapter's solutions, under which `paper.js` gathers them."""
    sections = "".join(
        f'<section id="solutions-{article["id"]}"><h2>Chapter {page.number}</h2></section>'
        for page, article in articles.items()
        if article.select("details.solution")
    )
    text = f"""<article class="bd-article" id="solutions-at-end" style="page: page-solutions">
        <h1>Solutions</h1>{sections}</article>"""
    return BeautifulSoup(text, "html.parser").select("article")[0]


def contents(articles: dict[Page, Tag]) -> str:
    """Parts, chapters and sections, as links whose page numbers are filled in later."""
    lines = []
    for part, members in groupby(articles, key=lambda page: page.part):
        if part:
            lines.append(f'<p class="part">{escape(part)}</p>')
        for page in members:
            for heading in articles[page].select("h1, h2"):
                target = articles[page] if heading.name == "h1" else heading.parent
                assert target is not None
                link = f'<a data-bookmark="{heading.name}" href="#{target["id"]}">'
                lines.append(f"{link}<span>{heading.decode_contents()}</span></a>")
    return f'<nav class="bd-article book-contents"><h1>Contents</h1>{"".join(lines)}</nav>'


def running_head(page: Page, article: Tag) -> str:
    """The CSS that repeats a chapter's title at the top of its pages."""
    title = article.select("h1")[0].get_text()
    content = json.dumps(title, ensure_ascii=False)
    return f"@page page-{page.number} {{ @top-right {{ content: {content} }} }}"


def joined(book: list[Page], html: Path) -> str:
    """The whole book as one HTML document, with the pages' styles and MathJax."""
    texts = [(html / page.html).read_text(encoding="utf-8") for page in book]
    heads = [BeautifulSoup(text.partition("</head>")[0], "html.parser") for text in texts]
    scripts = "[src*=mathjax], [src*='paper.js'], :-soup-contains('window.MathJax')"
    wanted = f"link[rel=stylesheet], script:is({scripts})"
    assets = dict.fromkeys(str(tag) for head in heads for tag in head.select(wanted))
    articles = {page: article_of(page, html) for page in book}
    articles[SOLUTIONS] = solutions_page(articles)
    styles = "".join(running_head(page, article) for page, article in articles.items())
    return f"""<!doctype html><html lang="en" data-theme="light"><meta charset="utf-8">
        <title>{TITLE}</title>{"".join(assets)}<style>{styles}</style>
        <body><main class="whole-book"><header class="title-page"><h1>{TITLE}</h1>
        <img src="../_static/favicon.svg" alt=""></header>
        {contents(articles)}{"".join(map(str, articles.values()))}</main>"""


def print_styles(tab: Tab) -> None:
    """Lay a page out as for paper, and wait for `paper.js` to answer that."""
    tab.emulate_media(media="print")
    tab.evaluate("() => new Promise((done) => requestAnimationFrame(done))")


def printed(tab: Tab) -> PdfReader:
    return PdfReader(io.BytesIO(tab.pdf(prefer_css_page_size=True, print_background=True)))


def page_indices(pdf: PdfReader) -> dict[str, int]:
    """The page, counted from 0, of each id that something links to."""
    found = {n: pdf.get_destination_page_number(to) for n, to in pdf.named_destinations.items()}
    return {name.lstrip("/"): index for name, index in found.items() if index is not None}


def bookmarked(pdf: PdfReader, headings: list[list[str]]) -> PdfWriter:
    """The PDF with its contents as bookmarks: chapters, and their sections beneath them."""
    writer, indices = PdfWriter(pdf, full=True), page_indices(pdf)
    chapter = None
    for level, target, text in headings:
        bookmark = writer.add_outline_item(
            title=" ".join(text.split()),
            page_number=indices[target],
            parent=None if level == "h1" else chapter,
            is_open=False,
        )
        if level == "h1":
            chapter = bookmark
    writer.page_mode = "/UseOutlines"
    return writer


def print_book(document: Path) -> PdfWriter:
    """Print twice: the first time finds the page numbers for the contents."""
    with chromium() as browser:
        tab = browser.new_page(viewport={"width": TEXT_WIDTH_PX, "height": 1000})
        problems = watch(tab)
        open_page(tab, document.as_uri())
        print_styles(tab)
        shrunk = tab.evaluate(SHRUNK)
        problems += [
            f"too wide to print: {where}" for zoom, where in shrunk if zoom < SMALLEST_ZOOM
        ]
        if problems:
            raise RuntimeError("\n".join(problems))
        numbers = {name: index + 1 for name, index in page_indices(printed(tab)).items()}
        tab.evaluate(WRITE_PAGE_NUMBERS, numbers)
        return bookmarked(printed(tab), tab.evaluate(HEADINGS))


def link_to_pdf(html: Path) -> None:
    """Show the links, in the sidebar and the Download menu, that waited for there to be a PDF."""
    for file in html.rglob("*.html"):
        text = re.sub(r"<!-- PDF:(.*?)-->", r"\1", file.read_text("utf-8"), flags=re.DOTALL)
        file.write_text(text, encoding="utf-8")


def main() -> None:
    html, pdf = ROOT / "_build/html", ROOT / "_build/book.pdf"
    document = html / "book/whole-book.html"
    document.write_text(joined(pages(), html), encoding="utf-8")
    try:
        writer = print_book(document)
    finally:
        document.unlink()
    writer.write(pdf)
    shutil.copy(pdf, html)
    link_to_pdf(html)
    print(f"Wrote {pdf.relative_to(ROOT)}: {len(writer.pages)} pages")


if __name__ == "__main__":
    main()
