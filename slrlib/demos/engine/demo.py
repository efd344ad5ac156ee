"""The widget that hosts every demo."""

import os
from collections.abc import Callable, Sequence
from typing import Any

import anywidget
import traitlets

from slrlib.demos.engine import assets, page
from slrlib.demos.engine.controls import Control, ControlTrait, Draws
from slrlib.demos.engine.frames import Frame


def building_book() -> bool:
    """Whether output is for the static book, which has no kernel behind it."""
    return os.environ.get("SLRLIB_STATIC_DEMOS") == "1"


class Demo(anywidget.AnyWidget):
    """Controls, and a function from their values to a `Frame` with a fixed number of panels.

    Each control is also a trait, so `demo.n = 100`, `observe` and `ipywidgets.link` work.
    `demo.frame` is what is on show.

    >>> from slrlib.demos import Axis, Panel, Slider, marks
    >>> def draw(slope):
    ...     line = marks.line(0, slope)
    ...     panel = Panel("A line", Axis("x"), Axis("y"), [line], description="A straight line.")
    ...     return Frame([panel], f"The slope is {slope}.")
    >>> demo = Demo("Tilt a line", [Slider("slope", "Slope", range(5))], draw)
    >>> demo.slope = 3
    >>> demo.frame.status
    'The slope is 3.'
    """

    _esm = assets.read("demo.js") + "\nexport default { render };\n"
    _css = assets.read("demo.css")
    _html = traitlets.Unicode().tag(sync=True)
    _shown = traitlets.Unicode().tag(sync=True)

    def __init__(self, title: str, controls: Sequence[Control], draw: Callable[..., Frame]) -> None:
        self.title, self.controls = title, {control.name: control for control in controls}
        self.draw, self._replies, self._in_use = draw, 0, False
        self.frame = draw(**{c.name: c.argument(c.start) for c in controls})
        self._encoded = self.frame.encode()
        super().__init__()
        for name in self.controls:
            if hasattr(self, name) or not name.isidentifier():
                raise ValueError(f"A control cannot be called {name!r}: choose another name.")
        if len(self.controls) < len(controls) or sum(isinstance(c, Draws) for c in controls) > 1:
            raise ValueError("Controls need distinct names, and at most one may be Draws.")
        self.add_traits(**{control.name: ControlTrait(control) for control in controls})
        if not building_book():
            self._html = self._layout()
            self._publish()
        self.observe(self._on_change, list(self.controls))
        self.on_msg(self._on_message)

    def to_html(self) -> str:
        """Return the demo with every frame in it, for a page that loads `assets.write_static`."""
        return self._layout(
            page.stored_frames(self.controls.values(), self._positions(), self._frame_for)
        )

    def open(self) -> None:
        """Connect to the front end, unless the book is being built and there is none."""
        if not building_book():
            super().open()

    def __repr__(self) -> str:
        return f"Demo({self.title!r})"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        if building_book():
            return {"text/html": self.to_html(), "text/plain": repr(self)}
        return super()._repr_mimebundle_(**kwargs)

    def _layout(self, stored: str = "") -> str:
        inputs = [control.html(getattr(self, name)) for name, control in self.controls.items()]
        return page.html(self.title, inputs, self.frame, stored)

    def _positions(self) -> dict[str, int]:
        return {name: c.position(getattr(self, name)) for name, c in self.controls.items()}

    def _frame_for(self, **arguments: Any) -> Frame:
        frame = self.draw(**arguments)
        if len(frame.panels) != len(self.frame.panels):
            raise ValueError(f"The number of panels changed, at {arguments}.")
        return frame

    def _on_message(self, _: Any, message: dict[str, Any], buffers: Any) -> None:
        """Answer the browser, which wants Vega or reports uses of the controls."""
        if "want" in message:
            self.send({"vega": assets.vega_bundle()})
            return
        self._in_use = True
        try:
            for name, position in message["uses"]:
                setattr(self, name, self.controls[name].after_use(getattr(self, name), position))
        finally:
            self._in_use = False
            self._redraw()

    def _on_change(self, _: Any) -> None:
        if not self._in_use:  # several uses in one message need only one frame
            self._redraw()

    def _redraw(self) -> None:
        """Compute and send the current frame. A failure is both shown and raised."""
        try:
            arguments = {name: c.argument(getattr(self, name)) for name, c in self.controls.items()}
            frame = self._frame_for(**arguments)
            self.frame, self._encoded = frame, frame.encode()
        except BaseException as error:  # an interrupt too, or the browser would wait for ever
            self._publish(f"{type(error).__name__}: {error}")
            raise
        self._publish()

    def _publish(self, error: str = "") -> None:
        """Send the frame as text, which ipywidgets need not search for binary buffers."""
        self._replies += 1  # makes each reply a change, even when the frame is the same
        reply = {"frame": self._encoded, "error": error, "positions": self._positions()}
        self._shown = page.compact(reply | {"reply": self._replies})
