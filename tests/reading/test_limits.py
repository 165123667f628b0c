import json
from pathlib import Path

import pytest

import allennlp_extractive
from allennlp_extractive.commands.main import main
from allennlp_extractive.data.splitters import RuleSplitter
from allennlp_extractive.errors import InputError
from allennlp_extractive.reading import limits


@pytest.mark.parametrize("token", ["word ", "雨", ".", ". ", "ก", "\U00020000", "_"])
def test_the_limit_is_in_tokens_of_any_script(token):
    limits.check_size(token * 50, max_tokens=50)
    with pytest.raises(InputError, match="over the limit of 50 tokens"):
        limits.check_size(token * 51, max_tokens=50)


def test_real_books_are_within_the_limits_even_of_the_server():
    line = "Well, Prince, the snow had not stopped; and nobody at the house expected it.\n"
    for book in (line * (3_300_000 // len(line)), "那天的雪一直没有停，谁也没有想到。\n" * 55_000):
        limits.check_size(book, max_tokens=limits.MAX_SERVED_TOKENS)


def test_lines_count_until_the_sentences_are_known(monkeypatch):
    monkeypatch.setattr(limits, "MAX_SENTENCES", 2)
    limits.check_size("a\n\n \n\r\nb\n")
    limits.check_size("a\nb\nc", [(0, 5)])
    with pytest.raises(InputError, match="2 lines"):
        limits.check_size("a\rb\u2028c")
    with pytest.raises(InputError, match="2 sentences"):
        limits.check_size("a b c", [(0, 1), (2, 3), (4, 5)])


def test_the_predictor_refuses_a_document_and_names_its_place(archive_of, monkeypatch):
    summarizer = allennlp_extractive.load(archive_of("lead"))
    monkeypatch.setattr(limits, "MAX_TOKENS", 20)
    monkeypatch.setattr(limits, "MAX_SENTENCE_TOKENS", 5)
    texts = ["雨。" * 11, ["Rain.", "a b c d e f"], "Rain."]
    lines = [summarizer.load_line(json.dumps({"text": text})) for text in texts]
    long, wide, short = summarizer.predict_batch_json(lines)
    assert long["error"].startswith("record 1: the text is over the limit of 20 tokens")
    assert wide["error"].startswith("record 2: sentence 2 of the text is over the limit of 5")
    assert short["summary"] == "Rain."


@pytest.mark.parametrize(
    ("verb", "fields"),
    [
        ("summarize", {"Article": ". " * 21}),
        ("prepare", {"text": [["a"] * 21], "summary": "a"}),
        ("prepare", {"text": "Rain.", "references": [["a b c"] * 4] * 2}),
    ],
)
def test_a_command_refuses_before_it_splits(
    archive_of, tmp_path, monkeypatch, capsys, verb, fields
):
    model = ["--model", str(archive_of("lead"))] * (verb == "summarize")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(limits, "MAX_TOKENS", 20)
    monkeypatch.setattr(RuleSplitter, "split", lambda *_: pytest.fail("it was split"))
    Path("a.jsonl").write_text(json.dumps(fields))
    assert main([verb, "a.jsonl", "--output", "-", *model]) == 1
    said = capsys.readouterr().err
    assert "a.jsonl, line 1: '" in said
    assert "over the limit of 20 tokens" in said


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("prepare a.jsonl --output -", {"sentences": ["", "", "Rain."], "summary": "Rain."}),
        (
            "prepare a.jsonl --output -",
            {"documents": [{"sentences": ["", "Rain."]}, "Snow."], "summary": "Rain."},
        ),
        ("score p.jsonl --references a.jsonl", {"references": ["Rain."] * 3}),
    ],
)
def test_a_list_is_held_to_the_limit_on_sentences(tmp_path, monkeypatch, capsys, command, fields):
    monkeypatch.chdir(tmp_path)
    Path("a.jsonl").write_text(json.dumps({"id": 1, **fields}))
    Path("p.jsonl").write_text(json.dumps({"id": 1, "summary": "Rain."}))
    monkeypatch.setattr(limits, "MAX_SENTENCES", 3)
    assert main(command.split()) == 0
    monkeypatch.setattr(limits, "MAX_SENTENCES", 2)
    assert main(command.split()) == 1
    said = capsys.readouterr().err
    assert f"a.jsonl, line 1: '{next(iter(fields))}' is over the limit of 2 items" in said


def test_a_page_s_tags_are_counted_before_it_is_parsed(tmp_path, monkeypatch):
    page = tmp_path / "a.html"
    page.write_text("<html><body><p>Rain fell, and 2 < 3.</p></body></html>")
    monkeypatch.setattr(limits, "MAX_TAGS", 3)
    assert allennlp_extractive.summarize(page).summary == "Rain fell, and 2 < 3."
    monkeypatch.setattr(limits, "MAX_TAGS", 2)
    with pytest.raises(InputError, match=r"a\.html: the page is over the limit of 2 tags"):
        allennlp_extractive.summarize(page)


def test_a_printed_list_is_measured_before_it_is_parsed(tmp_path, monkeypatch):
    table = tmp_path / "a.csv"
    table.write_text(f'sentences\n"{["a"] * 6}"\n"{["Rain."]}"\n')
    monkeypatch.setattr(limits, "MAX_TOKENS", 20)
    long, short = allennlp_extractive.Pipeline("lead").pipe(table)
    assert "line 2: 'sentences', with its quotes and commas, is over the limit of 20" in long.error
    assert short.summary == "Rain."
