"""Files in a request: as the parts of a form, or one as the whole body. Nothing touches a disk."""

from dataclasses import dataclass, field
from typing import Any

from allennlp_extractive.errors import ExtractiveError, import_extra
from allennlp_extractive.reading.corpus import read_bytes
from allennlp_extractive.reading.records import Record
from allennlp_extractive.server.bodies import MAX_RECORDS, Refusal

FORM = "multipart/form-data"
ENDINGS = {
    "application/pdf": ".pdf",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
    "text/html": ".html",
    "text/markdown": ".md",
    "message/rfc822": ".eml",
    "application/mbox": ".mbox",
    "text/vtt": ".vtt",
    "application/x-subrip": ".srt",
}
"""The media types that make the body a file. Clients send JSON under any other, even text/plain."""


@dataclass
class Upload:
    """
    # Parameters

    files : `list[tuple[str, bytes]]`
        A name gives only an ending and an id, and is never opened.
    fields : `dict[str, str]`
        The form's others: `text`, and options.
    """

    files: list[tuple[str, bytes]] = field(default_factory=list)
    fields: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, body: bytes, content_type: str, name: str) -> "Upload":
        if media_type(content_type) == FORM:
            return _form(body, content_type)
        return cls([(name or f"upload{ENDINGS[media_type(content_type)]}", body)])

    def records(self, max_characters: int) -> list[Record]:
        """A file that cannot be read gives a record with an error, in its place."""
        text = self.fields.get("text", "")
        records = [Record({"text": text}, "", "text")] if text.strip() else []
        characters = len(text)
        for name, content in self.files:
            try:
                for record in read_bytes(content, name):
                    records.append(record)
                    characters += size(record)
                    if len(records) > MAX_RECORDS or characters > max_characters:
                        raise Refusal(
                            413,
                            f"the files hold over {MAX_RECORDS:,} documents or {max_characters:,} "
                            "characters; send less at a time",
                        )
            except ExtractiveError as error:
                records.append(Record({}, "", name, str(error)))
        if not records:
            raise Refusal(
                422, "the form has no file and no 'text'; send one, as curl -F file=@NAME"
            )
        return records


def media_type(content_type: str) -> str:
    return content_type.partition(";")[0].strip().lower()


def size(record: Record) -> int:
    """About the number of its characters."""
    return sum(len(str(value)) for key, value in record.fields.items() if key != "parts")


def _form(body: bytes, content_type: str) -> Upload:
    multipart = import_extra("python_multipart.multipart", extra="serve", purpose="A form")
    upload, ends = Upload(), []

    def take_field(part: Any) -> None:
        upload.fields[part.field_name.decode()] = (part.value or b"").decode()

    def take_file(part: Any) -> None:
        if part.file_name or part.size:  # A browser sends an empty part when none was chosen.
            upload.files.append((part.file_name.decode(), part.file_object.getvalue()))

    try:
        parser = multipart.FormParser(
            FORM,
            take_field,
            take_file,
            on_end=lambda: ends.append(True),
            boundary=multipart.parse_options_header(content_type)[1].get(b"boundary"),
            config={"MAX_MEMORY_FILE_SIZE": len(body)},
        )
        parser.write(body)
        if not ends:
            raise ValueError("its last boundary is missing")
    except ValueError as error:
        raise Refusal(
            400, f"the body is no form in UTF-8 ({error}); send one as curl -F file=@NAME does"
        ) from None
    return upload
