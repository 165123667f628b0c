import bz2
import gzip
import io
import json
import lzma
import os
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from allennlp.common.util import SigTermReceived

import allennlp_extractive
from allennlp_extractive.commands.main import main
from allennlp_extractive.inference.system import System
from tests import systems

MILL = "Sales fell. Costs rose. The café will close. Staff were told."


def write(name, *records):
    lines = (item if isinstance(item, str) else json.dumps(item) for item in records)
    Path(name).write_text("\n".join(lines), encoding="utf-8")
    return name


def parse(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize(
    ("option", "expected"),
    [
        ([], "Sales fell.\nCosts rose.\nThe café will close.\n"),
        (["--sentences", 1], "Sales fell.\n"),
        (["--words", 4], "Sales fell.\nCosts rose.\n"),
        (["--bytes", 22], "Sales fell.\n"),
        (["--ratio", 0.5], "Sales fell.\nCosts rose.\n"),
    ],
)
def test_one_document_gives_its_summary_and_nothing_else(summarize, option, expected):
    assert summarize(write("a.txt", MILL), *option, model="lead") == (expected, "")


def test_standard_input_is_the_default(summarize, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(MILL.encode())))
    assert summarize("--sentences", 1, model="lead").out == "Sales fell.\n"


def test_several_documents_stand_under_their_ids(summarize):
    records = {"id": "x", "text": MILL, "Max Words": 4}, {"id": "y"}, {"id": "z", "text": ""}
    names = write("Mill, old.txt", MILL), write("b.jsonl", *records)
    out, err = summarize(*names, "--sentences", 1, model="lead", status=1)
    blocks = out.split("\n\n")
    assert blocks[:2] == ["[Mill, old.txt]\nSales fell.", "[x]\nSales fell.\nCosts rose."]
    assert blocks[2].startswith("[y] error: b.jsonl, line 2: no text among the keys ('id')")
    assert blocks[3:] == ["[z]", ""]
    assert "warning: b.jsonl, line 3: the document is empty" in err
    assert err.endswith("4 record(s): 3 summarized (1 with warnings), 1 failed\n")


def test_records_are_those_of_the_predictor(summarize, archive_of):
    results = parse(summarize(systems.FIXTURES / "train.jsonl", "--format", "jsonl").out)
    predictor = allennlp_extractive.load(archive_of("nn_se"))
    for result, record in zip(results, systems.records("train"), strict=True):
        alone = predictor.predict_json(record)
        scores = [[s.pop("score") for s in each["sentences"]] for each in (result, alone)]
        assert result == alone | {"model": archive_of("nn_se").parent.name}
        assert scores[0] == pytest.approx(scores[1], abs=1e-5)


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_the_outputs_name_chooses_format_and_compression(summarize, corpus, module):
    name = "out.jsonl" + {gzip: ".gz", bz2: ".bz2", lzma: ".xz"}[module]
    assert summarize(corpus, "--output", name, model="lead", status=1).out == ""
    results = parse(module.decompress(Path(name).read_bytes()).decode())
    assert [result["id"] for result in results] == list(range(130))
    assert sorted(os.listdir()) == ["corpus.jsonl", name]


def test_the_splitter_can_be_replaced(summarize):
    name = write("a.txt", "Sales fell. Costs rose.\nStaff were told.")
    out, _ = summarize(name, "--splitter", "lines", "--sentences", 1, model="lead")
    assert out == "Sales fell. Costs rose.\n"


def test_a_document_that_breaks_the_model_harms_no_other(summarize, monkeypatch):
    run = System.run

    def fragile(self, records, splitter):
        if any(record.id == 2 for record in records):
            raise RuntimeError("out of\nmemory")
        return run(self, records, splitter)

    monkeypatch.setattr(System, "run", fragile)
    name = write("a.jsonl", *({"id": n, "text": MILL} for n in range(4)))
    results = parse(summarize(name, "--format", "jsonl", status=1).out)
    assert ["error" in result for result in results] == [False, False, True, False]
    assert "line 3: the model failed" in results[2]["error"]
    assert "RuntimeError: out of memory" in results[2]["error"]


def test_sigterm_under_allennlp_is_not_taken_for_a_bad_document(summarize, monkeypatch):
    def terminated(self, records, splitter):
        raise SigTermReceived

    monkeypatch.setattr(System, "run", terminated)
    with pytest.raises(SigTermReceived):
        summarize(write("a.txt", MILL), model="lead")


def test_many_errors_are_counted_and_not_all_printed(summarize):
    out, err = summarize(write("a.jsonl", *[{"id": 1}] * 50), "--format", "jsonl", status=1)
    assert len(parse(out)) == 50
    assert (err.count("no text"), err.count("more errors"), err.count("50 failed")) == (20, 1, 1)


def test_a_terminal_gets_a_progress_bar(summarize, corpus, monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", terminal)
    summarize(corpus, "--output", "out.txt", model="lead", status=1)
    assert "0/130" in terminal.getvalue()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["b.txt"], "b.txt: no such file"),
        (["a.txt", "--output", "a.txt"], "a.txt is also an input"),
        (["a.txt", "--output", "no/out.txt"], "the folder no does not exist"),
        (["a.txt", "--resume"], "name it with --output"),
        (["a.txt", "--cuda-device", 99], "there is no CUDA device 99"),
        (["a.txt", "--cuda-device", 99, "--workers", 2], "there is no CUDA device 99"),
        (["a.txt", "--model", "a.txt"], "a.txt is not a model archive"),
        (["empty.jsonl", "--output", "out.html"], "no records found"),
        (["empty.jsonl", "--format", "html"], "no records found"),
    ],
)
def test_a_mistake_gives_one_line_and_leaves_no_file(summarize, arguments, message):
    names = [write("a.txt", MILL), write("empty.jsonl")]
    out, err = summarize(*arguments, model="lead", status=1)
    assert (out, err.count("\n")) == ("", 1)
    assert message in err
    assert sorted(os.listdir()) == names
    assert Path("a.txt").read_text(encoding="utf-8") == MILL


@pytest.mark.parametrize(
    "line",
    [
        "summarize --ratio nan",
        "summarize --sentences 0",
        "summarize --words 9 --bytes 9",
        "summarize --workers 2 --scheduler x",
        "summarize --cuda-device -2",
        "summarize --model missing.tar.gz",
        "serve --port 70000",
    ],
)
def test_a_wrong_option_is_named(line, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(line.split())
    assert line.split()[1] in capsys.readouterr().err


def test_a_missing_input_is_reported_without_importing_torch():
    script = (
        "import sys; from allennlp_extractive.commands.main import main; "
        "print(main(['summarize', 'missing.txt']), 'torch' in sys.modules)"
    )
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True).stdout == b"1 False\n"
    )


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
@pytest.mark.parametrize("workers", [1, 2])
def test_a_gpu_gives_the_cpus_scores(summarize, workers):
    def scores(*options):
        out, _ = summarize(systems.FIXTURES / "train.jsonl", "--format", "jsonl", *options)
        return [sentence["score"] for result in parse(out) for sentence in result["sentences"]]

    assert scores("--cuda-device", 0, "--workers", workers) == pytest.approx(scores(), abs=1e-3)


@pytest.mark.parametrize("given", ["stories", "stories/*"])
def test_a_run_does_not_read_its_own_unfinished_output(summarize, given):
    Path("stories").mkdir()
    write("stories/a.jsonl", *[{"text": MILL}] * 40)
    write("stories/out.jsonl.partial", {"text": "Left by a run that was killed."})
    summarize(given, "--output", "stories/out.jsonl", model="lead")
    assert len(parse(Path("stories/out.jsonl").read_text(encoding="utf-8"))) == 40


def test_a_malformed_reference_is_a_warning_on_the_heat_map(summarize):
    records = {"text": MILL, "summary": {"text": "x"}}, {"text": MILL, "Labels": [1]}
    page = summarize(write("a.jsonl", *records), "--format", "html", model="lead").out
    assert (page.count("<article"), page.count("the reference is not shown")) == (2, 1)


def test_an_output_that_is_replaced_stays_private(summarize):
    Path("out.jsonl.GZ").touch(mode=0o600)
    summarize(write("a.txt", MILL), "--output", "out.jsonl.GZ", model="lead")
    assert Path("out.jsonl.GZ").stat().st_mode & 0o777 == 0o600
    assert json.loads(gzip.decompress(Path("out.jsonl.GZ").read_bytes()))["id"] == "a.txt"


@pytest.mark.skipif(not Path("/dev/fd").exists(), reason="needs /dev/fd")
def test_an_open_descriptor_is_appended_to(summarize):
    with open(write("log.txt", "Earlier.\n"), "a") as log:
        output = f"/dev/fd/{log.fileno()}"
        summarize(write("a.txt", MILL), "--sentences", 1, "--output", output, model="lead")
    assert Path("log.txt").read_text() == "Earlier.\nSales fell.\n"
