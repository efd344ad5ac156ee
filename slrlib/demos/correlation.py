"""Set the correlation of a cloud of points, and regress either variable on the other."""

import numpy as np

import slrlib as slr
from slrlib.demos import Axis, Choice, Demo, Frame, Panel, Redraw, Slider, marks, portable

POINTS = 51  # so that SST = n − 1 is a round 50 in standard units
ENDS = np.array([-3.5, 3.5])


@portable
def correlation_demo() -> Demo:
    """Show both regression lines in standard units, beside the split of the sum of squares."""

    def draw(r: float, response: str, seed: int) -> Frame:
        x, y = _cloud(r, seed)
        on_x, on_y = slr.fit(x, y), slr.fit(y, x)
        vertical = response == "y"
        fit, predictor = (on_x, "x") if vertical else (on_y, "y")
        ssr = np.sum((fit.fitted - fit.y_mean) ** 2)
        color = "fit" if vertical else "second"
        feet = (x, fit.fitted) if vertical else (fit.fitted, y)
        scatter = Panel(
            "Two least-squares lines",
            Axis("x, in standard units", ENDS),
            Axis("y, in standard units", ENDS),
            [
                marks.segments(x, y, *feet, color=color, width=1, opacity=0.6),
                marks.curve(ENDS, on_x.predict(ENDS), width=2.5, label="y on x"),
                marks.curve(
                    on_y.predict(ENDS), ENDS, color="second", width=2.5, dashed=True, label="x on y"
                ),
                marks.points(x, y, size=26),
            ],
            description="Scatterplot with the line of y on x and the line of x on y, and a "
            f"{'vertical' if vertical else 'horizontal'} stroke for each residual.",
            height=290,
        )
        sums = [fit.syy, ssr, fit.sse]
        split = Panel(
            f"The variation in {response}",
            Axis("", ticks={0: "SST", 1: "SSR", 2: "SSE"}),
            Axis("Sum of squares", (0, 1.1 * fit.syy)),
            [
                marks.bars(0, fit.syy, color="population"),
                marks.bars(1, ssr),
                marks.bars(2, fit.sse, base=ssr, color=color),
                marks.text([0, 1, 2], [fit.syy, ssr, fit.syy], [f"{s:.1f}" for s in sums]),
            ],
            description="Bars for SST, SSR and SSE. The last two add up to the first.",
            height=290,
        )
        status = (
            f"The line of {response} on {predictor} predicts "
            f"{response} = {fit.slope:z.1f}{predictor}. "
            f"R² = {ssr:.1f} / {fit.syy:.1f} = {fit.r_squared:.2f}."
        )
        return Frame([scatter, split], status.replace("-", "−"))

    controls = [
        Slider("r", "Correlation r", np.arange(-10, 11) / 10, start=0.6, text="{:.1f}"),
        Choice("response", "Predict", {"y from x": "y", "x from y": "x"}),
        Redraw("seed", "New points", count=3),
    ]
    return Demo("Correlation, R² and the two regression lines", controls, draw)


def _cloud(r: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Points in standard units whose correlation is exactly r."""
    x, other = np.random.default_rng(seed).normal(size=(2, POINTS))
    # Residuals have no correlation with x at all, which fresh noise has only on average.
    noise = slr.fit(x, other).residuals
    x, noise = ((values - values.mean()) / values.std(ddof=1) for values in (x, noise))
    return x, r * x + np.sqrt(1 - r**2) * noise
