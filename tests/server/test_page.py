"""The server's page, in headless browsers."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import allennlp_extractive
from allennlp_extractive import Pipeline
from tests.browsers import FITS, MARKUP, needs_browser
from tests.server.client import MILL, ask, wait_for_queue

pytestmark = needs_browser

CAPTIONS = "WEBVTT\n\n01:05.000 --> 01:09.000\n<v Ann>The café will close in May.\n"
IN_VIEW = "e => [e.getBoundingClientRect()].every(b => 0 <= b.top && b.bottom <= innerHeight)"


@pytest.fixture
def address(serve, page):
    address = serve({name: Pipeline(name) for name in ("lead", "lexrank")}, 500_000, max_queue=1)
    page.goto(address)
    return address


def send(page, text=None, until="Done", length=None, unit=None):
    if text is not None:
        field = page.get_by_label("Text", exact=True)
        field.fill(text[:200])  # Firefox types it key by key, so the rest is put in at once.
        field.evaluate("(field, text) => field.value = text", text)
    if unit:
        page.get_by_label("Unit of the length").select_option(unit)
    if length:
        page.get_by_label("Length", exact=True).fill(str(length))
    page.get_by_role("button", name="Summarize").click()
    wait_for_status(page, until)


def wait_for_status(page, words):
    page.get_by_role("status").get_by_text(words).wait_for()


def summary(page):
    return page.locator(".summary .line").all_text_contents()


def test_the_form_works_by_keyboard_on_a_narrow_screen(serve, archive_of, page):
    summarizer = allennlp_extractive.load(archive_of("summarunner"))
    address = serve(summarizer, max_body=2000)
    text = f"Sales fell. {MARKUP}\nThe mill at {'Llan' * 30} will close. Staff were told 🎉."
    expected = summarizer.predict(text, max_sentences=2)

    page.goto(address)
    page.wait_for_selector("textarea:focus")
    page.keyboard.insert_text(text)
    for key in ("Tab", "Tab", "2", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    wait_for_status(page, "Done")

    shown = page.locator(".sentences .text").all_text_contents()
    assert shown == [sentence["text"] for sentence in expected["sentences"]]
    assert MARKUP in shown
    assert page.locator(".chosen .text").all_text_contents() == expected["summary"].splitlines()
    assert page.locator("#result script, .text b").count() == 0

    terms = page.locator(".terms").first
    assert not terms.is_visible()
    for _ in ("Open files", "Copy", "two links", "to the source", "the first sentence"):
        page.keyboard.press("Tab")
    assert f"{expected['sentences'][0]['terms']['salience']:+.2f}" in terms.inner_text()
    assert terms.is_visible()
    assert page.evaluate(FITS)
    assert all(url.startswith((address, "data:")) for url in page.requested)
    assert page.complaints == []
    controls = page.locator("button, select, input:visible").all()
    assert min(control.bounding_box()["height"] for control in controls) >= 44

    send(page, length=75, unit="ratio")
    page.get_by_text("3 of 4 chosen").wait_for()


def test_a_summary_taller_than_the_window_can_be_read_and_leads_to_its_source(address, page):
    page.set_viewport_size({"width": 1280, "height": 800})
    text = " ".join(f"Trial {n} found that the mill lost some of its orders." for n in range(1700))
    send(page, text, length=600, unit="max_words")

    panel, last = page.locator(".summary").bounding_box(), page.locator(".summary p").last
    assert panel["height"] > 800
    page.evaluate("y => scrollBy(0, y)", panel["y"] + panel["height"] - 700)
    assert last.evaluate(IN_VIEW)

    page.get_by_role("link", name="sentence 1", exact=True).click()
    assert page.locator("li:target .text").inner_text() == summary(page)[0]
    assert page.locator("li:target").evaluate(IN_VIEW)
    page.locator("a.tick").last.click()
    assert last.evaluate(IN_VIEW)


@pytest.mark.parametrize("has_clipboard", [True, False])
def test_the_summary_is_copied_by_keyboard(address, page, has_clipboard):
    send(page, MILL, length=2)
    if not has_clipboard:
        page.evaluate("Object.defineProperty(navigator, 'clipboard', {value: undefined})")
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    wait_for_status(page, "Copied" if has_clipboard else "press Ctrl-C")
    if not has_clipboard:
        page.keyboard.press("Control+c")
    field = page.get_by_label("Text", exact=True)
    field.fill("")
    field.press("Control+v")
    lines = filter(None, map(str.strip, field.input_value().splitlines()))
    assert list(lines) == ["Sales fell.", "Costs rose."]


def test_files_are_opened_or_dropped_and_tell_their_places(address, page, tmp_path):
    files = {"mill.txt": MILL, "talk.vtt": CAPTIONS}
    for name, content in files.items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    page.locator("#picker").set_input_files([tmp_path / name for name in files])
    wait_for_status(page, "Done")
    assert page.locator("article").count() == page.locator("nav a").count() == 2
    assert page.locator("a.place").last.inner_text() == "Ann, 1:05"

    page.get_by_role("button", name="Remove mill.txt").click()
    page.evaluate("""() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["{\\\\rtf1 Rain.}"], "<i>old.rtf"));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    }""")
    wait_for_status(page, "1 of the documents")
    assert summary(page) == ["The café will close in May."]
    assert "<i>old.rtf" in page.locator("article .error").inner_text()


def test_a_model_is_chosen_among_those_served(address, page):
    text = "Rain fell. Owls hunt mice. Mice fear owls and cats. Cats hunt too."
    page.get_by_label("Model").select_option("lexrank")
    send(page, text, length=1)
    assert summary(page) == [Pipeline("lexrank")(text, max_sentences=1).summary] != ["Rain fell."]


def test_a_question_is_answered_across_files(serve, page, tmp_path):
    page.goto(serve(Pipeline("general")))
    files = {"mill.txt": MILL, "owls.txt": "Rain fell all day. Barn owls hunt mice at night."}
    for name, content in files.items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    page.locator("#picker").set_input_files([tmp_path / name for name in files])
    wait_for_status(page, "Done")
    page.get_by_label("One summary of them all").check()
    page.get_by_label("Question").fill("What do barn owls hunt?")
    send(page, length=1)
    page.wait_for_function("document.querySelectorAll('article').length == 1")
    assert summary(page) == ["Barn owls hunt mice at night."]
    assert "owls.txt" in page.locator("a.place").inner_text()


def test_blank_text_and_a_failed_or_refused_request_leave_the_last_summary(
    address, page, monkeypatch
):
    send(page, MILL, length=1)
    send(page, " \n", until="paste a text or open a file")

    release = threading.Event()
    monkeypatch.setattr(Pipeline, "run", lambda *_: release.wait(60) and 1 / 0)
    with ThreadPoolExecutor() as threads:
        threads.submit(ask, address, {"text": MILL})
        wait_for_queue(address, 1)
        send(page, MILL, until="the queue is full")
        release.set()
    send(page, until="the model failed on this document")
    assert summary(page) == ["Sales fell."]


def test_a_frozen_server_is_reported(address, page):
    page.clock.install()
    page.evaluate("""() => { window.fetch = (_, {signal}) => new Promise(
        (_, reject) => signal.addEventListener("abort", reject)); }""")
    send(page, MILL, until="Working")
    page.clock.run_for(21_000)
    wait_for_status(page, "has stopped answering")


def test_the_text_and_the_percentage_s_check_outlast_a_reload_and_back(address, page):
    send(page, MILL, length=50, unit="ratio")
    page.reload()
    page.wait_for_selector("#length[max='100']")
    assert page.get_by_label("Text", exact=True).input_value() == MILL
    page.goto(f"{address}/?elsewhere")
    page.evaluate("history.back()")
    page.wait_for_url(f"{address}/", wait_until="commit")
    page.wait_for_selector("#length[max='100']")
    page.locator("#length").fill("150")
    assert page.locator("#length").evaluate("field => field.validity.rangeOverflow")


def test_arabic_that_starts_with_a_latin_word_runs_from_the_right(address, page):
    send(page, "Google أعلنت اليوم عن هاتف جديد.")
    for selector in ("textarea", ".summary p", ".text"):
        assert page.locator(selector).evaluate("e => getComputedStyle(e).direction") == "rtl"
