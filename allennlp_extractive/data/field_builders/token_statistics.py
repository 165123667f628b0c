"""Token features that depend on more than the tokens: the parts, the title and the question."""

from operator import attrgetter

import numpy as np
from allennlp.data import Field
from allennlp.data.fields import TensorField

from allennlp_extractive.data.field_builders.field_builder import FieldBuilder
from allennlp_extractive.data.tokenized_document import TokenizedDocument
from allennlp_extractive.text.memo import Memo
from allennlp_extractive.text.mentions import stem_key, token_stem
from allennlp_extractive.text.token_statistics import token_statistics
from allennlp_extractive.text.words import script_words

_KEYS = Memo[str, int](lambda word: stem_key(token_stem(word)), size=2**17)


def _keys_of(text: str) -> np.ndarray:
    return np.array([_KEYS[word] for word in script_words(text)], np.int64)


@FieldBuilder.register("token_statistics")
class TokenStatistics(FieldBuilder):
    """Adds `token_features`, `(tokens, 43)`: `text.token_statistics.TOKEN_COLUMNS` names them.

    They say how a word is spread over the document, whether the title, a heading or the question
    has it, and how much its sentence bears on the question. None depends on the language. The
    reader's tokenizer should be `script_words`, which is how the title and the question are cut.
    """

    def input_fields(self, tokenized: TokenizedDocument) -> dict[str, Field]:
        document, tokens = tokenized.document, tokenized.words.tokens
        words = map(attrgetter("text"), tokens)
        keys = np.fromiter(map(_KEYS.__getitem__, words), np.int64, len(tokens))
        lengths = np.array(tokenized.lengths)
        table = token_statistics(document, keys, lengths, tokenized.relevance.scores, _keys_of)
        return {"token_features": TensorField(table)}
