"""Fixtures for headless Chromium and Firefox. With REQUIRE_BROWSER=1, a missing one fails."""

import os
from importlib.util import find_spec

import pytest

from scripts.browser import CHROMIUM, FIREFOX, chromium, firefox

needs_browser = pytest.mark.skipif(
    not (CHROMIUM and find_spec("playwright")) and not os.environ.get("REQUIRE_BROWSER"),
    reason="needs Chromium on PATH or in $CHROMIUM, and playwright",
)

MARKUP = "Use <b>bold</b> &amp; </textarea><script>document.title = 'ran'</script> with care."
FITS = "document.documentElement.scrollWidth <= innerWidth"


@pytest.fixture(scope="module", params=[chromium, firefox])
def browser(request):
    if request.param is firefox and not FIREFOX and not os.environ.get("REQUIRE_BROWSER"):
        pytest.skip("needs Firefox on PATH or in $FIREFOX")
    with request.param() as browser:
        yield browser


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 320, "height": 700})
    page.requested, page.complaints = [], []
    page.on("request", lambda request: page.requested.append(request.url))
    page.on("console", lambda message: page.complaints.append(message.text))
    page.on("pageerror", lambda error: page.complaints.append(str(error)))
    yield page
    page.close()
