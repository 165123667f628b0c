import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest

import allennlp_extractive
from allennlp_extractive.commands.main import main
from allennlp_extractive.server import bodies, listening
from tests import systems

pytest.importorskip("fastapi")
pytest.importorskip("uvicorn")

MILL = "Sales fell. Costs rose. The café will close. Staff were told."


def connect(address):
    return closing(HTTPConnection(address.removeprefix("http://"), timeout=60))


def ask(address, body=None, path="/summarize", method=None, headers=()):
    data = json.dumps(body) if isinstance(body, (dict, list)) else body
    with connect(address) as connection:
        connection.request(method or ("GET" if body is None else "POST"), path, data, dict(headers))
        response = connection.getresponse()
        content = response.read()
    is_json = response.headers["Content-Type"] == "application/json"
    body = json.loads(content) if is_json else content.decode()
    return SimpleNamespace(status=response.status, headers=response.headers, body=body)


def wait_for_queue(address, length):
    for _ in range(3000):
        if ask(address, path="/health").body == {"status": "ok", "queued": length}:
            return
        time.sleep(0.01)
    pytest.fail(f"the queue never had {length} requests")


@pytest.fixture(scope="module")
def lead(archive_of):
    return allennlp_extractive.load(archive_of("lead"))


def test_a_record_gives_a_record_and_a_list_a_list(serve, lead):
    address = serve(lead)
    record = {"id": "m", "text": MILL, "max_sentences": 1, "model": "/elsewhere"}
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


def test_a_stalled_upload_loses_its_place(serve, lead, monkeypatch):
    monkeypatch.setattr(bodies, "UPLOAD_SECONDS", 0.05)
    address = serve(lead)
    assert ask(address, b"{", headers={"Content-Length": "10"}).status == 408
    wait_for_queue(address, 0)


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
