"""Seeds, limits, memory and progress, through each of the four functions."""

import pickle
import threading
import tracemalloc

import numpy as np
import pytest

import slrlib as slr
from slrlib import threads
from slrlib.resampling import stream
from slrlib.resampling.model import ERROR_SHAPES

CARS = slr.load("cars")
RUNS = {
    "samples": lambda x, y, **options: slr.repeated_samples(x, y, n=len(x) // 7, **options),
    "pairs": slr.bootstrap,
    "residual": lambda x, y, **options: slr.bootstrap(x, y, scheme="residual", **options),
    "wild": lambda x, y, **options: slr.bootstrap(x, y, scheme="wild", **options),
    "simulate": lambda x, y, **options: slr.simulate(x, **options),
    "permutation": slr.permutation_test,
}


@pytest.fixture(params=RUNS)
def run(request):
    return lambda x=CARS.x, y=CARS.y, **options: RUNS[request.param](x, y, **options)


def test_a_seed_fixes_the_draws_and_a_longer_run_extends_them(run):
    longer = run(reps=6000, rng=1).slopes
    np.testing.assert_array_equal(run(reps=6000, rng=1).slopes, longer)
    for reps in 1, 2501:
        np.testing.assert_allclose(run(reps=reps, rng=1).slopes, longer[:reps], atol=1e-12)
    assert not np.allclose(run(reps=6000, rng=2).slopes, longer)
    assert not np.allclose(longer[:10], longer[2500:2510])


def test_a_generator_moves_on_and_no_seed_means_fresh_draws(run):
    rng = np.random.default_rng(1)
    first, second = run(reps=9, rng=rng), run(reps=9, rng=rng)
    np.testing.assert_array_equal(first.slopes, run(reps=9, rng=1).slopes)
    assert not np.allclose(first.slopes, second.slopes)
    assert not np.allclose(run(reps=9).slopes, run(reps=9).slopes)


@pytest.mark.parametrize(
    ("name", "mean"),
    [
        ("samples", 3.90044987),
        ("pairs", 3.925339117),
        ("residual", 3.933798523),
        ("wild", 3.938249362),
        ("simulate", 0.9997651017),
        ("permutation", 6.581508516e-05),
    ],
)
def test_the_draws_that_the_chapters_store_have_not_changed(name, mean):
    assert RUNS[name](CARS.x, CARS.y, reps=6000, rng=1).slopes.mean() == pytest.approx(mean, 1e-8)


@pytest.mark.parametrize("reps", [0, -1, 2.5, "9", None, True, np.nan, 10**7 + 1, 10**30])
def test_bad_reps_are_refused(run, reps):
    with pytest.raises(ValueError, match="reps must be"):
        run(reps=reps)


def test_too_many_points_in_all_are_refused(run):
    with pytest.raises(ValueError, match="at most 10,000,000,000 points"):
        run(np.arange(10_000), np.arange(10_000) % 7, reps=10**7)


@pytest.mark.parametrize("rng", [-1, 1.5, "seed"])
def test_bad_seeds_are_refused(run, rng):
    with pytest.raises(ValueError, match="rng must be"):
        run(rng=rng)


@pytest.mark.parametrize(
    ("x", "cause"),
    [
        (np.full(50, 0.1), "constant"),
        (np.where(np.arange(50) == 2, np.nan, CARS.x), "position 2"),
        (np.where(np.arange(50) == 2, np.inf, CARS.x), "position 2"),
        (CARS.x.astype(str), "text"),
        (CARS.x + 1j, "complex"),
        (np.ones((50, 2)), "one column"),
    ],
)
def test_bad_data_are_refused(run, x, cause):
    with pytest.raises(ValueError, match=cause):
        run(x)


@pytest.mark.parametrize(
    "form", [list, np.float32, np.int8, lambda x: x[:, None], lambda x: np.repeat(x, 2)[::2]]
)
def test_the_form_of_the_input_makes_no_difference(run, form):
    expected = run(reps=20, rng=1).slopes
    np.testing.assert_array_equal(run(form(CARS.x), reps=20, rng=1).slopes, expected)


def test_masked_pairs_are_left_out(run):
    x = np.ma.array([*CARS.x, 99], mask=[False] * 50 + [True])
    expected = run(reps=20, rng=1).slopes
    np.testing.assert_array_equal(run(x, [*CARS.y, 0], reps=20, rng=1).slopes, expected)


@pytest.mark.parametrize("move", [lambda x: x + 1e9, lambda x: x.astype(int) + 17 * 10**17])
def test_an_offset_leaves_the_slopes_alone(run, move):
    expected = run(reps=200, rng=1).slopes
    np.testing.assert_allclose(run(move(CARS.x), reps=200, rng=1).slopes, expected, atol=1e-12)


def test_results_are_frozen_and_can_be_saved(run):
    result = run(reps=20, rng=1)
    with pytest.raises(ValueError, match="read-only"):
        result.slopes[0] = 0
    with pytest.raises(AttributeError):
        result.slope = 0
    assert repr(pickle.loads(pickle.dumps(result))) == repr(result)
    assert "<table" in result._repr_html_()


@pytest.mark.parametrize(("n", "reps"), [(70, 150_000), (3000, 3000), (200_000, 40)])
def test_working_memory_is_bounded(run, n, reps):
    x, y = np.random.default_rng(1).normal(size=(2, n))
    tracemalloc.start()
    run(x, y, reps=reps, rng=1)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak - 16 * reps < 32e6


def test_threads_change_no_result(run, monkeypatch):
    results = []
    for cores in 1, 3:
        monkeypatch.setattr(threads, "_cores", lambda cores=cores: cores)
        results.append(run(reps=30_000, rng=1).slopes)
    np.testing.assert_array_equal(*results)


@pytest.mark.parametrize("in_main_thread", [True, False])
def test_an_interrupt_or_an_error_stops_every_thread(monkeypatch, in_main_thread):
    monkeypatch.setattr(threads, "_cores", lambda: 3)
    done, before = [], threading.active_count()

    def statistics(draws):
        done.append(1)
        if len(done) > 5 and (threading.current_thread() is caller) == in_main_thread:
            raise KeyboardInterrupt
        return draws.sum(axis=1)

    caller = threading.current_thread()
    long_run = stream.Stream(lambda rng, count: rng.random((count, 40)), n=40, reps=10**7, rng=1)
    with pytest.raises(KeyboardInterrupt):
        long_run.map(statistics)
    assert len(done) < 2000  # of 4,000 batches
    assert threading.active_count() == before


def test_only_long_runs_show_progress(run, capsys, monkeypatch):
    quiet = run(reps=10_000, rng=1)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(stream, "_POINTS_IN_A_LONG_RUN", 1000)
    np.testing.assert_array_equal(run(reps=10_000, rng=1).slopes, quiet.slopes)
    assert "Resampling" in capsys.readouterr().err


def test_replicates_can_be_asked_for_in_any_order():
    boot = slr.bootstrap(CARS.x, CARS.y, reps=6000, rng=1)
    wanted = [5999, 0, 2500, 0, 2499, -1]
    np.testing.assert_array_equal(boot.rows(wanted), [boot.rows(r % 6000) for r in wanted])


@pytest.mark.parametrize("replicate", [10, -11, 1.5, "0", None, [0, 10], [], range(10**12)])
def test_bad_replicates_are_refused(replicate):
    with pytest.raises(ValueError, match="replicate"):
        slr.bootstrap(CARS.x, CARS.y, reps=10, rng=1).rows(replicate)


@pytest.mark.parametrize("x_noise", [0, 1])
@pytest.mark.parametrize("errors", ERROR_SHAPES)
def test_a_simulation_that_stops_inside_a_batch_begins_the_longer_one(errors, x_noise):
    options = {"errors": errors, "x_noise": x_noise, "correlation": 0.5, "rng": 1}
    short, long = (slr.simulate(CARS.x, reps=reps, **options) for reps in (603, 1200))
    np.testing.assert_array_equal(short.sample(range(603)), long.sample(range(603)))
