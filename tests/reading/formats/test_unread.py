import io
import zipfile

import pytest

from allennlp_extractive import InputError


def epub():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("mimetype", "application/epub+zip")
    return content.getvalue()


FILES = {
    "a.rtf": (rb"{\rtf1\ansi Rain fell.}", "an RTF document.*save it as"),
    "rtf.txt": (rb"{\rtf1\ansi Rain fell.}", "an RTF document"),
    "a.xml": (b"<story><p>Rain fell.</p></story>", "XML"),
    "feed": (b'<?xml version="1.0"?><rss><title>Rain fell.</title></rss>', "XML"),
    "a.doc": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "Word 97-2003"),
    "a.epub": (epub(), "an EPUB book"),
    "a.png": (b"\x89PNG\r\n\x1a\n" + bytes(100), "an image.*OCR"),
    "photo.pdf": (b"\xff\xd8\xff\xe0" + bytes(100), "an image"),
    "a.tex": (rb"\documentclass{article}", "LaTeX source.*PDF"),
}


@pytest.mark.parametrize("name", FILES)
def test_the_error_says_what_the_file_is_and_what_to_do(read, name):
    content, words = FILES[name]
    with pytest.raises(InputError, match=f"{name}: this is .*{words}"):
        read(name, content)


def test_text_that_only_mentions_a_tag_is_text(read):
    assert read("a.txt", "<Ann> The <p> tag is optional.").summary.endswith("tag is optional.")
