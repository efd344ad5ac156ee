import json
from functools import partial

import numpy as np
import pytest

import slrlib as slr
from slrlib.demos.analysis import analysis_demo
from slrlib.demos.bootstrap import bootstrap_demo
from slrlib.demos.engine.estimates import Run
from slrlib.demos.least_squares import least_squares_demo
from slrlib.demos.sampling import sampling_demo
from tests.support.demos import beyond

X, Y = np.arange(1.0, 6), np.array([2.0, 4, 5, 4, 5])
MANY = np.random.default_rng(1).normal(size=(2, 100_000))
AWKWARD = {
    "two points": (X[:2], Y[:2]),
    "an exact line": (X, 2 * X),
    "constant y": (X, 0 * X + 0.1),
    "offset": (X + 1e9, Y),
    "long integers": (1_700_000_000_000_000_000 + 100 * np.arange(5), Y),
    "huge": (X * 1e200, Y * 1e200),
    "tiny": (X * 1e-200, Y * 1e-200),
    "x mostly constant": (slr.load("anscombe4").x, slr.load("anscombe4").y),
    "100,000 rows": MANY,
}


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("make", [sampling_demo, bootstrap_demo])
@pytest.mark.parametrize("columns", AWKWARD.values(), ids=AWKWARD)
def test_any_data_gives_a_small_frame_that_counts_every_draw(make, columns):
    demo = make(slr.Data(*columns))
    demo.draws = 4_321
    for panel in demo.frame.panels[1:]:
        bars, missed, *_ = panel.flat_marks()
        assert bars.columns["y"].sum() + beyond(missed) == 4_321
    assert len(json.dumps(demo.reply())) < 100_000


def test_the_status_admits_to_draws_that_had_no_line():
    assert "has no line" in sampling_demo(slr.load("anscombe4")).frame.status
    assert "has no line" not in sampling_demo(slr.load("handspan")).frame.status


@pytest.mark.parametrize("rng", [None, np.random.default_rng(1)])
def test_earlier_draws_stay_as_a_run_grows_whatever_the_seed(rng):
    run = Run(partial(slr.bootstrap, X, Y), rng)
    before = run.values("slope", range(10))
    assert np.array_equal(before, run.values("slope", range(10_000))[:10])


@pytest.mark.parametrize("make", [sampling_demo, bootstrap_demo, least_squares_demo, analysis_demo])
def test_what_is_not_data_is_refused_with_the_way_to_make_it(make):
    with pytest.raises(ValueError, match=r"slr\.Data\(x, y\); got a Fit"):
        make(slr.fit(X, Y))


def test_one_size_will_do_but_it_must_be_a_count():
    assert sampling_demo(slr.Data(X, Y), sizes=3).n == 3
    with pytest.raises(ValueError, match="sizes"):
        sampling_demo(slr.Data(X, Y), sizes=[2.5])
