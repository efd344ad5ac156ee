"""Panels as Vega-Lite charts over named data sets, compiled to Vega.

They are plain dictionaries: importing Altair to build them would add two seconds to each chapter.
"""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import vl_convert

from slrlib.demos.engine.marks import Look

Spec = dict[str, Any]
AxisText = tuple[str, tuple[tuple[float, str], ...]]  # the title, and any named ticks

INK = "currentColor"
FONT_SIZE = 12
_CONFIG = {
    "aria": False,  # a panel has one description, which says more than a label on each dot
    "font": "system-ui, sans-serif",
    "view": {"stroke": None},
    "text": {"color": INK, "fontSize": FONT_SIZE},
    "axis": {
        **dict.fromkeys(["domainColor", "gridColor", "labelColor", "tickColor", "titleColor"], INK),
        **dict.fromkeys(["domainOpacity", "tickOpacity"], 0.5),
        "gridOpacity": 0.08,
        "labelFlush": False,
        "labelFontSize": FONT_SIZE - 1,
        "labelSeparation": 6,
        "titleFontSize": FONT_SIZE,
        "titleFontWeight": "normal",
    },
}
_SHORT_LABEL = (
    "abs(datum.value) >= 1e5 ? format(datum.value, '.12~s') : "
    "datum.value && abs(datum.value) < 1e-3 ? format(datum.value, '.6~e') : datum.label"
)


def _quantity(field: str, **options: Any) -> Spec:
    return {"field": field, "type": "quantitative", **options}


def _chart(mark: Spec, transform: Sequence[Spec] = (), **encoding: Spec) -> Spec:
    return {"mark": mark, "transform": list(transform), "encoding": encoding}


def _calculated(**formulas: str) -> list[Spec]:
    return [{"calculate": formula, "as": name} for name, formula in formulas.items()]


def _aggregated(by: list[str], **columns: tuple[str, str]) -> Spec:
    """Each new column is an operation, such as "sum", on an old one."""
    operations = [{"op": op, "field": old, "as": new} for new, (op, old) in columns.items()]
    return {"aggregate": operations, "groupby": by}


_X, _Y = _quantity("x"), _quantity("y", stack=None)
_X2, _Y2 = {"field": "x2"}, {"field": "y2"}
_WORDS = {"field": "words", "type": "nominal"}


def data_name(position: int) -> str:
    """Name the data set of a panel's mark."""
    return f"mark{position}"


@lru_cache(maxsize=256)
def spec(looks: tuple[Look, ...], x_axis: AxisText, y_axis: AxisText, height: int) -> str:
    """Return the Vega specification, as JSON, of a panel with no data in it yet."""
    # Fixed margins keep the plot still while its tick labels change.
    left = max([60, *(26 + 6 * len(name) for _, name in y_axis[1])])
    x_scale, y_scale = (
        {"domain": {"expr": name}, "nice": False, "zero": False} for name in ("xRange", "yRange")
    )
    y_guide = _guide(y_axis, "height", 50, titleX=14 - left)
    if any(look.running for look in looks):  # only the browser knows how tall the sums are
        y_scale = {"zero": True, "nice": True}
        y_guide["tickMinStep"] = 1
    # One invisible point carries the axes, and gives an empty running histogram some height.
    axes = _chart(
        {"type": "point", "opacity": 0},
        x=_X | {"scale": x_scale, "axis": _guide(x_axis, "width", 65)},
        y=_quantity("y", scale=y_scale, axis=y_guide),
    )
    layers = [axes | {"data": {"values": [{"x": 0, "y": 4}]}}]
    for at, look in enumerate(looks):
        if look.shape == "missed":
            drawn = _missed(look, sum(other.shape == "missed" for other in looks[:at]))
        elif look.shape == "mean":
            drawn = _mean(look)
        else:
            drawn = [_layer(look) | {"name": data_name(at)}]
        layers += [layer | {"data": {"name": data_name(at)}} for layer in drawn]
    panel = {
        "layer": layers,
        "params": [{"name": name, "value": [0, 1]} for name in ("xRange", "yRange")],
        "height": height,
        "padding": {
            "left": left,
            "right": 12,
            "top": 20 if _has_readout(looks) else 8,
            "bottom": 38,
        },
        "autosize": {"type": "none", "contains": "padding"},
        "background": "transparent",
        "config": _CONFIG,
    }
    return json.dumps(vl_convert.vegalite_to_vega(panel), separators=(",", ":"))


def still(panel: dict[str, Any], width: int) -> str:
    """Draw an encoded panel as SVG, for print and for readers without JavaScript."""
    vega = json.loads(panel["spec"]) | {"width": width}
    for source in vega["data"]:
        if columns := panel["data"].get(source["name"]):
            full = np.broadcast_arrays(*(np.array(values, object) for values in columns.values()))
            rows = zip(*full, strict=True)
            source["values"] = [dict(zip(columns, row, strict=True)) for row in rows]
    for signal in vega["signals"]:
        if signal["name"] in panel["signals"]:
            signal["value"] = panel["signals"][signal["name"]]
    return vl_convert.vega_to_svg(vega)


def _has_readout(looks: tuple[Look, ...]) -> bool:
    return any(look.shape == "mean" for look in looks)


def _guide(axis: AxisText, length: str, spacing: int, **options: Any) -> dict[str, Any]:
    """Describe an axis's title and ticks; `length` names the signal that holds its length."""
    title, ticks = axis
    guide = {"title": title, "titleLimit": {"expr": f"{length} + 30"}, **options}
    if not ticks:
        count = {"expr": f"ceil({length} / {spacing})"}
        return guide | {"tickCount": count, "labelExpr": _SHORT_LABEL, "labelOverlap": True}
    values, names = [float(value) for value, _ in ticks], [name for _, name in ticks]
    label = f"{json.dumps(names)}[indexof({values}, datum.value)]"
    return guide | {"values": values, "labelExpr": label, "labelOverlap": False, "grid": False}


def _layer(look: Look) -> Spec:
    """Draw one mark."""
    fill: Spec = {"color": look.paint, "opacity": look.opacity}
    stroke = fill | {"strokeWidth": look.width, "strokeDash": [6, 4] if look.dashed else []}
    rule, rect = stroke | {"type": "rule"}, fill | {"type": "rect"}
    match look.shape:
        case "points":
            dots = stroke | {"type": "point", "shape": look.variant, "filled": not look.hollow}
            return _chart(dots, x=_X, y=_Y, size=_quantity("size", scale=None))
        case "line" | "segments":
            return _chart(rule, x=_X, y=_Y, x2=_X2, y2=_Y2)
        case "residuals":
            ends = _calculated(y2="datum.intercept + datum.slope * datum.x")
            return _chart(rule, ends, x=_X, y=_Y, y2=_Y2)
        case "vertical":
            return _chart(rule, x=_X)
        case "horizontal":
            return _chart(rule, y=_Y)
        case "curve":
            curve = stroke | {"type": "line", "order": False, "strokeJoin": "round"}
            return _chart(curve, x=_X, y=_Y)
        case "band":
            return _chart(fill | {"type": "area"}, x=_X, y=_Y, y2=_Y2)
        case "strip":
            return _chart(rect, x=_X, x2=_X2)
        case "bars":
            return _chart(rect, x=_X, y=_Y, x2=_X2, y2=_Y2)
        case "text":
            dx, dy = {"center": (0, -10), "left": (7, 0), "right": (-7, 0)}[look.variant]
            text = {"type": "text", "align": look.variant, "dx": dx, "dy": dy}
            return _chart(text, x=_X, y=_Y, text=_WORDS)
    bins = [_aggregated(["x", "x2"], y=("sum", "y"))]
    if look.shape == "outline":
        middles = bins + _calculated(x="(datum.x + datum.x2) / 2")
        return _chart(stroke | {"type": "line", "interpolate": "step"}, middles, x=_X, y=_Y)
    return _chart(rect | {"x2Offset": -0.6}, bins, x=_X, y=_Y, x2=_X2, y2={"datum": 0})


def _missed(look: Look, row: int) -> list[Spec]:
    """Say how many values a histogram could not show, with an arrow towards those off the axis."""
    sides = ["below", "above", "undefined"]
    notes: list[Spec] = [
        {"fold": sides},
        _aggregated(["key"], count=("sum", "value")),
        {"filter": "datum.count >= 0.5"},
        *_calculated(words="format(datum.count, ',.0f') + ' ' + datum.key"),
    ]

    def by_side(*values: str) -> dict[str, str]:
        return {"expr": f"[{','.join(values)}][indexof({sides}, datum.key)]"}

    y = by_side(*[f"height / 3 - {15 * row}"] * 2, str(8 + 15 * row))
    arrows = {
        "type": "point",
        "x": by_side("7", "width - 4", "width - 4"),
        "y": y,
        "shape": by_side("'triangle-left'", "'triangle-right'", "'circle'"),
        "color": look.paint,
        "filled": True,
        "opacity": 1,
        "size": 70,
    }
    words = {
        "type": "text",
        "x": by_side("15", "width - 12", "width - 12"),
        "y": y,
        "align": by_side("'left'", "'right'", "'right'"),
    }
    return [_chart(arrows, notes), _chart(words, notes, text=_WORDS)]


def _mean(look: Look) -> list[Spec]:
    """Pool the sums of `mean_rule`, then mark the mean and write it above the panel."""
    pooled: list[Spec] = [
        _aggregated(
            [],
            n=("sum", "count"),
            total=("sum", "total"),
            squares=("sum", "squares"),
            near=("max", "near"),
            unit=("max", "unit"),
        ),
        {"filter": "datum.n > 0"},
        *_calculated(
            x="datum.near + datum.unit * datum.total / datum.n",
            sd="datum.unit * "
            "sqrt(max(0, datum.squares - pow(datum.total, 2) / datum.n) / (datum.n - 1))",
            words=f"'Mean ' + {_rounded('datum.x', 4)} + "
            f"(datum.n > 1 ? ', standard deviation ' + {_rounded('datum.sd', 3)} : '')",
        ),
    ]
    on_axis = [*pooled, {"filter": "inrange(datum.x, xRange)"}]
    return [
        _chart({"type": "rule", "color": look.paint, "strokeWidth": look.width}, on_axis, x=_X),
        _chart({"type": "text", "x": 0, "y": -11, "align": "left"}, pooled, text=_WORDS),
    ]


def _rounded(value: str, digits: int) -> str:
    """Return an expression that writes `value`, with an exponent only if it is huge or tiny."""
    plain = f"!{value} || inrange(abs({value}), [1e-4, 1e9])"
    return f"format({value}, {plain} ? ',.{digits}r' : '.{digits - 1}e')"
