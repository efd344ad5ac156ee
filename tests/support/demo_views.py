"""What a reader sees of a demo: a picture that does not drift, in view with its controls."""

from tests.support.demo_checks import opening, use

# Whether a finger could touch all of a part: it is on the screen, and nothing lies over it.
IN_VIEW = """(part) => {
  const { left, right, top, bottom } = part.getBoundingClientRect();
  const heights = [top + 2, (top + bottom) / 2, bottom - 2];
  return heights.every((y) => part.contains(document.elementFromPoint((left + right) / 2, y)));
}"""
SCROLL_TO = """(part, top) =>
  scrollBy({ top: part.getBoundingClientRect().top - top, behavior: "instant" })"""
HEADER = 58  # the book's own, which stays at the top of the screen


def picture(demo):
    """All that is drawn. Vega orders an axis's ticks by age, and leaves out spent ones."""
    return demo.locator(".slr-panels").evaluate(
        """(panels) => [...panels.querySelectorAll("svg :not(g), figcaption, p, li")]
             .map((part) => [part.textContent, ...[...part.attributes].map((a) => a.value).sort()])
             .map(String).sort()"""
    )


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


def check_the_controls_stay_in_view(demo):
    console = demo.locator(".slr-console")
    console.evaluate(SCROLL_TO, HEADER)
    top_main = min(demo.locator(".slr-main").all(), key=lambda main: main.bounding_box()["y"])
    assert console.evaluate(IN_VIEW) and top_main.evaluate(IN_VIEW)
    for result in demo.locator(".slr-plot, .slr-status").all():
        result.evaluate(SCROLL_TO, HEADER + console.bounding_box()["height"] + 4)
        assert console.evaluate(IN_VIEW) and result.evaluate(IN_VIEW)
