"""The spaCy component `extractive_summary`. spaCy imports this through an entry point."""

from typing import TYPE_CHECKING, Optional

from spacy.language import Language
from spacy.tokens import Doc, SpanGroup

if TYPE_CHECKING:
    from allennlp_extractive.inference.pipeline import Pipeline

_NO_LANGUAGE = ("en", "xx")  # A blank English pipeline is used on text of any language.
_OPTIONS = (
    *("model", "query", "max_sentences", "max_words", "max_characters", "max_bytes", "ratio"),
    *("max_tokens", "tokenizer"),
)


class ExtractiveSummary:
    """Puts the chosen sentences in `doc.spans[spans_key]`, and the rest in that group's `attrs`."""

    def __init__(self, pipeline: "Pipeline", spans_key: str) -> None:
        self._pipeline, self._key = pipeline, spans_key

    def __call__(self, doc: Doc) -> Doc:
        result = self._pipeline(doc.text)
        chosen = [result.sentences[index] for index in result.selected]
        spans = [doc.char_span(s.start, s.end, alignment_mode="expand") for s in chosen]
        attrs = {
            "summary": result.summary,
            "scores": [sentence.score for sentence in chosen],
            "model": result.model,
            "warnings": result.warnings,
        }
        doc.spans[self._key] = SpanGroup(doc, name=self._key, spans=spans, attrs=attrs)
        return doc


@Language.factory(
    "extractive_summary",
    assigns=["doc.spans"],
    default_config={"spans_key": "summary", **dict.fromkeys(_OPTIONS)},
)
def make_extractive_summary(
    nlp: Language,
    name: str,
    spans_key: str,
    model: Optional[str],
    query: Optional[str],
    max_sentences: Optional[int],
    max_words: Optional[int],
    max_characters: Optional[int],
    max_bytes: Optional[int],
    ratio: Optional[float],
    max_tokens: Optional[int],
    tokenizer: Optional[str],
) -> ExtractiveSummary:
    from allennlp_extractive.inference.pipeline import Pipeline
    from allennlp_extractive.text.splitting.languages import language_code

    pipeline = Pipeline(
        model,
        language=None if nlp.lang in _NO_LANGUAGE else language_code(nlp.lang),
        query=query,
        max_sentences=max_sentences,
        max_words=max_words,
        max_characters=max_characters,
        max_bytes=max_bytes,
        ratio=ratio,
        max_tokens=max_tokens,
        tokenizer=tokenizer,
    )
    return ExtractiveSummary(pipeline, spans_key)
