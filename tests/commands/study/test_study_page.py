"""A rater's page in headless Chromium. The answers are synthetic."""

from pathlib import Path

from tests.browsers import FITS, MARKUP, needs_browser

pytestmark = needs_browser

RANKS = {
    "informativeness": {"Gold": 1, "Best": 1, "Fair": 2, "Poor": 4},
    "fluency": {"Gold": 4, "Best": 3, "Fair": 2, "Poor": 1},
}


def save(page):
    if page.context.browser.browser_type.name == "firefox":  # Its driver reports no download.
        page.get_by_role("button").click()
        answers = page.locator("textarea").input_value()
        Path("study/answers/copied.json").write_text(answers)
        return answers
    with page.expect_download() as download:
        page.get_by_role("button").click()
    download.value.save_as(Path("study/answers", download.value.suggested_filename))
    return Path(download.value.path()).read_text()


def test_what_a_rater_chooses_reaches_the_table(study, page):
    study.write("corpus", text=f"{MARKUP}\n{'Llan' * 30} {{}} 🎉.", summary="Gold of {}.")
    study.write("ocelot", summary=f"Poor {MARKUP}")
    study.make("--separate-criteria")
    page.goto(Path("study/pages/page-2-03.html").resolve().as_uri())
    assert page.evaluate(FITS)
    assert page.locator(".text").first.inner_text().startswith(f"{MARKUP}\n")
    assert page.locator("section p", has_text="Poor").first.inner_text() == f"Poor {MARKUP}"

    page.get_by_role("button").click()
    assert page.locator("#saved").is_hidden()  # Nothing is ranked yet.

    for section in page.locator("section").all():
        word = section.locator("p").inner_text().split()[0]
        for criterion, ranks in RANKS.items():
            section.get_by_role("group", name=criterion).get_by_label(str(ranks[word])).check()
    assert save(page).strip() == page.locator("textarea").input_value()

    found = {
        criterion: {name: row["mean_rank"] for name, row in result["systems"].items()}
        for criterion, result in study.results().items()
    }
    assert found == {
        "informativeness": {"zebra": 1.5, "quokka": 3, "ocelot": 4, "Reference": 1.5},
        "fluency": {"zebra": 3, "quokka": 2, "ocelot": 1, "Reference": 4},
    }
    assert page.title() != "ran"
    assert ([url for url in page.requested if url != page.url], page.complaints) == ([], [])
