"""A plain HTTP client for a server on this machine."""

import json
import time
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest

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
    body = json.loads(content) if is_json and content else content.decode()
    return SimpleNamespace(status=response.status, headers=response.headers, body=body)


def wait_for_queue(address, length):
    for _ in range(3000):
        if ask(address, path="/health").body == {"status": "ok", "queued": length}:
            return
        time.sleep(0.01)
    pytest.fail(f"the queue never had {length} requests")
