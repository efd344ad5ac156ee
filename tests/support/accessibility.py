"""What axe-core finds on a page."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

WCAG = {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]}
SCROLLING = "scrollable-region-focusable"
# axe takes a long time over each node, and most are the insides of formulas or coloured words of
# code. This takes those out, but for one word of each kind, and returns what puts them back.
THIN_OUT = """() => {
  const seen = new Set();
  const formulas = [...document.querySelectorAll("mjx-math, mjx-assistive-mml > math")];
  const blocks = [...document.querySelectorAll(".highlight > pre")];
  const saved = [...formulas, ...blocks].map((part) => [part, [...part.childNodes]]);
  for (const part of formulas) part.textContent = part.matches("math") ? part.textContent : "";
  for (const block of blocks) {
    const place = block.closest(".cell_input, .cell_output, details")?.className;
    for (const word of [...block.children]) {
      const kind = `${place} ${word.className}`;
      if (seen.has(kind)) word.remove();
      if (word.checkVisibility()) seen.add(kind);
    }
  }
  return () => saved.forEach(([part, children]) => part.replaceChildren(...children));
}"""


def violations(page, rules):
    """What axe-core finds. A formula's glyphs are left out: screen readers get its MathML."""
    options = {"runOnly": rules, "resultTypes": ["violations"], "preload": False}
    # The rule on scrolling needs everything at its true width.
    restore = page.evaluate_handle(THIN_OUT) if SCROLLING not in rules else None
    found = Axe().run(page, None, options).response["violations"]
    if restore:
        restore.evaluate("(restore) => restore()")
    return [(rule["id"], node["html"][:200]) for rule in found for node in rule["nodes"]]


def check_accessibility(page):
    assert violations(page, WCAG) == []
    page.add_style_tag(content="* { transition: none !important }")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert violations(page, ["color-contrast", "link-in-text-block"]) == []
