"""Use a demo in a browser, as a reader does."""

import re

from playwright.sync_api import Locator, expect

from tools.browser import PATIENCE_MS

KEY_THAT_CHANGES = """(control) => {
  if (control.type === "range") return control.value === control.max ? "Home" : "End";
  if (control.options) return control.selectedIndex ? "Home" : "End";
  return "Space";
}"""


def operate(demo: Locator) -> None:
    """Use a demo's first control from the keyboard, and wait for the demo to answer."""
    expect(demo).to_have_attribute("data-updates", re.compile(r"\d+"), timeout=PATIENCE_MS)
    before = str(demo.get_attribute("data-updates"))
    control = demo.locator("form :is(button, select, input:not([type=radio]:checked))").first
    control.press(control.evaluate(KEY_THAT_CHANGES))
    expect(demo).not_to_have_attribute("data-updates", before, timeout=PATIENCE_MS)
