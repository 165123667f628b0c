"""The core in a fresh interpreter, where the plugin's libraries cannot be imported."""

import json
import subprocess
import sys

import pytest

from tests import systems

STORY, CORPUS = systems.FIXTURES / "story.txt", systems.FIXTURES / "test.jsonl"
WITHOUT_THE_PLUGIN = """
import sys

class Refuse:
    def find_spec(name, path=None, target=None):
        if name in ("allennlp", "torch", "spacy", "sklearn", "transformers"):
            raise SystemExit(f"{name} was imported")

sys.meta_path.insert(0, Refuse)
"""


@pytest.fixture
def python(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "no such home"))
    monkeypatch.setenv("PYTHONPATH", str(systems.ROOT))

    def python(code, *arguments):
        command = [sys.executable, "-c", WITHOUT_THE_PLUGIN + code, *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stderr
        return done

    return python


def test_the_commands_need_none_of_them(python, tmp_path):
    def command(*arguments):
        return python("from allennlp_extractive.__main__ import main; main()", *arguments).stdout

    assert len(command("summarize", STORY, "--sentences", 2).splitlines()) == 2
    command("summarize", CORPUS, "--workers", 2, "--output", "out.jsonl")
    assert "ROUGE-1" in command("score", "out.jsonl", "--references", CORPUS).upper()
    assert 1 in json.loads(command("prepare", CORPUS, "--output", "-").splitlines()[0])["labels"]
    assert "news-1" in command("models")
    assert [path.name for path in tmp_path.iterdir()] == ["out.jsonl"]


def test_loading_is_silent_and_leaves_no_trace(python, tmp_path):
    done = python("""
import logging, random, numpy
logging.basicConfig(level="DEBUG")
states = lambda: (random.getstate(), numpy.random.get_state()[1].tolist())
before = states()
from allennlp_extractive import summarize
print(summarize("Rain fell."), states() == before)
""")
    assert (done.stdout, done.stderr) == ("Rain fell. True\n", "")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_used_pipeline_works_in_a_process_pool(python, method):
    done = python(f"""
import json, multiprocessing
from allennlp_extractive import Pipeline
texts = [json.loads(line)["text"] for line in open({str(CORPUS)!r})]
pipeline = Pipeline(max_sentences=1)
alone = [pipeline(text) for text in texts]
with multiprocessing.get_context({method!r}).Pool(2) as pool:
    print(pool.map(pipeline, texts) == alone, len(alone))
""")
    assert done.stdout == f"True {len(systems.records())}\n"
