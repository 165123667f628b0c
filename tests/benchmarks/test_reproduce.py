import json
import subprocess
import sys

import pytest

from tests import systems

BENCHMARKS = systems.ROOT / "benchmarks"


@pytest.fixture(autouse=True)
def _importable(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)


def test_a_lower_cased_story_loses_its_byline_and_stray_breaks_and_gets_its_capitals():
    from reproduction.dailymail import Truecaser, cleaned

    truecase = Truecaser(["So the mayor of Leeds met the team on Monday."])
    lines = ["by.", "ann roe.", "follow @roe.", "the mayor of.", "leeds met zed on monday."]
    cased = {"sentences": ["By.", "Ann Roe."], "summary": "as it is"}

    assert cleaned({"sentences": lines, "summary": ["the team met"]}, truecase) == {
        "sentences": ["The mayor of Leeds met Zed on Monday."],
        "summary": ["The team met"],
    }
    assert cleaned(cased, truecase) == cased


@pytest.mark.parametrize(
    ("keywords", "labels", "read"),
    [([40, 7, 1], [0, 0, 0], 2), ([40, 7, 1], [1, 0, 0], 1), ([60, 1], [0, 0], 1), ([1], [1], 1)],
)
def test_the_gold_cut_stops_before_the_sentence_that_passes_47_targets(keywords, labels, read):
    from reproduction.gold_cut import sentences_read

    assert sentences_read(keywords, labels) == read


def test_a_second_run_goes_on_from_the_first(tmp_path):
    for source in ("cnn", "dailymail"):
        (tmp_path / source).mkdir()
        for split in ("train", "validation", "test"):
            records = [r | {"id": f"{source}-{r['id']}"} for r in systems.records(split)]
            (tmp_path / source / f"{split}.jsonl").write_text("\n".join(map(json.dumps, records)))
    command = [sys.executable, BENCHMARKS / "reproduce.py", ".", "--output", "out"]
    command += ["--systems", "lead"]

    first, second = (
        subprocess.run([*command, *more], cwd=tmp_path, capture_output=True, text=True, check=True)
        for more in (["--until", "train"], [])
    )

    assert "train lead" in first.stderr
    assert "train lead" not in second.stderr
    documents = 2 * len(systems.records())
    assert f"{documents} documents" in second.stdout.split("## CNN and DailyMail")[1]
