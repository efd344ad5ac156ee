"""What axe-core finds on a page."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

WCAG = {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]}


def violations(page, rules):
    """What axe-core finds. A formula's glyphs are left out: screen readers get its MathML."""
    options = {"runOnly": rules, "resultTypes": ["violations"], "preload": False}
    found = Axe().run(page, {"exclude": ["mjx-math"]}, options).response["violations"]
    return [(rule["id"], node["html"][:200]) for rule in found for node in rule["nodes"]]


def check_accessibility(page):
    assert violations(page, WCAG) == []
    page.add_style_tag(content="* { transition: none !important }")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert violations(page, ["color-contrast", "link-in-text-block"]) == []
