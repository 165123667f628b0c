import pytest

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading import limits
from allennlp_extractive.reading.clusters import related_records
from allennlp_extractive.reading.records import Record, to_document
from allennlp_extractive.text.splitters import RuleSplitter


def related(*records, key="set"):
    given = [Record(fields, f"line {n}", str(n)) for n, fields in enumerate(records, 1)]
    return list(related_records(given, key))


def test_the_members_of_a_group_share_one_copy_of_each_text():
    records = related(
        {"text": "Rain fell.", "set": 1},
        {"text": "A dam burst.", "set": 2},
        {"sentences": ["Roads shut.", "Trains ran."], "set": 1, "Related": "Own."},
        {"text": "It cleared.", "set": 1},
        {"text": "Alone."},
    )
    documents = [to_document(record, RuleSplitter()) for record in records]

    assert [document.related for document in documents] == [
        ("Roads shut.\nTrains ran.", "It cleared."),
        (),
        ("Own.", "Rain fell.", "It cleared."),
        ("Rain fell.", "Roads shut.\nTrains ran."),
        (),
    ]
    assert documents[0].related[0] is documents[3].related[1]
    assert documents[0].text is documents[2].related[1] is documents[3].related[0]


def test_a_bad_record_keeps_its_place_and_is_related_to_none():
    good, bad, torn = related(
        {"text": "A.", "set": 1}, {"text": 5, "set": 1}, {"text": "B.", "set": [1, 2]}
    )

    assert to_document(good, RuleSplitter()).related == ()
    with pytest.raises(InputError, match=r"^line 2: 'text' holds 5"):
        to_document(bad, RuleSplitter())
    with pytest.raises(InputError, match=r"^line 3: 'set' holds several values"):
        to_document(torn, RuleSplitter())


def test_a_grouping_that_cannot_work_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_RECORD", 250)
    with pytest.raises(InputError, match="no record has the key 'set'"):
        related({"text": "A."}, {"text": 5})
    with pytest.raises(InputError, match="the group 'big' has over 250"):
        related(*({"text": letter * 90, "set": "big"} for letter in "abc"))
