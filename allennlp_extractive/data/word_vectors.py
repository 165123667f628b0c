"""Read a file of word vectors, in word2vec's or GloVe's text format."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

import numpy as np
from allennlp.modules.token_embedders.embedding import EmbeddingsTextFile

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading.compression import DAMAGE

_FIX = "give a text file with a word and its numbers a line, as `allennlp-extractive embed` writes"


def read_word_vectors(
    path: str, is_wanted: Callable[[str], bool], *, max_lines: int | None = None
) -> Iterator[tuple[str, np.ndarray]]:
    """The wanted words and their vectors, in the file's order. No other line is parsed.

    `path` is whatever AllenNLP's `Embedding` takes as its `pretrained_file`.
    """
    try:
        with EmbeddingsTextFile(path) as lines:
            yield from _parsed(islice(lines, max_lines), is_wanted)
    except StopIteration:  # AllenNLP looks for a header without asking if there is a line.
        raise InputError(f"{path} cannot be read as word vectors (it is empty); {_FIX}") from None
    except (ValueError, *DAMAGE) as error:
        raise InputError(f"{path} cannot be read as word vectors ({error}); {_FIX}") from None


def _parsed(
    lines: Iterable[str], is_wanted: Callable[[str], bool]
) -> Iterator[tuple[str, np.ndarray]]:
    size = None
    for line in lines:
        word, _, rest = line.partition(" ")
        if not is_wanted(word):
            continue
        values = rest.split()
        vector = _vector(values)
        if vector is None and len(values) != size and _vector(values[-1:]) is not None:
            continue  # In GloVe's files a few words hold a space.
        size = size or len(values)
        if vector is None or not size or len(vector) != size or not np.isfinite(vector).all():
            raise ValueError(
                f"the vector of {word!r} is damaged: each needs the same count of finite numbers"
            )
        yield word, vector


def _vector(values: list[str]) -> np.ndarray | None:
    try:
        return np.array(values, dtype=np.float32)
    except ValueError:
        return None
