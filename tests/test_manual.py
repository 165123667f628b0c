"""The manual's `sh`, `console` and `python` blocks run, and its links lead somewhere."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.systems import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
BEYOND_ALLENNLPS_PINS = ("datasets", "langchain_core", "allennlp-extractive export")
ENVIRONMENT = os.environ | {
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    "OMP_NUM_THREADS": "1",
}


def examples(page):
    blocks = BLOCK.findall(page.read_text("utf-8"))
    return [(kind, code) for kind, code in blocks if kind in ("sh", "console", "python")]


def run(command, folder):
    done = subprocess.run(command, cwd=folder, env=ENVIRONMENT, capture_output=True, text=True)
    assert done.returncode == 0, f"{command[-1]}\n{done.stderr[-2000:]}"
    return done.stdout


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_a_page_s_examples_run(page, tmp_path):
    for folder in ("fixtures", "training_config", "tests/example_plugin"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "tests" / "__init__.py").touch()
    for kind, code in examples(page):
        if sys.version_info < (3, 11) and any(name in code for name in BEYOND_ALLENNLPS_PINS):
            continue
        if kind == "sh":
            run(["bash", "-eo", "pipefail", "-c", code], tmp_path)
        elif kind == "console":
            for exchange in re.split(r"^\$ ", code, flags=re.M)[1:]:
                command, _, expected = exchange.partition("\n")
                assert run(["bash", "-c", command], tmp_path) == expected
        else:
            run([sys.executable, "-c", code], tmp_path)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text("utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_s_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", BLOCK.sub("", page.read_text("utf-8")))
    targets = [(page.parent / name if name else page, anchor) for name, anchor in links]
    broken = [(t.name, a) for t, a in targets if not t.exists() or (a and a not in anchors(t))]
    assert broken == []
