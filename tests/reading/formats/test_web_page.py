import socket

import pytest

from allennlp_extractive import InputError

BODY = [
    "The café on the quay at Wrenmouth will close in May after forty years of serving the fleet.",
    "Its owner said that the rent had doubled since the harbour was sold to a company abroad.",
    "Fishermen have started a petition, and more than nine hundred people signed it in one week.",
    "The council will debate the matter in June, although it has no power over private rents.",
]


def page(charset="utf-8"):
    return f"""<!DOCTYPE html><html><head><meta charset="{charset}"><title>Café to close</title>
<link rel="stylesheet" href="http://127.0.0.1:9/a.css"><script>var x = "Buy now.";</script></head>
<body><nav><ul><li><a href="/">Home</a></li><li><a href="/sport">All the sport.</a></li></ul></nav>
<article><h1>Café to close</h1><p class="byline">By Ada Roy, who covers the harbour for us.</p>
<p>{BODY[0]}<sup><a href="#n1">[1]</a></sup> {BODY[1].replace("rent", "<b>rent</b>")}</p>
<figure><figcaption>The quay was crowded on Sunday morning.</figcaption></figure>
<div class="advert"><p>Save money on your boat insurance with us today.</p></div>
<p hidden>Nobody can see this sentence on the page.</p>
<h2>A petition</h2><p>{BODY[2]}</p><p>{BODY[3]}</p></article>
<div id="comments"><p>I never liked their coffee very much, to be honest with you all.</p></div>
<footer><p>All of this belongs to the Wrenmouth Gazette.</p></footer></body></html>"""


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", page().encode()),
        ("saved", page().encode()),
        ("a.txt", page().encode("utf-8-sig")),
        ("a.htm", page("iso-8859-1").encode("cp1252")),
        ("wide.html", page().encode("utf-16")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_only_the_article_s_prose_is_summarized_and_nothing_is_fetched(
    read, monkeypatch, name, content
):
    connections = []
    monkeypatch.setattr(socket.socket, "connect", connections.append)
    assert read(name, content).summary.splitlines() == BODY
    assert connections == []


def test_a_page_that_a_script_writes_is_refused(read):
    with pytest.raises(InputError, match="no article text"):
        read("app.html", '<html><body><div id="app"></div><script>go()</script></body></html>')
