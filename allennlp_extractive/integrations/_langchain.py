"""A LangChain document compressor."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from langchain_core.documents import BaseDocumentCompressor, Document

from allennlp_extractive.inference.pipeline import summarize
from allennlp_extractive.inference.result import Sentence
from allennlp_extractive.text.document import collapse_space


class ExtractiveCompressor(BaseDocumentCompressor):
    """Keeps the sentences of the retrieved documents that answer the question, each only once.

    A document comes back with its chosen sentences, or not at all if it has none. Its metadata
    gains `summary_spans`, their offsets in the original, and `summary_warnings` if there are any.
    The fields are `summarize`'s arguments, and a limit is on all the documents together.
    """

    model_config = {"extra": "forbid"}  # noqa: RUF012 (pydantic's own)

    model: str = "general"
    language: str | None = None
    max_sentences: int | None = None
    max_words: int | None = None
    max_characters: int | None = None
    max_tokens: int | None = None
    tokenizer: str | None = None

    def compress_documents(
        self, documents: Sequence[Document], query: str, callbacks: Any = None
    ) -> list[Document]:
        if not documents:
            return []
        cluster = {"documents": [document.page_content for document in documents]}
        result = summarize(cluster, query=query, **self.model_dump())
        chosen: dict[Any, list[Sentence]] = defaultdict(list)
        for index in result.selected:
            chosen[result.sentences[index].document].append(result.sentences[index])
        return [_reduced(documents[place], own, result.warnings) for place, own in chosen.items()]


def _reduced(document: Document, sentences: list[Sentence], warnings: list[str]) -> Document:
    added: dict[str, Any] = {"summary_spans": [[s.start, s.end] for s in sentences]}
    if warnings:
        added["summary_warnings"] = warnings
    text = "\n".join(collapse_space(sentence.text) for sentence in sentences)
    return Document(text, id=document.id, metadata=document.metadata | added)
