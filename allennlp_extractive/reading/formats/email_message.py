"""Email: one message in an `.eml` file, or many in an mbox."""

import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.errors import CloseBoundaryNotFoundDefect, MessageError
from email.message import EmailMessage
from typing import cast

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading import limits
from allennlp_extractive.reading.formats._email_html import html_to_lines
from allennlp_extractive.reading.formats._email_text import new_text
from allennlp_extractive.reading.formats._labelled_text import labelled_text
from allennlp_extractive.reading.formats.document_format import DocumentFormat
from allennlp_extractive.reading.records import Record
from allennlp_extractive.reading.sources import Source

_ENVELOPE = r"From \S+ [^\r\n]*\d:\d\d[^\r\n]*[\r\n]"  # The line that starts a message in an mbox.
_ENVELOPE_BYTES = re.compile(_ENVELOPE.encode())
_HEADERS = re.compile(rf"\s*(?:{_ENVELOPE}\n?)?(?:[\w-]+:[^\r\n]*\r?\n(?:[ \t][^\r\n]*\r?\n)*)+")
# A memo has "From:" and "Subject:" too. Only a mail program writes these.
_MACHINE_HEADER = re.compile(
    r"^(?:MIME-Version|Message-ID|Return-Path|Delivered-To):|^From \S+ ", re.I | re.M
)
_FORWARD_SUBJECT = re.compile(r"\s*(?:\[[^\]]*\]\s*)?(?:fwd?|wg|tr|rv)\s*:", re.I)
# RFC 2045 allows spaces at the end of these lines, but the library then decodes nothing.
_PADDING = re.compile(rb"(=|^Content-Transfer-Encoding: ?[\w-]+)[ \t]+(?=\r?$)", re.I | re.M)
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


class EmailFormat(DocumentFormat):
    """A record for each message, with the text that its sender wrote or forwarded."""

    suffixes = (".eml", ".mbox", ".mbx")

    @classmethod
    def recognises(cls, source: Source) -> bool:
        headers = _HEADERS.match(source.head)
        return bool(headers and _MACHINE_HEADER.search(headers[0]))

    def read(self, source: Source) -> Iterator[Record]:
        if not source.head.strip():
            return
        if not _HEADERS.match(source.head_bytes.decode("utf-8-sig", "replace")):
            raise InputError(
                "this does not start with an email's headers, in ASCII; save the message again "
                "from the mail program, or use --input-format text"
            )
        is_mbox = re.match(rf"\s*{_ENVELOPE}", source.head) is not None
        for number, (line, content) in enumerate(_messages(source, is_mbox=is_mbox), 1):
            origin, default_id = source.origin, source.name
            if is_mbox:
                origin, default_id = f"{origin}, line {line}", f"{default_id}:{number}"
            try:
                yield self._record(content, origin, default_id)
            except InputError as error:
                yield Record({}, origin, default_id, str(error))
            except (MessageError, ValueError, LookupError, AttributeError, RecursionError) as error:
                # The library parses a header when it is first used, and some break its parser.
                problem = f"the message is malformed ({error!s:.80}); save it again"
                yield Record({}, origin, default_id, problem)

    def _record(self, content: bytes, origin: str, default_id: str) -> Record:
        if len(content) > limits.MAX_RECORD:
            raise InputError(limits.too_large("the message", limits.MAX_RECORD))
        content = content.removeprefix(_BYTE_ORDER_MARK).lstrip()
        message = message_from_bytes(_PADDING.sub(rb"\1", content), policy=policy.default)
        subject = str(message["Subject"] or "")
        texts = list(self._texts(message, origin))
        if not texts:
            raise InputError(
                f"the message has no text (it is {message.get_content_type()}); "
                "decrypt it, or save its attachments and give those"
            )
        is_forward = _FORWARD_SUBJECT.match(subject) is not None
        text, left_out = new_text("\n\n".join(texts), is_forward=is_forward)
        if names := [name for part in message.walk() if (name := part.get_filename())]:
            left_out.append(f"attachments ({', '.join(names):.200})")
        warnings = [f"left out of the message: {', '.join(left_out)}"] if left_out else []
        defects = (defect for part in message.walk() for defect in part.defects)
        if any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in defects):
            warnings.append("the message has no end mark, and may be cut short")
        fields = {"text": text, "title": subject or None}
        return Record(fields, origin, default_id, warnings=tuple(warnings), is_extracted=True)

    def _texts(self, part: EmailMessage, origin: str) -> Iterator[str]:
        """The texts that a mail program shows in turn. Of alternatives, plain text is preferred."""
        kind = part.get_content_type()
        if part.is_attachment() and kind != "message/rfc822":
            return
        if kind in ("text/plain", "text/html"):
            yield self._text(part, origin)
        elif part.is_multipart():
            children = cast(list[EmailMessage], part.get_payload())
            if kind != "multipart/alternative":
                yield from (text for child in children for text in self._texts(child, origin))
                return
            children = sorted(children, key=lambda child: child.get_content_type() != "text/plain")
            versions = ("\n\n".join(self._texts(child, origin)) for child in children)
            yield next((version for version in versions if version.strip()), "")

    def _text(self, part: EmailMessage, origin: str) -> str:
        content, label = cast(bytes, part.get_payload(decode=True)), part.get_content_charset()
        text = labelled_text(content, label, origin=origin, encoding=self.encoding).text()
        text = re.sub(r"\r\n?", "\n", text)
        if part.get_content_subtype() == "html":
            return html_to_lines(text)
        if str(part.get_param("format")).lower() == "flowed":
            # RFC 3676: a line that ends with a space goes on, but for the signature's mark.
            gap = "" if str(part.get_param("delsp")).lower() == "yes" else " "
            return re.sub(r"(?m)^(?!>|-- $)(.*) \n(?![>\n]|-- $)", rf"\1{gap}", text)
        return text


def _messages(source: Source, *, is_mbox: bool) -> Iterator[tuple[int, bytes]]:
    """Each message's first line number and bytes, of which few over the limit are kept.

    The `mailbox` module needs a file to seek in, which a pipe or a compressed file is not.
    """
    if not is_mbox:
        yield 1, source.binary.read(limits.MAX_RECORD + 1)
        return
    first, content = 1, bytearray()
    for number, line in enumerate(iter(lambda: source.binary.readline(limits.MAX_RECORD), b""), 1):
        if _ENVELOPE_BYTES.match(line.removeprefix(_BYTE_ORDER_MARK)):
            if content.strip():
                yield first, bytes(content)
            first, content = number, bytearray(line)
        elif len(content) <= limits.MAX_RECORD:
            content += line[1:] if re.match(rb">+From ", line) else line
    yield first, bytes(content)
