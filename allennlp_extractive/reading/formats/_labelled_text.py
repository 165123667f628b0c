"""The text of a web page or of an email's part, which names its own encoding."""

import io

from allennlp_extractive.reading.decoding import check_encoding
from allennlp_extractive.reading.sources import Source


def labelled_text(
    content: bytes, label: str | None, *, origin: str, encoding: str | None
) -> Source:
    """A label means what it does to a browser (the WHATWG Encoding Standard); `encoding` wins.

    Text that is saved again as UTF-8 keeps its old label, so UTF-8 is read whatever the label says.
    """
    import webencodings

    known = webencodings.lookup(label or "")
    is_utf8 = content.decode(errors="ignore").encode() == content
    if content.isascii() and (label or "").startswith(("iso-2022", "utf-7", "hz")):
        is_utf8 = False  # These spell other scripts in ASCII.
    if not encoding and label and not is_utf8 and not (known and known.name.startswith("utf")):
        encoding = known.codec_info.name if known and known.name != "replacement" else label
        check_encoding(encoding)
    return Source(io.BytesIO(content), origin=origin, name="", encoding=encoding)
