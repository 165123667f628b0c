"""The page that `summarize` writes and a notebook's, in headless browsers."""

import json
from pathlib import Path

import allennlp_extractive
from tests import systems
from tests.browsers import FITS, MARKUP, needs_browser

pytestmark = needs_browser


def test_the_written_page_stands_alone(summarize, page):
    summarize(systems.FIXTURES / "test.jsonl", "--output", "map.html", model="summarunner")
    page.goto(Path("map.html").resolve().as_uri())
    assert page.locator("article").count() == len(systems.records())
    assert page.evaluate(FITS)

    page.set_viewport_size({"width": 1200, "height": 800})
    source, reference = (page.locator(s).first.bounding_box() for s in (".source", ".reference"))
    assert reference["x"] + reference["width"] <= source["x"]
    row = page.locator("li.shade-9").first
    assert row.evaluate("row => getComputedStyle(row).backgroundColor").startswith("rgba(255, 150")
    row.hover()
    assert "novelty" in row.locator(".terms:visible").inner_text()
    assert [url for url in page.requested if not url.startswith(("file:", "data:"))] == []
    assert (page.complaints, page.locator("script").count()) == ([], 0)


def test_an_index_leads_to_each_document_and_a_long_summary_hides_no_reference(summarize, page):
    text = " ".join(f"Trial {n} found that the mill lost some of its orders." for n in range(300))
    records = [{"id": f"<i>{n % 19}", "text": text, "summary": "Orders fell."} for n in range(20)]
    Path("in.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    summarize("in.jsonl", "--output", "map.html", "--sentences", 40, model="lead")
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto(Path("map.html").resolve().as_uri())

    links = page.locator("nav a")
    assert links.all_text_contents() == [record["id"] for record in records]
    assert links.last.bounding_box()["y"] < page.locator("article").first.bounding_box()["y"]
    page.keyboard.press("Tab")
    assert links.first.evaluate("link => link === document.activeElement")
    links.last.click()
    last = page.locator("article").last
    assert abs(last.bounding_box()["y"]) < 2

    reference = last.locator(".reference")
    page.evaluate("y => scrollBy(0, y)", reference.bounding_box()["y"] - 400)
    assert 0 < reference.bounding_box()["y"] < 700


def test_a_result_shows_its_heat_map_in_a_notebook(page, tmp_path):
    sentences = ["Sales fell.", MARKUP]
    result = allennlp_extractive.summarize({"sentences": sentences}, model="lead")
    (notebook := tmp_path / "notebook.html").write_text(
        f"<meta charset=utf-8>{result._repr_html_()}", encoding="utf-8"
    )
    page.goto(notebook.as_uri())
    frame = page.frame_locator("iframe")
    frame.get_by_role("link", name="sentence 1").click()
    assert frame.locator("li:target .text").inner_text() == "Sales fell."
    assert frame.locator(".text").all_text_contents() == sentences
