"""The part of an output record that is stored with an archive, and how it is compared."""

import json

import pytest

TOLERANCE = 1e-4
"""For a score, relative or absolute. Versions of torch differ by far less."""

_DECIMALS = 6


def read_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def write_lines(path, records):
    lines = (json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    path.write_text("".join(lines), encoding="utf-8")


def stored_part(record):
    """All but the sentences' text and offsets, which the input fixes, and the warnings' words."""
    kept = {key: value for key, value in record.items() if key != "warnings"}
    kept["sentences"] = [
        {key: value for key, value in sentence.items() if key in ("score", "terms")}
        for sentence in record["sentences"]
    ]
    return json.loads(json.dumps(kept), parse_float=lambda text: round(float(text), _DECIMALS))


def differences(found, stored, path="", tolerance=TOLERANCE):
    """Yield each place at which `found` differs from `stored`. It may have more keys."""
    if isinstance(stored, dict) and isinstance(found, dict):
        for key, value in stored.items():
            yield from differences(found.get(key), value, f"{path}.{key}", tolerance)
    elif isinstance(stored, list) and isinstance(found, list) and len(found) == len(stored):
        for index, pair in enumerate(zip(found, stored, strict=True)):
            yield from differences(*pair, f"{path}[{index}]", tolerance)
    elif found != (
        pytest.approx(stored, tolerance, tolerance) if type(stored) is float else stored
    ):
        yield f"{path} was {stored!r} and is now {found!r}"
