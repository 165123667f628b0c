"""A record's text, its parts, and the places of its sentences."""

from typing import Any, NamedTuple

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading import layouts, record_parts
from allennlp_extractive.reading.record_fields import Fields, is_list
from allennlp_extractive.reading.record_keys import choose_text
from allennlp_extractive.text.document import Span, is_blank
from allennlp_extractive.text.markup import split_around
from allennlp_extractive.text.parts import Part
from allennlp_extractive.text.splitters import Splitter
from allennlp_extractive.text.splitting import cut_overlong
from allennlp_extractive.text.splitting.lines import PARAGRAPH_BREAK


class SplitText(NamedTuple):
    """The fields of a `Document` that have these names."""

    text: str
    spans: list[Span]
    parts: tuple[Part, ...] = ()
    markup: tuple[Span, ...] = ()


def read_text(fields: Fields, splitter: Splitter) -> SplitText:
    """The text is split, unless it came as sentences or with their offsets."""
    key, doubts = choose_text(fields.values, fields.given)
    fields.warnings += doubts
    if key is None:
        return SplitText("", [])
    if is_list(value := fields.values[key]):
        return _from_sentences(fields, value, key)
    text = fields.string(value, key)
    parts = _parts(fields, text)
    markup = _markup(fields, text) if parts else ()  # Else it is someone's own key.
    if "offsets" in fields.values:
        return SplitText(text, _offsets(fields, text), parts, markup)
    return SplitText(text, _split(fields, text, parts, markup, splitter), parts, markup)


def _from_sentences(fields: Fields, items: list[Any], key: str) -> SplitText:
    sentences = fields.sentences(items, key)
    spans, start = [], 0
    for sentence in sentences:
        spans.append((start, start + len(sentence)))
        start += len(sentence) + 1
    text = fields.string("\n".join(sentences), key)
    return SplitText(text, spans, _parts(fields, text))


def _offsets(fields: Fields, text: str) -> list[Span]:
    fields.warnings += fields.strings("warnings")
    spans = fields.spans("offsets", len(text))
    if not is_blank(text) and all(is_blank(text[start:end]) for start, end in spans):
        raise InputError("'offsets' covers none of the text; correct or remove 'offsets'")
    return spans


def _split(
    fields: Fields, text: str, parts: tuple[Part, ...], markup: tuple[Span, ...], splitter: Splitter
) -> list[Span]:
    breaks = layouts.separators(text) + record_parts.gaps(text, parts)
    prose = _blank_out(text, sorted(fields.spans("ignore", len(text)) + breaks))
    spans = split_around(text if is_blank(prose) else prose, markup, splitter.split)
    spans = record_parts.cut_at_borders(text, spans, parts)
    limit = splitter.max_characters
    if limit and (overlong := sum(end - start > limit for start, end in spans)):
        fields.warnings.append(
            f"{overlong} passage(s) of over {limit:,} characters had no sentence end, "
            "and were cut into pieces"
        )
        spans = cut_overlong(text, spans, limit)
    return spans


def _parts(fields: Fields, text: str) -> tuple[Part, ...]:
    """Older records may have a `parts` that means something else, so it is never an error."""
    try:
        return record_parts.read_parts(fields.items("parts"), len(text))
    except InputError as error:
        fields.warnings.append(f"'parts' was not used, since {error}")
        return ()


def _markup(fields: Fields, text: str) -> tuple[Span, ...]:
    return tuple((start, end) for start, end in fields.spans("markup", len(text)) if start < end)


def _blank_out(text: str, spans: list[Span]) -> str:
    """The text with paragraph breaks in place of these spans, so that offsets do not move."""
    parts, position = [], 0
    for start, end in spans:
        start, end = max(start, position), max(end, position)
        parts += [text[position:start], PARAGRAPH_BREAK * (end - start)]
        position = end
    return "".join(parts) + text[position:]
