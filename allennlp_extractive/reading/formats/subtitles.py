"""Subtitles and transcripts in WebVTT or SubRip, which webvtt-py parses."""

import html
import io
import re
from collections.abc import Iterator
from typing import Any

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading.formats._blocks import extracted_record
from allennlp_extractive.reading.formats._speech import Cue, speech
from allennlp_extractive.reading.formats.document_format import DocumentFormat
from allennlp_extractive.reading.records import Record
from allennlp_extractive.reading.sources import Source

_SUBRIP = re.compile(r"\s*\d+\s*[\r\n]\s*\d+:\d\d:\d\d[,.]\d+ *-->")
_WEBVTT = re.compile(r"\s*WEBVTT(?!\S)")
_TIMING = re.compile(r"^[ \t]*\d[\d:.,]*[ \t]*-->", re.M)
_VOICE = re.compile(r"<v(?:\.[\w.-]+)?\s+([^<>]*)>")
# Tags, the times of single words, ruby text, and the SubStation codes that SubRip files borrow.
_MARKUP = re.compile(r"<rt>[^<]*|</?[a-zA-Z][^<>]*>|<\d[\d:.]*>|\{\\[^{}]*\}")


class SubtitleFormat(DocumentFormat):
    """What is said, once, with the time and any speaker. A sentence may run over several cues."""

    suffixes = (".vtt", ".srt")

    @classmethod
    def recognises(cls, source: Source) -> bool:
        return bool(_WEBVTT.match(source.head) or _SUBRIP.match(source.head))

    def read(self, source: Source) -> Iterator[Record]:
        text = "\n".join(line.rstrip() or line for line in source.text().strip().splitlines())
        captions = _parse(text) if text else []
        blocks, warnings = speech([cue for caption in captions for cue in _cues(caption)])
        if (lost := len(_TIMING.findall(text)) - len(captions)) > 0:
            warnings.append(f"{lost} cue(s) with a malformed time or number were left out")
        yield extracted_record(blocks, source, warnings=warnings)


def _parse(text: str) -> list[Any]:
    import webvtt

    kind = "vtt" if _WEBVTT.match(text) else "srt"
    try:
        return list(webvtt.from_buffer(io.StringIO(text), format=kind).captions)
    except webvtt.errors.MalformedFileError:
        raise InputError(
            "subtitles start with WEBVTT, or with a cue's number above its times, and this starts "
            f"with {text.partition(chr(10))[0][:40]!r}; correct that, or use --input-format text"
        ) from None
    except webvtt.errors.MalformedCaptionError as error:
        raise InputError(f"a cue is malformed ({error!s:.100}); correct its times") from None


def _cues(caption: Any) -> Iterator[Cue]:
    """One for each voice in the caption."""
    start, end = map(_seconds, (caption.start_time, caption.end_time))
    pieces = ["", *_VOICE.split(caption.raw_text)]
    for voice, text in zip(pieces[::2], pieces[1::2], strict=True):
        lines = html.unescape(_MARKUP.sub("", text)).split("\n")
        yield Cue(start, end, lines, html.unescape(voice or "").strip() or None)


def _seconds(stamp: Any) -> float:
    hours, minutes, seconds, milliseconds = stamp.to_tuple()
    return float((((hours * 60 + minutes) * 60 + seconds) * 1000 + milliseconds) / 1000)
