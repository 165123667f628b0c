import gzip
import json

import pytest

from allennlp_extractive import Pipeline
from tests import systems
from tests.server.client import MILL, ask

pytest.importorskip("fastapi")

CAPTIONS = "WEBVTT\n\n01:05.000 --> 01:09.000\n<v Ann>The café will close in May.\n".encode()


@pytest.fixture
def address(serve):
    return serve(Pipeline("lead"), max_body=20_000)


def send_form(address, *files, cut=None, **fields):
    parts = [(f'name="file"; filename="{name}"', content) for name, content in files]
    parts += [(f'name="{name}"', str(value).encode()) for name, value in fields.items()]
    body = b"".join(
        f"--edge\r\nContent-Disposition: form-data; {head}\r\n\r\n".encode() + content + b"\r\n"
        for head, content in parts
    )
    headers = {"Content-Type": "multipart/form-data; boundary=edge"}
    return ask(address, (body + b"--edge--\r\n")[:cut], headers=headers)


def test_an_upload_gives_what_its_file_does(address, tmp_path):
    (path := tmp_path / "talk.vtt").write_bytes(CAPTIONS)
    expected = Pipeline("lead")(path).to_json()["sentences"]
    assert expected[0]["text"] == "The café will close in May."
    for answer in (
        send_form(address, ("talk.vtt", CAPTIONS)),
        send_form(address, ("talk.vtt.gz", gzip.compress(CAPTIONS))),
        ask(address, CAPTIONS, "/summarize?filename=talk.vtt"),
        ask(address, CAPTIONS, headers={"Content-Type": "text/vtt; charset=utf-8"}),
    ):
        assert answer.body["sentences"] == expected


def test_json_is_still_json_under_another_media_type(address):
    for kind in ("text/plain", "application/x-www-form-urlencoded", "application/octet-stream"):
        assert ask(address, {"text": MILL}, headers={"Content-Type": kind}).status == 200


def test_several_files_give_a_list_in_which_a_bad_one_keeps_its_place(address):
    files = [("café.txt", MILL.encode()), ("a.rtf", rb"{\rtf1\ansi Rain.}"), ("t.vtt", CAPTIONS)]
    text, first, bad, last = send_form(address, *files, text="Rain. Sun.", max_sentences=1).body
    assert (text["summary"], first["summary"]) == ("Rain.", "Sales fell.")
    assert first["id"].startswith("café")
    assert "a.rtf" in bad["error"]
    assert last["selected"] == [0]
    assert send_form(address, files[1]).status == 422


def test_files_are_merged_to_answer_a_question_within_a_budget(serve):
    files = ("mill.txt", MILL.encode()), ("owls.txt", b"Rain fell. Barn owls hunt mice.")
    options = {"merge": "true", "query": "What do owls hunt?", "max_characters": 25}
    body = send_form(serve(Pipeline()), *files, **options).body
    assert (body["summary"], body["model"]) == ("Barn owls hunt mice.", "general")
    assert body["sentences"][body["selected"][0]]["document"] == "owls.txt"


def test_a_name_is_never_opened(address):
    name = str(systems.FIXTURES / "story.txt")
    assert send_form(address, (name, b"Rain.")).body["summary"] == "Rain."
    assert ask(address, b"Rain.", f"/summarize?filename={name}").body["summary"] == "Rain."


@pytest.mark.parametrize(
    ("name", "content"),
    [("long.txt.gz", MILL * 1000), ("many.jsonl.gz", (json.dumps({"text": "A."}) + "\n") * 1001)],
    ids=["characters", "documents"],
)
def test_the_limits_apply_after_unpacking(address, name, content):
    assert send_form(address, (name, gzip.compress(content.encode()))).status == 413


def test_a_form_that_is_cut_or_empty_is_refused(address):
    assert send_form(address, ("a.txt", b"Rain."), ("b.txt", b"Sun."), cut=-14).status == 400
    assert "no file" in send_form(address, ("", b""), text=" ").body["error"]
    assert ask(address, b"Rain.", headers={"Content-Type": "multipart/form-data"}).status == 400
