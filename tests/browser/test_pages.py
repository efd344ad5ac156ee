"""Every page of the built book, as readers meet it. An error or outside request fails any test."""

import re
from functools import cache
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect

import slrlib.exercises
import slrlib.symbolic
from tests.support.demos import operate
from tools.browser import open_page
from tools.contents import ROOT, pages
from tools.extension.repository import theme_options

every_page = pytest.mark.parametrize("source", pages(), ids=lambda page: page.source.stem)
NOTEBOOKS = [page for page in pages() if page.source.suffix == ".ipynb"]
PHONE = {"width": 375, "height": 740}
WCAG = {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]}
UNFOLD = "document.querySelectorAll('article details').forEach((fold) => (fold.open = true))"
DISTORTED = """(images) => images
  .filter((i) => Math.abs(i.height - (i.width * i.naturalHeight) / i.naturalWidth) > 2)
  .map((i) => i.alt)"""


@cache
def parsed(file):
    return BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser")


def violations(page, rules):
    """What axe-core finds. A formula's glyphs are left out: screen readers get its MathML."""
    options = {"runOnly": rules, "resultTypes": ["violations"], "preload": False}
    found = Axe().run(page, {"exclude": ["mjx-math"]}, options).response["violations"]
    return [(rule["id"], node["html"][:200]) for rule in found for node in rule["nodes"]]


def check_accessibility(page):
    assert violations(page, WCAG) == []
    page.add_style_tag(content="* { transition: none !important }")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert violations(page, ["color-contrast", "link-in-text-block"]) == []


@every_page
def test_under_a_sub_path_the_maths_renders_and_the_page_is_accessible(page, site, source):
    open_page(page, site + source.html)
    page.evaluate(UNFOLD)
    assert page.locator("mjx-merror").all_text_contents() == []
    assert page.locator(".math:not(:has(mjx-container))").all_text_contents() == []
    check_accessibility(page)


@every_page
def test_from_a_file_on_a_phone_nothing_overflows_and_the_demos_answer(new_page, html, source):
    page = new_page(viewport=PHONE)
    open_page(page, (html / source.html).as_uri())
    page.evaluate(UNFOLD)
    for demo in page.locator("[data-slr-demo]").all():
        operate(demo)
    # The theme may clip the article, so look at it as well as at the document.
    for box in ("html", "article.bd-article"):
        assert page.locator(box).evaluate("box => box.scrollWidth - box.clientWidth") <= 0
    assert page.locator("figure.plot img").evaluate_all(DISTORTED) == []
    assert violations(page, ["scrollable-region-focusable"]) == []


def test_a_wide_equation_keeps_its_size_and_scrolls_by_keyboard(new_page, site):
    page = new_page(viewport=PHONE)
    open_page(page, site + "book/06-variances.html")
    equation = page.locator("div.math[tabindex='0']").first
    assert (
        equation.locator("mjx-math").evaluate("m => parseFloat(getComputedStyle(m).fontSize)") > 14
    )
    equation.press("ArrowRight")
    page.wait_for_function("document.activeElement.scrollLeft > 0")
    assert page.url.endswith("06-variances.html")


def test_the_phone_menu_opens_and_leads_to_a_chapter(new_page, site):
    page = new_page(viewport=PHONE)
    page.goto(site + "index.html")
    page.wait_for_url("**/intro.html")
    page.locator(".primary-toggle:visible").click()
    page.locator("dialog[open] a[href='01-model.html']").click()
    page.wait_for_url("**/01-model.html")


@pytest.mark.parametrize("from_file", [False, True])
def test_search_finds_a_chapter(page, site, html, from_file):
    open_page(page, (f"{html.as_uri()}/" if from_file else site) + "book/intro.html")
    page.locator(".search-button-field:visible").click()
    page.keyboard.type("Markov\n")
    page.wait_for_url("**/search.html?q=Markov")
    expect(page.locator("#search-results a[href*='07-gauss-markov.html']").first).to_be_visible()
    expect(page.locator(".search-summary")).to_contain_text("finished", timeout=30_000)
    check_accessibility(page)


def test_without_javascript_each_demo_leaves_its_picture(new_page, site):
    page = new_page(java_script_enabled=False)
    for chapter in (source for source in pages() if source.number.isdigit()):
        page.goto(site + chapter.html)
        demos = page.locator("[data-slr-demo]:not(details *)").all()
        assert demos, chapter.name
        for demo in demos:
            expect(demo.locator(".slr-plot svg").first).to_be_visible()


def test_no_internal_link_is_broken(html):
    ids = cache(lambda file: {tag["id"] for tag in parsed(file).select("[id]")})
    broken = []
    for file in [html / "search.html", *(html / page.html for page in pages())]:
        for tag in parsed(file).select("[href], [src]"):
            url = urlsplit(tag.get("href", tag.get("src")))
            if url.scheme:
                continue
            target = (file.parent / unquote(url.path)).resolve() if url.path else file
            if not target.is_file() or (url.fragment and unquote(url.fragment) not in ids(target)):
                broken.append((file.name, url.geturl()))
    assert broken == []


@every_page
def test_no_markup_is_left_unread(html, source):
    article = parsed(html / source.html).select_one("article.bd-article")
    prose = (text for text in article.strings if not text.find_parent(["pre", "code", "svg"]))
    prose = (text for text in prose if not text.find_parent(class_=["math", "sig", "text_html"]))
    assert [text for text in prose if re.search(r"\$|\\[a-z]{2}|\*\*|:::|\]\(", text)] == []


@pytest.mark.parametrize("source", NOTEBOOKS, ids=lambda page: page.source.stem)
def test_every_figure_and_solution_of_a_notebook_is_on_its_page(html, source):
    cells = nbformat.read(source.source, 4).cells
    outputs = [out.get("data", {}) for cell in cells for out in cell.get("outputs", ())]
    plots = [out for out in outputs if out.get("text/plain", "").startswith("<Figure")]
    document = parsed(html / source.html)
    figures = document.select("figure.plot")
    assert len(figures) == len(plots)
    for count, figure in enumerate(figures, start=1):
        assert figure.figcaption.text.strip().startswith(f"Figure {source.number}.{count}. ")
        assert len(figure.img["alt"].split()) >= 5
    solutions = [cell for cell in cells if cell.source == "#### Solution"]
    assert len(document.select("details.solution:not([open])")) == len(solutions)


def test_each_launch_button_opens_its_own_notebook(html):
    has_repository = "repository_url" in theme_options(ROOT)
    for page in pages():
        links = [
            a["href"] for a in parsed(html / page.html).select("header a, .bd-header-article a")
        ]
        opened = [link.partition("?urlpath=")[2] for link in links if "mybinder.org" in link]
        launches = has_repository and page in NOTEBOOKS
        assert opened == ([f"lab/tree/{page.name}.ipynb"] if launches else [])


def test_the_reference_covers_every_public_name(html):
    reference = parsed(html / "book/reference.html").article
    code = " ".join(tag.text for tag in reference.select(".sig-name, code"))
    demos = "\n".join(file.read_text("utf-8") for file in (ROOT / "slrlib/demos").glob("*.py"))
    public = {*slrlib.__all__, *slrlib.symbolic.__all__, *slrlib.exercises.__all__}
    public |= set(re.findall(r"^def ([a-z]\w+_demo)\(", demos, re.MULTILINE))
    assert public - set(re.findall(r"\w+", code)) == set()
