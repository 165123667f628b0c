import pytest

from allennlp_extractive import InputError
from allennlp_extractive.reading import limits
from tests.reading.formats.made import docx, paragraph, run

MEMO = docx(
    paragraph("Plans for the mill", "Title"),
    paragraph("What was decided.", "Heading 1"),
    f"<w:p>{run('The mill will close in ')}<w:del>{run('May', 'delText')}</w:del>"
    f"<w:ins>{run('June')}</w:ins>{run('. Costs & rents rose.')}</w:p>",
    f"<w:tbl><w:tr><w:tc>{paragraph('Wool was sold here.')}</w:tc></w:tr></w:tbl>",
    paragraph("The mill stands by the river.", "Caption"),
)


@pytest.mark.parametrize("name", ["memo.docx", "attachment"])
def test_styles_give_the_parts_and_tracked_changes_are_accepted(read, name):
    result = read(name, MEMO)
    assert result.summary == "The mill will close in June.\nCosts & rents rose."
    kinds = ["heading", "heading", "paragraph", "paragraph", "table", "caption"]
    assert [sentence.kind for sentence in result.sentences] == kinds


def test_a_table_is_picked_if_there_is_nothing_else(read):
    table = f"<w:tbl><w:tr><w:tc>{paragraph('Wool was sold.')}</w:tc></w:tr></w:tbl>"
    assert read("a.docx", docx(table)).summary == "Wool was sold."


def test_a_damaged_file_is_named(read):
    with pytest.raises(InputError, match=r"a\.docx: not a whole Word document"):
        read("a.docx", MEMO[:-40])


def test_the_limit_applies_after_unpacking(read, monkeypatch):
    content = docx(paragraph("Rain fell. " * 1000))
    monkeypatch.setattr(limits, "MAX_RECORD", 5 * len(content))
    with pytest.raises(InputError, match="the unpacked XML"):
        read("a.docx", content)
