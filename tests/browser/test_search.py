"""Search, from a server and from `file://`."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import check_accessibility
from tools.browser import open_page, wait_until_typeset

HITS = "ul.search > li"
FIRST_HITS = {
    "normal equations": "The normal equations",
    "BLUE": r"Definition .* \(Best linear unbiased estimator\)",
    "SSE": r"Definition .* \(Sums of squares\)",
    "leverage": r"Definition .* leverage\)",
    "Exercise 3.6": "Exercise 3.6:",
    "theorem 7.3": "Theorem 7.3",
    "Cook's distance": r"Definition .* \(Cook’s distance\)",
    "R^2": r"Definition .* \(R²",
    "R-squared": r"Definition .* \(R²",
    "heterosced": "Glossary: Heteroscedastic",
    "heteroskedasticity": "Glossary: Heteroscedastic",
    "studentised residual": "(?i).*studentized",
    "Section 7.9": "Try it",
    "chapter 7": "The Gauss.Markov theorem",
}


def test_what_defines_a_term_comes_first_and_the_reference_last(page, html):
    for query, title in FIRST_HITS.items():
        open_page(page, f"{(html / 'search.html').as_uri()}?q={quote(query)}")
        links = page.locator(f"{HITS} > a")
        assert re.match(title, links.first.inner_text()), query
        urls = links.evaluate_all("links => links.map(link => link.href)")
        in_reference = ["reference.html" in url for url in urls]
        assert in_reference == sorted(in_reference) and (query != "SSE" or any(in_reference))
        excerpts = page.locator(f"{HITS} .context").all_inner_texts()
        assert len(excerpts[0].split()) > 5
        assert [text for text in excerpts if re.search(r"\\[a-z(]", text)] == []
        assert page.locator("mjx-merror").count() == 0


def test_a_question_finds_its_subject_and_says_if_a_word_was_left_out(page, html):
    for query, whole in ("what is leverage?", True), ("leverage zzzz", False):
        open_page(page, f"{(html / 'search.html').as_uri()}?q={quote(query)}")
        assert re.match(FIRST_HITS["leverage"], page.locator(f"{HITS} > a").first.inner_text())
        assert ("all but one word" not in page.locator(".search-summary").inner_text()) is whole


@pytest.mark.parametrize(("from_file", "width"), [(False, 1280), (True, 390)])
def test_a_hit_opens_at_its_place(new_page, site, html, from_file, width):
    page = new_page(viewport={"width": width, "height": 720})
    open_page(page, (f"{html.as_uri()}/" if from_file else site) + "book/intro.html")
    page.keyboard.press("Control+k")
    icon, field = (page.locator(f"dialog[open] {part}").bounding_box() for part in ("i", "input"))
    assert icon["x"] + icon["width"] <= field["x"]
    page.keyboard.type("exercise 3.6\n")
    page.wait_for_url("**/search.html?q=*")
    wait_until_typeset(page)
    check_accessibility(page)
    page.locator(f"{HITS} > a").first.click()
    page.wait_for_url("**/03-least-squares.html#*")
    wait_until_typeset(page)
    expect(page.get_by_role("heading", name="Exercise 3.6")).to_be_in_viewport()


def test_every_passage_has_a_place_and_a_query_stays_text(page, html):
    query = r"<img src=x> \(zzzz\)"
    open_page(page, f"{(html / 'search.html').as_uri()}?q={quote(query)}")
    expect(page.locator(".search-summary")).to_have_text(f"No places found for “{query}”.")
    for entry in page.evaluate("BOOK"):
        ids = set(re.findall(r' id="([^"]+)"', (html / entry["url"]).read_text("utf-8")))
        assert [each for each in entry["passages"] if each["anchor"] not in ids] == []
