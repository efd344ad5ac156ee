"""Every demo in the built book."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.demo_checks import live, opening, operate_every_control, use
from tools.browser import open_page
from tools.contents import pages

CHAPTERS = [source for source in pages() if source.number.isdigit()]
every_chapter = pytest.mark.parametrize("source", CHAPTERS, ids=lambda source: source.source.stem)

# Whether a finger could touch all of a part: it is on the screen, and nothing lies over it.
IN_VIEW = """(part) => {
  const { left, right, top, bottom } = part.getBoundingClientRect();
  const heights = [top + 2, (top + bottom) / 2, bottom - 2];
  return heights.every((y) => part.contains(document.elementFromPoint((left + right) / 2, y)));
}"""
SCROLL_TO = """(part, top) =>
  scrollBy({ top: part.getBoundingClientRect().top - top, behavior: "instant" })"""
HEADER = 58  # the book's own, which stays at the top of the screen
CONTRAST = """(line) => {
  const luminance = (color) => color.match(/[\\d.]+/g).slice(0, 3)
    .map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4)
    .reduce((sum, value, at) => sum + value * [0.2126, 0.7152, 0.0722][at], 0.05);
  const page = getComputedStyle(line.closest(".slr-demo")).backgroundColor;
  const ratio = luminance(getComputedStyle(line).stroke) / luminance(page);
  return Math.max(ratio, 1 / ratio);
}"""


def demos_of(page, url):
    open_page(page, url)
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    return [live(demo) for demo in page.locator("[data-slr-demo]").all()]


def picture(demo):
    """All that is drawn. Vega orders an axis's ticks by age, and leaves out spent ones."""
    return demo.locator(".slr-panels").evaluate(
        """(panels) => [...panels.querySelectorAll("svg :not(g), figcaption, p, li")]
             .map((part) => [part.textContent, ...[...part.attributes].map((a) => a.value).sort()])
             .map(String).sort()"""
    )


@pytest.mark.parametrize("source", pages(), ids=lambda source: source.source.stem)
def test_a_demo_shows_what_python_computed_and_never_drifts(page, site, html, source):
    text = (html / source.html).read_text("utf-8")
    if "data-slr-demo" not in text:
        assert not source.number.isdigit(), "every chapter has a demo"
        assert "slr-vega.js" not in text
        return
    assert len(text.encode()) < 1_500_000
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    demos = demos_of(page, site + source.html)
    assert not [url for url in requests if "/python/" in url], "reading needs no Python"
    page.evaluate("slrPython.load = () => {}")  # nor do the stored frames
    for demo in demos:
        check_the_picture_returns(demo)
        operate_every_control(demo)
    assert not [url for url in requests if "/python/" in url]


def check_the_picture_returns(demo):
    """Take every control away and back four times, and find the picture that was drawn first."""
    first = picture(demo)
    trips = [(name, 0 if at else 1, at) for name, at in opening(demo).items()]
    # A lone button has no way back. Draw buttons return by a reset and one press.
    trips = [trip for trip in trips if demo.locator(f'button[name="{trip[0]}"]').count() != 1]
    for name, away, back in trips * 4:
        use(demo, name, away)
        assert picture(demo) != first
        use(demo, name, back)
    assert trips and picture(demo) == first


@every_chapter
def test_on_a_phone_the_controls_are_in_view_with_each_result(new_page, site, source):
    page = new_page(viewport={"width": 390, "height": 720})
    for demo in demos_of(page, site + source.html):
        console = demo.locator(".slr-console")
        console.evaluate(SCROLL_TO, HEADER)
        top_main = min(demo.locator(".slr-main").all(), key=lambda main: main.bounding_box()["y"])
        assert console.evaluate(IN_VIEW) and top_main.evaluate(IN_VIEW)
        for result in demo.locator(".slr-plot, .slr-status").all():
            result.evaluate(SCROLL_TO, HEADER + console.bounding_box()["height"] + 4)
            assert console.evaluate(IN_VIEW) and result.evaluate(IN_VIEW)


def test_no_note_on_a_histogram_lies_across_its_curves(page, site):
    (demo,) = demos_of(page, site + "book/10-bootstrap.html")
    use(demo, "overlay", 1)
    for figure in demo.locator("figure").all()[1:]:
        notes = figure.locator("svg text", has_text=re.compile("below|above")).all()
        top = figure.locator(".role-frame .background").first.bounding_box()["y"]
        assert notes
        for box in (note.bounding_box() for note in notes):
            assert box["y"] + box["height"] <= top + 1


def test_every_miss_can_be_seen_with_three_points(page, site):
    (demo,) = demos_of(page, site + "book/11-inference.html")
    use(demo, "n", 0)
    for figure in demo.locator("figure").all():
        boxes = [mark.bounding_box() for mark in figure.locator(".mark-symbol path").all()]
        expect(figure.locator(".slr-legend")).to_contain_text(f"Misses ({len(boxes)})")
        assert min(box["width"] for box in boxes) > 6


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_true_line_stands_out(new_page, site, scheme):
    (demo,) = demos_of(new_page(color_scheme=scheme), site + "book/12-prediction.html")
    assert demo.locator("line[stroke*=truth]").first.evaluate(CONTRAST) > 5
