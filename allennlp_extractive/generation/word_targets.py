"""What the word-level systems learn to write: the first reference, sentence by sentence."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Optional

import numpy as np
from allennlp.common.checks import ConfigurationError
from allennlp.data import Field
from allennlp.data.fields import MetadataField, TensorField, TextField

from allennlp_extractive.data.field_builders.field_builder import FieldBuilder
from allennlp_extractive.data.tokenized_document import TokenizedDocument, Wording, Words
from allennlp_extractive.data.tokenizers import shared_token
from allennlp_extractive.generation.lexicon import (
    FULL_STOPS,
    MARKS,
    Lexicon,
    StopList,
    with_ends,
)
from allennlp_extractive.generation.neighbours import Neighbours
from allennlp_extractive.reading.tally import Unusable, require_references
from allennlp_extractive.text.words import BLANK


def _highlights(tokenized: TokenizedDocument, wording: Wording) -> Iterator[Words]:
    """The sentences of the first reference. The sentence end stands for their full stops."""
    for sentence in require_references(tokenized.document)[0]:
        words = wording(sentence)
        if words.tokens and words.tokens[-1].text in FULL_STOPS:
            words = Words(words.tokens[:-1], words.names)
        if words.tokens:
            yield words


def _integers(values: Sequence[int]) -> TensorField:
    return TensorField(np.array(values, dtype=np.int32), padding_value=-1)


def _check_steps(max_steps: int) -> int:
    if max_steps < 1:
        raise ConfigurationError(f"'max_steps' is {max_steps}; give 1 or more")
    return max_steps


@FieldBuilder.register("open_targets")
class OpenTargets(FieldBuilder):
    """The reference as it is written, for a model with an open vocabulary.

    `target_classes` has the ends, and `MARKS` wherever `target_tokens` has a word.

    # Parameters

    max_steps : `int`, optional (default = `100`)
        Tokens and ends of the reference to learn from.
    """

    def __init__(self, max_steps: int = 100) -> None:
        self._max_steps = _check_steps(max_steps)

    def target_fields(
        self, tokenized: TokenizedDocument, labels: Sequence[float] | None, wording: Wording
    ) -> dict[str, Field]:
        sentences = [words.tokens for words in _highlights(tokenized, wording)]
        classes = with_ends(([MARKS] * len(tokens) for tokens in sentences), self._max_steps)
        words = (token for tokens in sentences for token in tokens)
        tokens = [next(words) if step == MARKS else shared_token(BLANK) for step in classes]
        return {"target_classes": _integers(classes), "target_tokens": TextField(tokens)}


@FieldBuilder.register("extracted_targets")
class ExtractedTargets(FieldBuilder):
    """The word-extraction data set of Cheng & Lapata 2016, section 3.

    A word of a highlight stays if the document or the stop list has it. Otherwise it becomes the
    document's word with the same stem, the name that it is part of, or its nearest neighbour in
    the document. Punctuation that the document lacks is left out. The paper's test has no stop
    list, and always drops the whole pair.

    # Parameters

    drop : `str`, optional (default = `"pair"`)
        What a word with no substitute takes with it: the `"pair"`, its `"highlight"`, or only the
        `"word"`. The last keeps every document, as a validation reader must.
    neighbours : `Neighbours`, optional
        Without it, no word is replaced by a neighbour.
    stop_words : `list[str]`, optional (default = English function words)
    max_steps : `int`, optional (default = `100`)
        Tokens and ends of the reference to learn from.
    """

    def __init__(
        self,
        drop: str = "pair",
        neighbours: Optional[Neighbours] = None,
        stop_words: Optional[list[str]] = None,
        max_steps: int = 100,
    ) -> None:
        if drop not in ("pair", "highlight", "word"):
            raise ConfigurationError(f"'drop' is '{drop}'; give 'pair', 'highlight' or 'word'")
        self._drop = drop
        self._neighbours = neighbours
        self._stop_list = StopList.of(stop_words)
        self._max_steps = _check_steps(max_steps)
        self._counts: Counter[str] = Counter()

    def input_fields(self, tokenized: TokenizedDocument) -> dict[str, Field]:
        lexicon = Lexicon(tokenized, self._stop_list)
        return {
            "stop_list": MetadataField(self._stop_list),
            "token_classes": _integers(lexicon.token_classes),
            # The -1 is padding, for a document of stop words alone.
            "first_positions": _integers([*lexicon.first_positions, -1]),
        }

    def target_fields(
        self, tokenized: TokenizedDocument, labels: Sequence[float] | None, wording: Wording
    ) -> dict[str, Field]:
        lexicon = Lexicon(tokenized, self._stop_list)
        rewritten = [self._rewrite(words, lexicon) for words in _highlights(tokenized, wording)]
        whole = [classes for classes, is_whole in rewritten if is_whole]
        self._counts["highlights"] += len(rewritten)
        self._counts["highlights with every word found"] += len(whole)
        self._counts["pairs with every word found"] += len(whole) == len(rewritten)
        if self._drop == "pair" and len(whole) < len(rewritten):
            raise Unusable("a highlight word that the document lacks (see the builder's 'drop')")
        if self._drop == "highlight" and not whole:
            raise Unusable("a word that the document lacks in every highlight")
        kept = [classes for classes, _ in rewritten] if self._drop == "word" else whole
        return {"target_classes": _integers(with_ends(kept, self._max_steps))}

    def take_counts(self) -> dict[str, int]:
        counts, self._counts = self._counts, Counter()
        return counts

    def _rewrite(self, words: Words, lexicon: Lexicon) -> tuple[list[int], bool]:
        """The classes of the words that were found, and whether all were."""
        classes: list[int] = []
        is_whole = True
        for position, token in enumerate(words.tokens):
            whole_token = (token.text or "").lower()
            parts = [whole_token] if whole_token in lexicon.classes else words.parts(position)
            for word in parts:
                if word.lower() not in lexicon.classes and not any(map(str.isalnum, word)):
                    continue
                found, how = self._find(word, lexicon)
                self._counts[f"words {how}"] += 1
                if found is None:
                    is_whole = False
                elif classes[-1:] != [found]:  # Two words of one name are that name, once.
                    classes.append(found)
        return classes, is_whole

    def _find(self, word: str, lexicon: Lexicon) -> tuple[int | None, str]:
        found, word = lexicon.find(word), word.lower()
        if found is not None:
            return found, "found as written" if word in lexicon.classes else "found by stem or name"
        for neighbour in self._neighbours(word) if self._neighbours else ():
            if neighbour in lexicon.classes and neighbour not in self._stop_list.classes:
                return lexicon.classes[neighbour], "replaced by a neighbour"
        return None, "not found"
