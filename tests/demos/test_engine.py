import json
import re

import ipywidgets
import numpy as np
import pytest

from slrlib.demos import Axis, Demo, Draws, Frame, Panel, Redraw, Slider, marks

X = np.linspace(0.123, 0.987, 40)


def draw(slope, **_):
    panel = Panel("", Axis("x"), Axis("y"), [marks.points(X, X / (4 - slope))], description="")
    return Frame([panel] * (1 + (slope == 5)), f"Slope {slope}, reciprocal {1 / (slope - 6):.2f}")


def demo_of(*more, stops=4):
    return Demo("Tilt", [Slider("slope", "Slope", [0, 1, 2, 3, 5, 6][:stops]), *more], draw)


def test_controls_are_traits_that_can_be_observed_and_linked():
    demo, slider, seen = demo_of(), ipywidgets.FloatSlider(max=3), []
    demo.observe(lambda change: seen.append(change.new), "slope")
    ipywidgets.link((slider, "value"), (demo, "slope"))
    slider.value = 2.1
    assert demo.frame.status.startswith("Slope 2,")
    demo.slope = 1
    assert (seen, slider.value) == ([2, 1], 1)


def test_two_demos_keep_their_own_values():
    first, second = demo_of(), demo_of()
    first.slope = 3
    assert second.slope == 0


@pytest.mark.parametrize(
    ("slope", "error", "words"),
    [(6, ZeroDivisionError, "division by zero"), (5, ValueError, "number of panels")],
)
def test_a_failure_is_raised_and_shown_until_the_next_good_frame(slope, error, words):
    demo = demo_of(stops=6)
    widget = demo.widget
    with pytest.raises(error, match=words):
        demo.slope = slope
    assert words in json.loads(widget.news)["error"]
    demo.slope = 1
    assert json.loads(widget.news)["error"] == ""


def test_a_request_moves_several_controls_and_draws_once():
    demo, drawn = demo_of(Draws("draws", "Draws")), []
    demo.draw = lambda **values: drawn.append(values) or draw(**values)
    demo.update({"slope": 2, "draws": 7})
    assert drawn == [{"slope": 2, "draws": range(7)}]
    assert demo.reply()["positions"] == {"slope": 2, "draws": 7}


def test_a_kernel_joins_the_parts_of_a_file_and_keeps_it_until_another_comes():
    demo, seen = demo_of(), []
    demo.update = lambda request, content: seen.append(content)

    def send(content, *buffers):
        message = {"method": "custom", "content": content}
        demo.widget.comm.handle_msg({"content": {"data": message}, "buffers": buffers})

    send({"part": 0}, b"cut off")
    send({"part": 0}, memoryview(b"x,y"))
    send({"part": 1}, memoryview(b"\n1,2"))
    for file in True, "same", False:
        send({"request": {}, "file": file})
    assert seen == [b"x,y\n1,2", b"x,y\n1,2", None]


def test_a_notebook_gets_a_widget_and_the_book_gets_html(monkeypatch):
    live = demo_of()._repr_mimebundle_()
    monkeypatch.setenv("SLRLIB_STATIC_DEMOS", "1")
    demo = demo_of()
    static = demo._repr_mimebundle_()
    assert set(live) == {"text/plain", "application/vnd.jupyter.widget-view+json"}
    assert set(static) == {"text/plain", "text/html"}
    assert live["text/plain"] == static["text/plain"] == "Demo('Tilt')"
    assert "data-slr-demo" in static["text/html"]
    assert "widget" not in vars(demo)


def test_a_page_stores_a_column_once_however_many_frames_use_it():
    html = demo_of().to_html()
    assert html.count("[0.123,0.14515,") == 1


def test_too_many_frames_are_refused_before_any_is_computed():
    demo = demo_of(Slider("other", "Other", range(2_000)))
    demo.draw = None
    with pytest.raises(ValueError, match="8,000 settings, and a page stores at most 5,000"):
        demo.to_html()


def test_a_page_stores_the_first_presses_of_each_counter_from_where_it_opens():
    demo = demo_of(Draws("draws", "Draws"), Redraw("seed", "Again", count=3))
    demo.draws = 50
    stored = json.loads(re.search(r"<script.*?>(.*)</script>", demo.to_html())[1])
    assert stored["start"] == {"slope": 0, "draws": 50, "seed": 0}
    assert {"3,50,0", "3,0,0", "3,12,0", "3,53,0", "3,30050,0", "3,50,2"} < set(stored["frames"])
    assert not {"0,50,3", "0,51,1"} & set(stored["frames"])


@pytest.mark.parametrize("name", ["frame", "widget", "slope", "two words"])
def test_a_control_cannot_take_a_name_that_would_not_work(name):
    with pytest.raises(ValueError, match="name"):
        demo_of(Slider(name, "Other", range(2)))
