"""The pages in headless Chromium."""

import allennlp_extractive
from tests.browsers import FITS, MARKUP, needs_browser

pytestmark = needs_browser


def test_the_form_works_by_keyboard_on_a_narrow_screen(serve, archive_of, page):
    summarizer = allennlp_extractive.load(archive_of("summarunner"))
    address = serve(summarizer, max_body=2000)
    text = f"Sales fell. {MARKUP}\nThe mill at {'Llan' * 30} will close. Staff were told 🎉."
    expected = summarizer.predict(text, max_sentences=2)

    page.goto(address)
    page.wait_for_selector("textarea:focus")
    page.keyboard.insert_text(text)
    for key in ("Tab", "2", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    page.get_by_role("status").get_by_text("Done").wait_for()

    shown = page.locator(".sentences .text").all_text_contents()
    assert shown == [sentence["text"] for sentence in expected["sentences"]]
    assert MARKUP in shown
    assert page.locator(".chosen .text").all_text_contents() == expected["summary"].splitlines()
    assert page.locator("#result script, .text b").count() == 0

    terms = page.locator(".terms").first
    assert not terms.is_visible()
    page.keyboard.press("Tab")
    assert terms.is_visible()
    assert f"{expected['sentences'][0]['terms']['salience']:+.2f}" in terms.inner_text()
    assert page.evaluate(FITS)
    assert page.requested == [f"{address}/", f"{address}/summarize?format=html"]
    assert page.complaints == []

    page.get_by_label("Unit of the length").select_option("ratio")
    page.get_by_label("Length", exact=True).fill("75")
    page.get_by_role("button").click()
    page.get_by_text("3 of 4 chosen").wait_for()

    page.get_by_label("Text", exact=True).fill("Rain. " * 400)
    page.keyboard.press("Control+Enter")
    page.get_by_role("status").get_by_text("over the limit of 2,000 bytes").wait_for()
    assert page.locator("article").count() == 0
