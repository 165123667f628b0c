"""The page that `summarize` writes, in headless Chromium."""

from pathlib import Path

from tests import systems
from tests.browsers import FITS, needs_browser

pytestmark = needs_browser


def test_the_written_page_stands_alone(summarize, page):
    summarize(systems.FIXTURES / "test.jsonl", "--output", "map.html", model="summarunner")
    page.goto(Path("map.html").resolve().as_uri())
    assert page.locator("article").count() == len(systems.records())
    assert page.evaluate(FITS)

    page.set_viewport_size({"width": 1200, "height": 800})
    source, reference = (page.locator(s).first.bounding_box() for s in (".source", ".reference"))
    assert reference["x"] >= source["x"] + source["width"]
    row = page.locator("li.shade-9").first
    assert row.evaluate("row => getComputedStyle(row).backgroundColor").startswith("rgba(255, 150")
    row.hover()
    assert "novelty" in row.locator(".terms:visible").inner_text()
    assert (len(page.requested), page.complaints) == (1, [])
