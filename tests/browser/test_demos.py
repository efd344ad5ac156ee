"""Demos in a browser: every one in the built book, then the engine alone, static and in Lab."""

import json
import re
from collections import Counter

import nbformat
import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import slrlib as slr
from slrlib.demos import (
    Axis,
    Choice,
    Demo,
    Draws,
    Frame,
    Panel,
    Redraw,
    Slider,
    Toggle,
    marks,
)
from slrlib.demos.bootstrap import bootstrap_demo
from slrlib.demos.engine import assets
from slrlib.demos.engine.wording import equation, number
from slrlib.demos.least_squares import least_squares_demo
from slrlib.demos.sampling import sampling_demo
from tools.browser import PATIENCE_MS, open_page
from tools.contents import pages

HOSTILE = '<b>&"$x_1$</script>'
DATA = slr.load("handspan")

# What is in the SVG: for each mark, the row behind each item and the pixel at which it stands.
DRAWN = """(figure) => Object.fromEntries(
  [...figure.querySelectorAll("g.role-mark")].flatMap((group) => {
    const name = group.getAttribute("class").match(/(mark\\d+)_marks/)?.[1];
    const { items = [], group: panel } = group.firstChild?.__data__.mark ?? {};
    const rows = items.map(({ datum: row, x, y }) => ({
      x: row.x, y: row.y, x2: row.x2, y2: row.y2, across: x / panel.width, up: 1 - y / panel.height,
    }));
    return name ? [[name, rows]] : [];
  }))"""


def use(demo, name, position):
    """Work a control as a reader does, and wait for the answer."""
    inputs = demo.locator(f'[name="{name}"]')
    before = demo.get_attribute("data-updates")
    match inputs.first.evaluate("(input) => input.type"):
        case "range":
            inputs.fill(str(position))
        case "select-one":
            inputs.select_option(str(position))
        case "checkbox":
            inputs.press("Space")
        case _:
            demo.locator(f'[name="{name}"][value="{position}"]').click()
    expect(demo).not_to_have_attribute("data-updates", before, timeout=PATIENCE_MS)


def live(demo):
    expect(demo).to_have_attribute("data-updates", re.compile(r"\d"), timeout=PATIENCE_MS)
    return demo


def check_shown(demo, frame, others=()):
    """The words, rows and pixels on show are those of `frame`, and none is outside its panel."""
    assert demo.locator(".slr-status").text_content() == frame["status"] != ""
    assert demo.locator(".slr-error").text_content() == ""
    figures = demo.locator("figure").all()
    for figure, (at, panel) in zip(figures, frame["panels"].items(), strict=True):
        assert figure.locator(".slr-title").text_content() == panel["title"]
        described = figure.locator(".slr-plot").get_attribute("aria-label")
        assert panel["description"] and described.startswith(panel["description"])
        drawn = figure.evaluate(DRAWN)
        assert any(drawn.values()), f"{panel['title']} is empty"
        for name, items in drawn.items():
            columns = panel["data"][name]
            if name in panel["running"]:
                parts = [columns, *(other["panels"][at]["data"][name] for other in others)]
                heights = np.sum([part["y"] for part in parts], axis=0)
                assert sorted(item["y"] for item in items) == pytest.approx(sorted(heights))
                assert all(0 <= item["up"] <= 1 for item in items)
            else:
                check_mark(items, columns, panel)


def check_mark(items, columns, panel):
    """A mark holds the values of its columns, and stands where its axes put them."""
    assert bool(items) == all(columns.values())
    for axis, share in ("x", "across"), ("y", "up"):
        placed = [item for item in items if item[axis] is not None]
        assert all(-0.01 < item[share] < 1.01 for item in placed)
        column = axis + "2" if axis + "2" in columns else axis
        if items and column in columns:
            assert {item[column] for item in items} - {None} == set(columns[column]) - {None}
        if column == axis and not (axis == "y" and panel["running"]):
            low, high = panel["signals"][axis + "Range"]
            shares = [(item[axis] - low) / (high - low) for item in placed]
            assert [item[share] for item in placed] == pytest.approx(shares, abs=1e-6)


def operate_every_control(demo):
    """Set each control to its ends and its middle, checking against the frames in the page."""
    stored = json.loads(demo.locator("script").text_content())
    pool, positions, draws = stored["pool"], dict(stored["start"]), stored.get("draws", {})

    def unpack(at):
        value = pool[at]
        return {k: unpack(v) for k, v in value.items()} if isinstance(value, dict) else value

    def frame(**change):
        return unpack(stored["frames"][",".join(map(str, (positions | change).values()))])

    if buttons := draws.get("name"):
        use(demo, buttons, 0)
        check_shown(demo, frame(**{buttons: 0}))
        totals = Counter()
        for step in (*Draws.STEPS, 1):
            use(demo, buttons, step)
            totals[step] += step
            frames = {s: frame(**{buttons: f"{s}:{total}"}) for s, total in totals.items()}
            check_shown(demo, frames.pop(step), list(frames.values()))
            assert demo.locator("[data-count]").text_content() == f"{totals.total():,}"
        use(demo, buttons, 0)
        use(demo, buttons, 100)
        positions[buttons] = "100:100"
    check_shown(demo, frame())
    for at, name in enumerate(positions):
        if name == buttons:
            continue
        count = len({key.split(",")[at] for key in stored["frames"]})
        cycles = demo.locator(f'button[name="{name}"]').count()
        stops = [(positions[name] + 1) % count] if cycles else [count - 1, 0, count // 2]
        for position in stops:
            if position != positions[name]:
                use(demo, name, position)
                positions[name] = position
                check_shown(demo, frame())


@pytest.mark.parametrize("source", pages(), ids=lambda source: source.source.stem)
def test_every_demo_in_the_book_shows_what_python_computed(page, site, html, source):
    text = (html / source.html).read_text("utf-8")
    if "data-slr-demo" not in text:
        assert not source.number.isdigit(), "every chapter has a demo"
        assert "slr-vega.js" not in text
        return
    assert len(text.encode()) < 1_500_000
    open_page(page, site + source.html)
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    for demo in page.locator("[data-slr-demo]").all():
        operate_every_control(live(demo))


@pytest.fixture
def show(new_page, tmp_path):
    """Opens a demo from a file, on a page of its own."""

    def open_demo(demo, **options):
        page = new_page(**options)
        page.goto(assets.write_page(tmp_path, demo.to_html()).as_uri())
        return page.locator("[data-slr-demo]")

    return open_demo


def check_histograms(demo, replicates, draws):
    """Both histograms count exactly these draws, and give their mean and standard deviation."""
    columns = replicates.intercepts[draws], replicates.slopes[draws]
    for figure, values in zip(demo.locator("figure").all()[1:], columns, strict=True):
        lefts, counts = np.array(
            sorted((i["x"], i["y"]) for i in figure.evaluate(DRAWN)["mark0"])
        ).T
        described = figure.locator(".slr-plot").get_attribute("aria-label")
        below, above = (
            int(found[1]) if (found := re.search(rf"(\d+) {side}", described)) else 0
            for side in ("below", "above")
        )
        assert below + counts.sum() + above == len(values)
        # Edges reach the browser rounded, so a count need only be right within that rounding.
        slack = (lefts[1] - lefts[0]) / 30
        least, most = (np.sum(values[:, None] < lefts + s, axis=0) for s in (-slack, slack))
        left_of_each = below + np.cumsum(counts) - counts
        assert np.all((least <= left_of_each) & (left_of_each <= most))
        summary = (
            f"Mean {number(values.mean())}, standard deviation {number(values.std(ddof=1), 3)}"
        )
        assert summary in described


def press_some_buttons(demo):
    """Press four buttons of a demo that opened at 1,000, and return the draws that it holds."""
    for step in 10_000, 1, 10, 1:
        use(demo, "draws", step)
    runs = Draws("draws", "", start=1_000).stored()
    return np.concatenate([runs[key] for key in ("1000:1000", "10000:10000", "10:10", "1:2")])


def test_the_sampling_demo_shows_the_numbers_of_repeated_samples(show):
    demo = live(show(sampling_demo(DATA)))
    draws = press_some_buttons(demo)
    for position, n in (0, 10), (1, 30):
        use(demo, "n", position)
        samples = slr.repeated_samples(DATA.x, DATA.y, n=n, reps=draws.max() + 1, rng=1)
        check_histograms(demo, samples, draws)
        latest = equation(samples.intercepts[draws[-1]], samples.slopes[draws[-1]])
        expect(demo.locator(".slr-status")).to_contain_text(f"of {n} gives {latest}")
    operate_every_control(live(show(sampling_demo(DATA, sizes=[30]))))


def test_the_bootstrap_demo_shows_the_numbers_of_bootstrap(show):
    sample = slr.Data(DATA.x[:30], DATA.y[:30])
    demo = live(show(bootstrap_demo(DATA, sample=sample)))
    draws = press_some_buttons(demo)
    boot = slr.bootstrap(sample.x, sample.y, reps=draws.max() + 1, rng=1)
    check_histograms(demo, boot, draws)
    expect(demo).to_contain_text(f"Sample: {number(boot.slope)}")
    expect(demo).to_contain_text(f"Population: {number(DATA.fit().slope)}")
    operate_every_control(demo)


def test_the_least_squares_demo_reaches_the_fit_by_keyboard(show):
    demo, fit = live(show(least_squares_demo(DATA))), DATA.fit()
    for key in ["Tab", "Home", *["ArrowRight"] * 10] * 2:
        demo.page.keyboard.press(key)
    expect(demo.get_by_role("status")).to_contain_text(
        f"{equation(fit.intercept, fit.slope)}, has loss {fit.sse:,.0f}. No line does better"
    )
    slider = demo.get_by_role("slider", name="Slope")
    expect(slider).to_have_attribute("aria-valuetext", number(fit.slope))


def every_mark(scale, seed, shown, name):
    x = np.linspace(0, 4, 9)
    y = scale * np.random.default_rng(seed).normal(size=x.size)
    drawn = [
        marks.strip(1, 2, label=HOSTILE),
        marks.band(x, y - 1, y + 1),
        marks.bars(x, y, thickness=0.2),
        marks.histogram(y, (-1, 1), bins=4, outline=True),
        marks.mean_rule(y, near=0),
        marks.curve(x, [y, -y]),
        marks.segments(x, y, x + 1, 0),
        marks.residuals(x, y, 1, scale),
        marks.rule(y=scale),
        marks.line(1, scale).when(shown),
        marks.text(2, 0, name),
        *[marks.points(x, y)] * shown,
    ]
    axes = Axis(name), Axis("y", ticks={0: HOSTILE})
    return Frame([Panel(name, *axes, drawn, description=name)], f"{scale} {seed} {shown} {name}")


def test_every_kind_of_control_and_mark_works(show):
    controls = [
        Slider("scale", HOSTILE, [1, 2, 3]),
        Redraw("seed", HOSTILE, count=2),
        Toggle("shown", HOSTILE),
        Choice("name", HOSTILE, [HOSTILE, *"abcde"]),
    ]
    demo = live(show(Demo(HOSTILE, controls, every_mark)))
    expect(demo.locator("svg text", has_text=HOSTILE)).to_have_text([HOSTILE] * 3)
    operate_every_control(demo)
    assert demo.locator("b").count() == 0
    use(demo, "seed", 0)
    expect(demo.get_by_role("status")).to_have_text("2 0 True c")


def test_a_button_that_has_run_out_says_so(show):
    demo = live(show(sampling_demo(DATA, sizes=[30])))
    for _ in range(Draws.STORED_PRESSES + 1):
        use(demo, "draws", 1)
    expect(demo.get_by_role("alert")).to_contain_text("20 presses of each button")
    expect(demo.locator("[data-count]")).to_have_text("1,020")


@pytest.mark.parametrize("script", [True, False], ids=["live", "without JavaScript"])
def test_on_a_phone_it_fits_and_names_show_as_typed(show, script):
    made = bootstrap_demo(slr.Data(DATA.x, DATA.y, HOSTILE, HOSTILE))
    demo = show(made, viewport={"width": 375, "height": 700}, java_script_enabled=script)
    if script:
        live(demo)
    expect(demo.locator("svg text", has_text=HOSTILE)).to_have_text([HOSTILE] * 2)
    assert demo.locator("b").count() == 0
    for part in demo.locator(".slr-plot svg, button, li").all():
        box = part.bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= 375
    assert demo.locator("button").first.is_enabled() == script


def test_on_paper_the_panels_stay_side_by_side(show):
    demo = live(show(least_squares_demo(DATA), viewport={"width": 520, "height": 700}))
    demo.page.emulate_media(media="print")
    left, right = (svg.bounding_box() for svg in demo.locator(".slr-plot svg").all())
    assert left["y"] == right["y"]
    assert left["x"] + left["width"] < right["x"] < right["x"] + right["width"] < 520


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_is_accessible(show, scheme):
    demo = live(show(sampling_demo(DATA, sizes=[10, 30])))
    demo.page.add_style_tag(content=f"html {{ color-scheme: {scheme}; background: Canvas }}")
    options = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "preload": False}
    assert Axe().run(demo.page, options=options).response["violations"] == []


NOTEBOOK = [
    f"""import time, ipywidgets, slrlib as slr
from slrlib.demos.sampling import sampling_demo
data = slr.load("handspan")
demo = sampling_demo(slr.Data(data.x, data.y, {HOSTILE!r}))
demo""",
    """box = ipywidgets.IntText()
ipywidgets.link((demo, "draws"), (box, "value"))
draw = demo.draw
demo.draw = lambda draws, n: draw(draws, n) if n != 100 else 1 / 0
time.sleep(3)  # the demo must still come alive when it is shown by a busy kernel
box""",
]


def test_in_jupyterlab_the_kernel_draws_without_a_cap_and_shows_its_errors(page, lab):
    cells = [nbformat.v4.new_code_cell(source) for source in NOTEBOOK]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), lab.root / "demo.ipynb")
    lab.open(page, "demo.ipynb")
    lab.run_all(page)
    demo, box = live(page.locator("[data-slr-demo]")), page.locator(".widget-text input")
    expect(demo.locator("svg text", has_text=HOSTILE)).to_have_text(HOSTILE)

    # Presses that come faster than the kernel answers all count.
    button = demo.get_by_role("button", name="+10,000")
    button.evaluate("(button) => { for (let press = 0; press < 25; press++) button.click() }")
    expect(box).to_have_value("251000", timeout=PATIENCE_MS)
    samples = slr.repeated_samples(DATA.x, DATA.y, n=30, reps=251_000, rng=1)
    latest = equation(samples.intercepts[-1], samples.slopes[-1])
    expect(demo.locator(".slr-status")).to_contain_text(latest, timeout=PATIENCE_MS)
    check_histograms(demo, samples, slice(None))

    box.fill("7")
    box.press("Enter")
    expect(demo.locator("[data-count]")).to_have_text("7", timeout=PATIENCE_MS)

    demo.get_by_role("radio", name="30").press("ArrowDown")
    expect(demo.get_by_role("alert")).to_contain_text("ZeroDivisionError", timeout=PATIENCE_MS)
    page.keyboard.press("ArrowUp")  # the focus has stayed in the demo
    expect(demo.locator(".slr-error")).to_be_empty(timeout=PATIENCE_MS)
    lab.close(page)
