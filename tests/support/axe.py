"""What keeps a page from being used by everyone: axe's findings, small targets, sideways scroll."""

import os
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"

SERIOUS = """async (only) => {
  const options = { resultTypes: ["violations"], preload: false, ...(only && { runOnly: only }) };
  const sheet = [...document.querySelectorAll("dialog[open]")].at(-1);
  const { violations } = await axe.run(sheet ?? document, options);
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)}`));
}"""

# A label is its control's target. Cities on the map grow with its zoom, and are left out.
LAYOUT = """() => {
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const name = (element) => element.outerHTML.slice(0, 120);
  const faults = [];
  for (const control of root.querySelectorAll("a, button, input, select, summary")) {
    if (!control.checkVisibility() || control.closest("svg")) continue;
    const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
    if (Math.min(width, height) < 43.5) faults.push(`${width}x${height} px: ${name(control)}`);
  }
  for (const element of [document.documentElement, ...root.querySelectorAll("*")]) {
    const { overflowX } = getComputedStyle(element);
    const scrolls = element === document.documentElement || ["auto", "scroll"].includes(overflowX);
    if (scrolls && element.scrollWidth > element.clientWidth) {
      faults.push(`scrolls sideways: ${name(element)}`);
    }
  }
  return faults;
}"""


def axe_source():
    """Without axe, a skip; in CI, a failure."""
    if not SCRIPT.exists():
        message = "axe-core was not found: install Node and npm, then run make test or npm ci"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(message)
    return SCRIPT.read_text(encoding="utf-8")


def faults(page):
    """Of the open sheet, or else of the page, in light and in dark."""
    if not page.evaluate("'axe' in window"):
        # Evaluated, since the page's policy would block a script tag.
        page.evaluate(axe_source())
    page.emulate_media(color_scheme="light", reduced_motion="reduce")
    found = page.evaluate(LAYOUT) + page.evaluate(SERIOUS, None)
    page.emulate_media(color_scheme="dark")
    return found + [f"dark {it}" for it in page.evaluate(SERIOUS, ["color-contrast"])]
