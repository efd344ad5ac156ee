"""Three responses as one point in space, and least squares as the nearest point of a plane."""

import numpy as np
from numpy.typing import ArrayLike

from slrlib.demos import Axis, Choice, Demo, Frame, Panel, Slider, marks
from slrlib.regression import Fit, fit

X = np.array([0, 1, 2])
DESIGN = np.column_stack([np.ones(3), X])
INTERCEPTS, SLOPES = np.arange(4), np.arange(5) / 2

# Perpendicular unit vectors. The first two lie in the plane of lines, which is drawn as the floor.
ALONG, ACROSS, UP = np.array([[1, 1, 1], [-1, 0, 1], [-1, 2, -1]]) / np.sqrt([[3], [2], [6]])
# For each view, the directions in space that run rightwards and upwards on the screen.
VIEWS = {
    "At a slant": (ALONG, 0.5 * ACROSS + np.sqrt(0.75) * UP),
    "Edge on": (ALONG, UP),
    "From above": (ALONG, ACROSS),
}


def projection_demo() -> Demo:
    """Show a line through three points beside the same line as a point of a plane in space."""

    def draw(intercept: float, slope: float, middle: float, angle: str) -> Frame:
        line = fit(X, [1, middle, 3])
        yours = DESIGN @ [intercept, slope]
        loss, gap = np.sum((line.y - yours) ** 2), np.sum((line.fitted - yours) ** 2)
        data = Panel(
            "Three points",
            Axis("x", (-0.2, 2.2), ticks={0: "0", 1: "1", 2: "2"}),
            Axis("y", (-1, 7)),
            [
                marks.segments(X, line.y, X, yours, color="second", width=1, dashed=True),
                marks.line(line.intercept, line.slope, label="Least squares"),
                marks.line(intercept, slope, color="second", label="Your line"),
                marks.points(X, line.y, size=70),
            ],
            description="Three points, their least-squares line and your line.",
        )
        status = (
            f"Your loss is {loss:g}: the squared distance from Y to your point. It is the sum of "
            f"SSE, {line.sse:.0f}, and the squared distance from Ŷ to your point, {gap:.2f}."
        )
        return Frame([data, _space(line, yours, angle)], status)

    controls = [
        Slider("intercept", "Your intercept, u", INTERCEPTS, start=3),
        Slider("slope", "Your slope, v", SLOPES, start=1.5),
        Slider("middle", "Middle response, Y₂", [-1, 2, 5], start=5),
        Choice("angle", "See the plane", list(VIEWS)),
    ]
    return Demo("Least squares drops a perpendicular", controls, draw)


def _space(line: Fit, yours: np.ndarray, angle: str) -> Panel:
    def seen(*vectors: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        across, up = np.inner(VIEWS[angle], np.array(vectors))
        return across, up

    def path(*vectors: ArrayLike, color: str, label: str, dashed: bool = False) -> marks.Mark:
        return marks.curve(*seen(*vectors), color=color, label=label, dashed=dashed)

    grid = [[DESIGN @ [u, v] for v in SLOPES[[0, -1]]] for u in INTERCEPTS]
    grid += [[DESIGN @ [u, v] for u in INTERCEPTS[[0, -1]]] for v in SLOPES]
    names = ["0", "Y", "Ŷ"]
    corners = [np.zeros(3), line.y, line.fitted]
    if np.allclose(seen(line.residuals), 0):
        names, corners = ["0", "Y, Ŷ"], corners[:2]
    unmarked = {0.0: ""}  # the screen's directions are not those of the three responses
    return Panel(
        "One point in space",
        Axis("", (-0.7, 9), ticks=unmarked),
        Axis("", (-2.5, 3.5), ticks=unmarked),
        [
            marks.curve(*seen(*grid), color="population", width=0.8, label="Plane of lines"),
            path(line.y, line.fitted, color="fit", label="Residuals"),
            path(line.y, yours, color="second", label="Your misses", dashed=True),
            path(line.fitted, yours, color="ink", label="Move to Ŷ"),
            marks.points(*seen(line.fitted), color="fit", size=130),
            marks.points(*seen(yours), color="second", size=60, label="Your point"),
            marks.points(*seen(line.y), size=50),
            marks.text(*seen(*corners), names, align="right"),
        ],
        description="A grid on a plane. The responses, their fitted values and your line "
        "are the corners of a triangle, whose right angle is at the fitted values.",
        main=True,
    )
