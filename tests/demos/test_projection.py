"""The picture in space keeps the distances that the chapter speaks of."""

import numpy as np
import pytest

from slrlib.demos.projection import VIEWS, projection_demo


def frame(intercept=3, slope=1.5, middle=5, angle="At a slant"):
    return projection_demo().draw(intercept=intercept, slope=slope, middle=middle, angle=angle)


def side(label, **settings):
    """One side of the triangle, as it is drawn."""
    (mark,) = [m for m in frame(**settings).panels[1].flat_marks() if m.label == label]
    return np.diff([mark.columns["x"], mark.columns["y"]]).ravel()


@pytest.mark.parametrize(
    ("settings", "loss", "sse", "gap"),
    [
        ({}, "13.25", "6", "7.25"),
        ({"intercept": 2, "slope": 1}, "6", "6", "0.00"),
        ({"intercept": 1, "slope": 1, "middle": 2}, "0", "0", "0.00"),
        ({"intercept": 0, "slope": 0, "middle": -1}, "11", "6", "5.00"),
    ],
)
def test_the_loss_is_split_as_worked_by_hand(settings, loss, sse, gap):
    status = frame(**settings).status
    assert f"loss is {loss}:" in status and f"SSE, {sse}," in status and f"point, {gap}." in status


@pytest.mark.parametrize("view", VIEWS)
def test_no_view_stretches_space(view):
    assert np.inner(VIEWS[view], VIEWS[view]) == pytest.approx(np.eye(2))


def test_edge_on_the_residuals_stand_upright_on_a_flat_plane():
    assert side("Residuals", angle="Edge on") == pytest.approx([0, -np.sqrt(6)])
    assert side("Move to Ŷ", angle="Edge on")[1] == pytest.approx(0)


def test_from_above_the_responses_hide_their_fitted_values():
    assert side("Residuals", angle="From above") == pytest.approx([0, 0])
    assert np.sum(side("Move to Ŷ", angle="From above") ** 2) == pytest.approx(7.25)
