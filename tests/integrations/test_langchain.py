import asyncio

import pytest

from allennlp_extractive import integrations

Document = pytest.importorskip("langchain_core.documents").Document

MILL = "The mill opened in 1902. Its owners will close the weaving shed in May. Tours are free."
RETRIEVED = [
    Document("Owls hunt at night. Mice hide in the barn.", metadata={"source": "owls.txt"}),
    Document(MILL, id="m", metadata={"source": "mill.pdf", "page": 3}),
    Document(MILL, metadata={"source": "copy.pdf"}),
]
QUESTION = "When will the weaving shed close?"


def test_the_answer_comes_back_with_its_source():
    compressor = integrations.ExtractiveCompressor(max_sentences=1)
    (found,) = compressor.compress_documents(RETRIEVED, QUESTION)
    assert found.page_content == "Its owners will close the weaving shed in May."
    assert (found.id, found.metadata["source"], found.metadata["page"]) == ("m", "mill.pdf", 3)
    assert [MILL[a:b] for a, b in found.metadata["summary_spans"]] == [found.page_content]
    assert RETRIEVED[1].metadata == {"source": "mill.pdf", "page": 3}
    assert asyncio.run(compressor.acompress_documents(RETRIEVED, QUESTION)) == [found]


def test_a_question_with_no_answer_is_reported():
    compressor = integrations.ExtractiveCompressor()
    first, *_ = compressor.compress_documents(RETRIEVED[:2], "Which volcano erupted?")
    assert "nothing in the document bears on" in first.metadata["summary_warnings"][0]
    assert compressor.compress_documents([], QUESTION) == []
    assert compressor.compress_documents([Document("")], QUESTION) == []


def test_a_mistyped_limit_is_refused():
    with pytest.raises(ValueError, match="max_sentence"):
        integrations.ExtractiveCompressor(max_sentence=1)
