import json
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

import allennlp_extractive
from allennlp_extractive.commands.main import main
from allennlp_extractive.commands.verbs import serve as serve_command
from allennlp_extractive.server import listening
from tests import systems
from tests.server.client import MILL, ask, connect, wait_for_queue

pytest.importorskip("fastapi")
pytest.importorskip("uvicorn")


@pytest.fixture(scope="module")
def lead(archive_of):
    return allennlp_extractive.load(archive_of("lead"))


def test_a_record_gives_a_record_and_a_list_a_list(serve, lead):
    address = serve(lead)
    record = {"id": "m", "text": MILL, "max_sentences": 1, "author": "Ann"}
    answer = ask(address, record)
    assert (answer.status, answer.body["summary"]) == (200, "Sales fell.")
    assert answer.body == lead.predict_json(record)

    answer = ask(address, [record, 5, {"text": "\ud800 Rain."}, {"text": ""}])
    assert (answer.status, [result["id"] for result in answer.body]) == (200, ["m", "2", "3", "4"])
    assert answer.body[1]["error"].startswith("record 2: found 5")
    assert [result["summary"] for result in answer.body[2:]] == ["\ufffd Rain.", ""]
    assert ask(address, []).body == []


def test_a_bad_body_names_the_field(serve, lead):
    address = serve(lead)
    for body, status, words in [
        ({"text": 5}, 422, "'text' holds 5"),
        ({"body": MILL}, 422, "put the document under 'text'"),
        ({"text": MILL, "max_words": "ten"}, 422, "'max_words' is 'ten'"),
        ({"text": MILL, "ratio": 2}, 422, "'ratio' is 2"),
        ({"sentences": [None]}, 422, "'sentences' holds null"),
        (b"null", 422, "a record is an object"),
        (b"", 400, "not JSON"),
        (b'{"text": "Rain', 400, "line 1 column 10"),
        (b'{"text": "caf\xe9"}', 400, "UTF-8"),
        (b"[" * 50_000, 400, "nested too deeply"),
        ([{}] * 1001, 413, "at most 1,000"),
    ]:
        answer = ask(address, body)
        assert answer.status == status
        assert words in answer.body["error"]
    assert "'format'" in ask(address, {"text": MILL}, "/summarize?format=pdf").body["error"]


def test_an_oversized_body_is_refused_before_it_is_read(serve, lead):
    address = serve(lead, max_body=100)
    assert ask(address, b"", headers={"Content-Length": "101"}).status == 413
    with connect(address) as endless:
        endless.putrequest("POST", "/summarize")
        endless.putheader("Transfer-Encoding", "chunked")
        endless.endheaders(b"65\r\n" + b" " * 101 + b"\r\n")
        assert endless.getresponse().status == 413
    assert ask(address, b'{"text": "Rain."}'.ljust(100)).status == 200


def test_a_busy_server_answers_health_and_refuses_more(serve, lead):
    release, seen = threading.Event(), []

    def slow(records):
        seen.append(records[0].id)
        release.wait(60)
        return lead.predict_records(records)

    address = serve(SimpleNamespace(predict_records=slow), max_queue=2)
    with ThreadPoolExecutor() as threads:
        first = threads.submit(ask, address, {"id": "first", "text": MILL})
        wait_for_queue(address, 1)
        with connect(address) as impatient:
            impatient.request("POST", "/summarize", json.dumps({"id": "gone", "text": MILL}))
            wait_for_queue(address, 2)
        refused = ask(address, {"text": MILL})
        release.set()
    assert (refused.status, refused.headers["Retry-After"]) == (503, "1")
    assert first.result().status == 200
    wait_for_queue(address, 0)
    assert ask(address, {"id": "later", "text": MILL}).status == 200
    assert seen == ["first", "later"]


@pytest.mark.parametrize(
    "name", ["nn_se", pytest.param("transformer", marks=pytest.mark.pretrained)]
)
def test_concurrent_requests_get_the_answers_of_lone_ones(serve, archive_of, name):
    address = serve(allennlp_extractive.load(archive_of(name)))
    records = systems.records("train")[:16]
    alone = [ask(address, record).body for record in records]
    assert all(result["summary"] for result in alone)
    with ThreadPoolExecutor(16) as threads:
        assert list(threads.map(lambda record: ask(address, record).body, records)) == alone


def test_no_document_is_logged_even_when_the_model_fails(serve, caplog):
    def broken(records):
        raise KeyError(records[0].fields["text"])

    caplog.set_level("DEBUG")
    address = serve(SimpleNamespace(predict_records=broken))
    assert ask(address, {"text": "Confidential."}, "/summarize?text=Confidential").status == 500
    assert ask(address, b"Confidential").status == 400
    assert "the model raised KeyError" in caplog.text
    assert "Confidential" not in caplog.text


def test_other_sites_get_no_cors(serve, lead):
    address = serve(lead)
    headers = {"Origin": "http://other.test", "Access-Control-Request-Method": "POST"}
    for method in ("OPTIONS", "POST"):
        answer = ask(address, {"text": MILL}, method=method, headers=headers)
        assert "Access-Control-Allow-Origin" not in answer.headers


@pytest.mark.parametrize("name", ["summarunner", "swap_net"])
def test_the_schema_describes_the_answers(serve, archive_of, name):
    address = serve(allennlp_extractive.load(archive_of(name)))
    description = ask(address, path="/openapi.json").body
    assert list(description["paths"]) == ["/summarize", "/health"]
    request = description["paths"]["/summarize"]["post"]["requestBody"]
    example = request["content"]["application/json"]["example"]
    kinds = {dict: "object", list: "array", str: "string", int: "integer", float: "number"}

    def check(value, schema):
        assert kinds[type(value)] in schema["type"]
        if isinstance(value, dict):
            assert set(schema.get("required", ())) <= set(value)
            for key, item in value.items():
                check(item, schema.get("additionalProperties") or schema["properties"][key])
        for item in value if isinstance(value, list) else ():
            check(item, schema["items"])

    check(ask(address, example).body, description["components"]["schemas"]["Summary"])
    check(ask(address, {}).body, description["components"]["schemas"]["Error"])


def test_the_command_listens_on_loopback(archive_of, monkeypatch, capsys):
    archive, answers, make_server = archive_of("lead"), [], listening.make_server

    def server_for_one_request(app):
        server, address = make_server(app), capsys.readouterr().err.split()[-4]

        def client():
            try:
                answers.extend([address.rpartition(":")[0], ask(address, {"text": "Rain."})])
            finally:
                server.should_exit = True

        threading.Thread(target=client).start()
        return server

    monkeypatch.setattr(listening, "make_server", server_for_one_request)
    assert main(["serve", "--model", str(archive), "--port", "0"]) == 0
    assert (answers[0], answers[1].body["summary"]) == ("http://127.0.0.1", "Rain.")


def test_a_port_in_use_gives_one_line(capsys):
    with listening.listen("127.0.0.1", 0) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 1
    assert "choose another --host or --port" in capsys.readouterr().err


def test_a_document_that_breaks_the_model_harms_no_other_in_its_list(serve, lead):
    def predict_records(records):
        if any(record.id == "bad" for record in records):
            raise MemoryError
        return lead.predict_records(records)

    address = serve(SimpleNamespace(predict_records=predict_records))
    answer = ask(address, [{"id": "bad", "text": MILL}, {"text": MILL}])
    assert answer.status == 200
    assert "MemoryError" in answer.body[0]["error"]
    assert answer.body[1]["selected"] == [0, 1, 2]


@pytest.mark.parametrize(("path", "status"), [("/summarise", 404), ("/summarize", 405)])
def test_a_wrong_route_is_told_the_right_ones(serve, lead, path, status):
    answer = ask(serve(lead), path=path)
    assert (answer.status, "POST /summarize" in answer.body["error"]) == (status, True)


def test_a_document_of_too_many_tokens_is_refused_alone(serve, lead):
    address = serve(lead, max_tokens=10)
    answer = ask(address, {"text": "雨" * 11})
    assert answer.status == 422
    assert "'text' is over the limit of 10 tokens" in answer.body["error"]
    answer = ask(address, [{"text": "." * 11}, {"text": "Rain."}])
    assert ["error" in result for result in answer.body] == [True, False]


def test_health_answers_head(serve, lead):
    assert ask(serve(lead), path="/health", method="HEAD").status == 200


def test_the_address_gives_limits_to_records_that_have_none(serve, lead):
    address = serve(lead)
    records = [{"text": MILL}, {"text": MILL, "max_words": 4}]
    answer = ask(address, records, "/summarize?max_sentences=1")
    assert [result["selected"] for result in answer.body] == [[0], [0, 1]]
    german = {"text": "Am 3. Mai regnete es. Dann nicht."}
    answer = ask(address, german, "/summarize?language=de&ratio=0.5")
    assert answer.body["summary"] == "Am 3. Mai regnete es."
    answer = ask(address, german, "/summarize?max_words=ten")
    assert (answer.status, "'max_words' is 'ten'" in answer.body["error"]) == (422, True)


@pytest.mark.parametrize(
    ("keys", "query", "words"),
    [
        ({"max_sentence": 1}, "", "did you mean 'max_sentences'?"),
        ({"maxWords": 9}, "", "did you mean 'max_words'?"),
        ({"langauge": "de"}, "", "did you mean 'language'?"),
        ({"model": "/elsewhere"}, "", "'model' was not used"),
        ({}, "?max_sentence=1", "did you mean 'max_sentences'?"),
        ({"question": "Why?"}, "", "did you mean 'query'?"),
        ({"words": 5}, "", "did you mean 'max_words'?"),
        ({"max_words": 50}, "?max_sentences=1", "comes before the request's"),
        ({}, "?colour=red", "'colour' is unknown"),
    ],
)
def test_an_option_that_is_not_used_gives_one_warning(serve, lead, keys, query, words):
    (warning,) = ask(serve(lead), {"text": MILL, **keys}, f"/summarize{query}").body["warnings"]
    assert words in warning


def test_a_request_chooses_only_among_the_models_served(serve, archive_of):
    address = serve({name: allennlp_extractive.Pipeline(name) for name in ("lead", "lexrank")})
    for query, name in (("", "lead"), ("?model=lexrank", "lexrank")):
        expected = allennlp_extractive.summarize(MILL, model=name).to_json()
        assert ask(address, {"text": MILL}, f"/summarize{query}").body == expected
    for other in ("news", archive_of("lead")):
        answer = ask(address, {"text": MILL}, f"/summarize?model={other}")
        assert (answer.status, "give lead or lexrank" in answer.body["error"]) == (422, True)


def test_served_models_have_names_and_the_last_is_the_default(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    models = ["lead", "runs/mine/model.tar.gz", "tuned.zip"]
    (tmp_path / "runs" / "mine").mkdir(parents=True)
    for name in (*models[1:], "runs/lead.zip"):
        (tmp_path / name).touch()
    assert list(serve_command._by_name(models)) == ["tuned", "lead", "mine"]
    with pytest.raises(allennlp_extractive.InputError, match="would both be named lead"):
        serve_command._by_name(["lead", "runs/lead.zip"])
