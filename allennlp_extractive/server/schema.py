"""The OpenAPI description of the routes.

It only describes. Requests are checked by the code that checks a file's records, so that both take
the same input, whichever version of pydantic is installed.
"""

from typing import Any

from allennlp_extractive.reading.records import SUMMARY_KEYS, TEXT_KEYS
from allennlp_extractive.server.options import RECORD_KEYS
from allennlp_extractive.server.uploads import ENDINGS, FORM
from allennlp_extractive.text.budget import LIMIT_KEYS

Schema = dict[str, Any]


def _of(kind: str | list[str], description: str = "", **rules: Any) -> Schema:
    return {"type": kind, **({"description": description} if description else {}), **rules}


def _list(items: Schema, description: str = "") -> Schema:
    return _of("array", description, items=items)


def _object(required: list[str], **properties: Schema) -> Schema:
    return _of("object", required=required, properties=properties)


def _named(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def _json(schema: Schema, description: str) -> Schema:
    return {"description": description, "content": {"application/json": {"schema": schema}}}


def _also(keys: tuple[str, ...]) -> str:
    return f"Also accepted as {', '.join(keys)}."


_STRING, _INTEGER, _NUMBER = _of("string"), _of("integer"), _of("number")
_ID = _of(["string", "integer"], "Echoed. By default, the record's number in the request.")
_TEXT = {"anyOf": [_STRING, _list({"anyOf": [_STRING, _list(_STRING)]})]}
_PLACE = {
    "text": _STRING,
    "start": _of("integer", "In the document, in code points."),
    "end": _of("integer", "Exclusive."),
}

COMPONENTS = {
    "Record": _object(
        [],
        id=_ID,
        text=_TEXT | {"description": f"The document. {_also(TEXT_KEYS[2:])}"},
        sentences=_TEXT | {"description": "Instead of text: sentences, kept as given."},
        summary=_TEXT | {"description": f"A reference for the heat map. {_also(SUMMARY_KEYS[1:])}"},
        references=_list(_TEXT, "Instead of summary: several references."),
        language=_of("string", "A code such as de or pt-BR. It chooses how sentences are split."),
        documents=_list(
            {"anyOf": [_STRING, _of("object")]},
            "Instead of text: texts or records, for one summary.",
        ),
        title=_STRING,
        query=_of("string", "A question for the summary to answer."),
        keywords=_of("integer", "How many key phrases to give.", minimum=0),
        related=_list(_TEXT, "Related documents, for URANK."),
        max_sentences=_of("integer", minimum=1),
        max_words=_of("integer", minimum=1),
        max_bytes=_of("integer", minimum=1),
        max_characters=_of("integer", minimum=1),
        max_tokens=_of(
            "integer", "Counted by the tokenizer that the server started with.", minimum=1
        ),
        ratio=_of("number", "A share of the sentences.", exclusiveMinimum=0, maximum=1),
    ),
    "Summary": _object(
        ["id", "summary", "selected", "sentences"],
        id=_ID,
        model=_of("string", "The model that was used."),
        documents=_list(_object(["id"], id=_ID), "Those of a cluster that were read."),
        summary=_of("string", "One sentence a line, in document order."),
        selected=_list(_INTEGER, "Indices into sentences."),
        sentences=_list(
            _object(
                list(_PLACE),
                **_PLACE,
                score=_NUMBER,
                terms=_of("object", "The parts of the score.", additionalProperties=_NUMBER),
                kind=_of("string", "Such as heading or caption."),
                document=_of(["string", "integer"], "The id of its document, among several."),
                page=_of("integer", "Counted from 1."),
                speaker=_STRING,
                time=_of("number", "In seconds."),
            )
        ),
        text=_of("string", "What was extracted from a file. The offsets point into it."),
        keywords=_list(_object([*_PLACE, "score"], **_PLACE, score=_NUMBER)),
        spans=_list(_object(list(_PLACE), **_PLACE, sentence=_INTEGER), "The phrases kept."),
        warnings=_list(_STRING, "Anything cut, skipped or unmet."),
    ),
    "Error": _object(["error"], id=_ID, error=_of("string", "The cause and the fix.")),
}

_ERRORS = {
    "400": "The body is not JSON, or not the form that it is said to be.",
    "408": "The body took too long to arrive.",
    "413": "The body has too many bytes or records.",
    "422": "The record cannot be used; the error names the field.",
    "500": "The model failed.",
    "503": "A queue is full; try again after Retry-After seconds.",
}
_SUMMARIES = _json(
    {"oneOf": [_named("Summary"), _list({"oneOf": [_named("Summary"), _named("Error")]})]},
    "The summary; or, for a list, a summary or an error for each record, in order.",
)
_SUMMARIES["content"]["text/html"] = {"schema": _STRING}
_REQUEST = _json({"oneOf": [_named("Record"), _list(_named("Record"))]}, "A record, or a list.")
_REQUEST["content"]["application/json"]["example"] = {
    "text": "The mill will shut in May. Staff were told on Monday.",
    "max_sentences": 1,
}
_FILE = _of("string", format="binary")
_REQUEST["content"][FORM] = {
    "schema": _object([], file=_list(_FILE), text=_STRING)
    | {"description": "Files, a text, or both. The query's parameters may be fields too."}
}
_REQUEST["content"] |= {media_type: {"schema": _FILE} for media_type in ENDINGS}
_OPTIONS = {
    "model": _of("string", "One of those that the server was started with."),
    "merge": _of("boolean", "Give one summary of all the records or files."),
    "filename": _of("string", "The body is a file, with this name's format. It is never opened."),
    **{key: COMPONENTS["Record"]["properties"][key] for key in (*LIMIT_KEYS, *RECORD_KEYS)},
}

SUMMARIZE = {
    "parameters": [
        {
            "name": "format",
            "in": "query",
            "description": "With html, the answer is an <article> with each record's heat map.",
            "schema": _of("string", enum=["json", "html"], default="json"),
        },
        *({"name": name, "in": "query", "schema": schema} for name, schema in _OPTIONS.items()),
    ],
    "requestBody": _REQUEST | {"required": True},
    "responses": {"200": _SUMMARIES}
    | {status: _json(_named("Error"), meaning) for status, meaning in _ERRORS.items()},
}

_HEALTH = _object(
    ["status", "queued"], status=_STRING, queued=_of("integer", "Requests waiting or running.")
)
HEALTH = {"responses": {"200": _json(_HEALTH, "The model is loaded.")}}
