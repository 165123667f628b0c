"""The costliest inputs that we could think of, at the limits and over them."""

import io
import random
import re
import zipfile
from functools import cache
from itertools import cycle, islice

from allennlp_extractive.reading import limits
from allennlp_extractive.reading.corpus import read_documents

CHARACTERS, TOKENS, SENTENCES = limits.MAX_DOCUMENT, limits.MAX_TOKENS, limits.MAX_SENTENCES
STORED = limits.MAX_RECORD - 1000
SHORT = "The mill will shut in May. Staff were told on Monday."


class Records:
    """Each public method makes a record. One without a reference is given a short one."""

    def __init__(self, corpus):
        self._corpus = corpus

    def _english(self, characters, tokens=TOKENS):
        text = stories(self._corpus)[0][:characters]
        last = next(islice(re.finditer(r"[^\W_]+|\S", text), tokens - 1000, None), None)
        return text[: last.start()] if last else text

    def _chinese(self, characters):
        letters = [chr(0x4E00 + n) for n in range(4000)]
        text = random.Random(0).choices(letters, [1 / n for n in range(1, 4001)], k=characters)
        text[24::25] = "。" * (characters // 25)
        return "".join(text)

    def _distinct(self, count):
        return [
            f"{chr(0x430 + n % 32)}{chr(0xAC00 + n // 32 % 11000)}{n // 352000}"
            for n in range(count)
        ]

    def novel(self):
        """As long as War and Peace, with a reference of a fifteenth of that."""
        return {"text": self._english(3_200_000), "summary": stories(self._corpus)[1][:213_000]}

    def chinese_novel(self):
        return {"text": self._chinese(950_000)}

    def request(self):
        return {"text": self._english(4_800_000, limits.MAX_SERVED_TOKENS)}

    def english(self):
        return {"text": self._english(CHARACTERS), "summary": stories(self._corpus)[1]}

    def chinese(self):
        return {"text": self._chinese(TOKENS)}

    def dots(self):
        return {"text": "." * TOKENS}

    def one_word_lines(self):
        return {"text": "\n".join(self._distinct(SENTENCES))}

    def sentence_list(self):
        """The most tokens in the most sentences, and no word twice."""
        words, size = self._distinct(TOKENS), TOKENS // SENTENCES
        return {"sentences": [" ".join(words[n : n + size]) for n in range(0, TOKENS, size)]}

    def long_sentences(self):
        words, size = self._distinct(TOKENS), limits.MAX_SENTENCE_TOKENS
        return {"sentences": [" ".join(words[n : n + size]) for n in range(0, TOKENS, size)]}

    def long_reference(self):
        return dict.fromkeys(("text", "summary"), self._english(CHARACTERS))

    def many_references(self):
        lines = cycle(stories(self._corpus)[1].splitlines())
        references = [" ".join(line.split()[:4]) for line in islice(lines, SENTENCES)]
        return {"text": self._english(3_200_000), "references": references}

    def related(self):
        return {"text": SHORT, "related": [self._english(CHARACTERS)] * 2 + ["a"] * 1_000_000}

    def unused_key(self):
        return {"text": SHORT, "other": [[[]]] * (STORED // 6)}

    def too_much_chinese(self):
        return {"text": self._chinese(CHARACTERS)}

    def too_many_dots(self):
        return {"text": ". " * (CHARACTERS // 2)}

    def too_many_lines(self):
        return {"text": "a\n" * (CHARACTERS // 2)}

    def too_many_sentences(self):
        return {"sentences": [""] * (STORED // 4) + ["a"]}

    def too_many_references(self):
        return {"text": SHORT, "references": ["a"] * (STORED // 5)}


@cache
def stories(corpus):
    """The first stories joined, and their references joined."""
    texts, references, length = [], [], 0
    for document in read_documents(corpus):
        texts.append(document.text)
        references += document.references[0]
        if (length := length + len(document.text)) >= CHARACTERS:
            return "\n".join(texts), "\n".join(references)
    raise ValueError(f"{corpus} has fewer than {CHARACTERS:,} characters")


class Files:
    """Each public method makes a file's name and content: markup up to a limit, or over it."""

    def web_page(self):
        unit = "<p>The <b>mill</b> shut.</p>"
        return "in.html", f"<html><body><article>{unit * (limits.MAX_TAGS // 2 - 2)}".encode()

    def too_many_tags(self):
        return "in.html", f"<html><body><p>{SHORT}{'<br>a' * (STORED // 5)}".encode()

    def word_file(self):
        unit = "<w:p><w:r><w:t>It fell.</w:t></w:r></w:p>"
        xml = (
            '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">'
            f"<w:body>{unit * (STORED // len(unit))}</w:body></w:document>"
        )
        with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("word/document.xml", xml)
        return "in.docx", content.getvalue()

    def markdown(self):
        return "in.md", b"- a\n" * (CHARACTERS // 4)

    def subtitles(self):
        unit = b"00:01.000 --> 00:02.000\nGo.\n\n"
        return "in.vtt", b"WEBVTT\n\n" + unit * (CHARACTERS // len(unit) - 1)

    def email(self):
        return "in.eml", b"From: a@example.com\nSubject: A\n\n" + b"a\n" * (STORED // 2)

    def csv_with_a_list(self):
        return "in.csv", b'sentences\n"[' + b"'a b c d e'," * (SENTENCES - 1) + b']"\n'

    def csv_with_too_long_a_list(self):
        return "in.csv", b'sentences\n"[' + b"'a'," * (STORED // 4) + b']"\n'
