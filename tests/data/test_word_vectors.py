import gzip

import pytest

from allennlp_extractive.data.word_vectors import read_word_vectors
from allennlp_extractive.errors import InputError


def read(path, content, **options):
    path.write_bytes(content)
    found = read_word_vectors(str(path), str.isalpha, **options)
    return [(word, vector.tolist()) for word, vector in found]


@pytest.mark.parametrize(
    "content",
    [
        b"mill 1 2\n, 0 0\ndam 3 4\n",
        b"3 2\r\nmill 1 2 \r\n, 0 0 \r\ndam 3 4 \r\n\r\n",
        b"mill 1 2\nat name@example.com 5 6\ndam 3 4",
    ],
    ids=["glove", "word2vec on windows", "a word with a space"],
)
def test_the_wanted_words_are_read_in_order(tmp_path, content):
    expected = [("mill", [1, 2]), ("dam", [3, 4])]
    assert read(tmp_path / "vectors.txt", content) == expected
    assert read(tmp_path / "vectors.txt.gz", gzip.compress(content)) == expected
    assert read(tmp_path / "vectors.txt", content, max_lines=2) == expected[:1]


@pytest.mark.parametrize("numbers", [b"3", b"3 4 5", b"3 nan", b"x 4", b"3 4e", b""])
def test_a_damaged_vector_is_named(tmp_path, numbers):
    with pytest.raises(InputError, match=r"vectors\.txt .*the vector of 'dam' is damaged"):
        read(tmp_path / "vectors.txt", b"mill 1 2\ndam " + numbers)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("empty.txt", b""),
        ("binary.bin", b"1 1\nmill \x00\x00\x80\x3f"),
        ("cut.gz", gzip.compress(b"mill 1 2\n" * 99)[:-12]),
    ],
)
def test_a_file_of_another_kind_is_refused(tmp_path, name, content):
    with pytest.raises(InputError, match=f"{name} cannot be read as word vectors"):
        read(tmp_path / name, content)
