"""What is needed to work out, inside a model, the ROUGE of any set of sentences."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from allennlp.data import Field
from allennlp.data.fields import TensorField

from allennlp_extractive.data.field_builders.field_builder import FieldBuilder
from allennlp_extractive.data.mentions import stem_mentions, stems
from allennlp_extractive.data.tokenized_document import TokenizedDocument, Wording
from allennlp_extractive.reading.tally import require_references
from allennlp_extractive.text.mentions import PUNCTUATION
from allennlp_extractive.text.ngrams import NO_NGRAM, first_ngrams


@FieldBuilder.register("ngram_overlap")
class NgramOverlap(FieldBuilder):
    """Describes the unigram and the bigram that start at each token, as ROUGE sees them.

    - `ngrams`, `(tokens, 2)`: the token at which the same n-gram first starts; -1 for none
    - `reference_counts`, `(tokens, 2)`: how often the reference has it
    - `reference_length`, `(1,)`: the reference's words

    Punctuation is passed over, and no bigram leaves its sentence. Several references are averaged.
    With `regex_words` a token is one word of ROUGE; with other tokenizers the match is close.
    """

    def input_fields(self, tokenized: TokenizedDocument) -> dict[str, Field]:
        tokens = tokenized.words.tokens
        first = stem_mentions(tokens)
        is_word = np.zeros(len(tokens), bool)
        distinct = np.flatnonzero(first == np.arange(len(tokens)))
        words = stems(map(tokens.__getitem__, distinct.tolist()))
        is_word[distinct] = [word[0] != PUNCTUATION for word in words]
        sentence = np.repeat(np.arange(len(tokenized.lengths)), tokenized.lengths)
        ngrams = first_ngrams(first, is_word[first], sentence).astype(np.int32)
        return {"ngrams": TensorField(ngrams, padding_value=NO_NGRAM)}

    def target_fields(
        self, tokenized: TokenizedDocument, labels: Sequence[float] | None, wording: Wording
    ) -> dict[str, Field]:
        references = require_references(tokenized.document)
        unigrams: Counter[str] = Counter()
        bigrams: Counter[tuple[str, str]] = Counter()
        for reference in references:
            tokens = [token for sentence in reference for token in wording(sentence).tokens]
            kept = [word for word in stems(tokens) if word[0] != PUNCTUATION]
            unigrams.update(kept)
            bigrams.update(pairwise(kept))

        words = stems(tokenized.words.tokens)
        places = [i for i, word in enumerate(words) if word[0] != PUNCTUATION]
        kept = [words[i] for i in places]
        counts = np.zeros((len(words), 2), np.float32)
        counts[places, 0] = [unigrams.get(word, 0) for word in kept]
        counts[places[:-1], 1] = [bigrams.get(pair, 0) for pair in pairwise(kept)]
        length = np.array([unigrams.total() / len(references)], np.float32)
        return {
            "reference_counts": TensorField((counts / len(references)).astype(np.float16)),
            "reference_length": TensorField(length),
        }
