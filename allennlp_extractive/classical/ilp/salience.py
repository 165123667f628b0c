"""The learned half of the ILP system."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import Optional

import numpy as np

from allennlp_extractive.classical.fitted import FittedArray, FittedWords, LogisticModel
from allennlp_extractive.classical.ilp.parsers import Parser, SpacyParser
from allennlp_extractive.classical.ilp.phrase_selection import ScoredPhrases
from allennlp_extractive.classical.ilp.phrases import ARGUMENTS, MODIFIERS, PhrasedSentence
from allennlp_extractive.data.tokenized_document import TokenizedDocument
from allennlp_extractive.errors import InputError
from allennlp_extractive.models.scorers.scorer import LabelledDocument, Scorer
from allennlp_extractive.text.document import Document
from allennlp_extractive.text.rouge.tokens import unicode_tokens
from allennlp_extractive.text.terms import content_terms

_MAX_TERMS = 30_000
_TAGS = ("NNP", "NN", "VB", "JJ", "RB", "CD", "PRP", "W")  # A tag counts for each that it starts.
_QUOTES = frozenset('"“”')


@Scorer.register("phrase_salience")
class PhraseSalienceScorer(Scorer):
    """Predicts how much of each phrase a reference would repeat; after Woodsend & Lapata (2010).

    Logistic regression over position, relation, tags, tf-idf and capitals. The target is the mean
    of two shares: of the phrase's content words, and of its bigrams, that the reference has. A
    sentence scores the mean salience of its words.

    # Parameters

    parser : `Parser`, optional (default = `spacy`)
    max_characters : `int`, optional (default = `200000`)
        A longer document is refused, because all of it would be parsed.
    """

    def __init__(self, parser: Optional[Parser] = None, max_characters: int = 200_000) -> None:
        super().__init__()
        self._parser = parser or SpacyParser()
        self._max_characters = max_characters
        self.lexicon = FittedWords()
        self.idf = FittedArray()
        self.classifier = LogisticModel()

    def check(self, document: Document) -> None:
        if len(document.text) > self._max_characters:
            raise InputError(
                f"{len(document.text):,} characters are over the limit of "
                f"{self._max_characters:,} for parsing; divide the document, or raise the "
                "scorer's 'max_characters'"
            )

    def fit(self, corpus: Iterable[LabelledDocument]) -> None:
        documents = [tokenized.document for tokenized, _ in corpus]
        for document in documents:
            try:
                self.check(document)
                if not document.references:
                    raise InputError("salience is learned from references; give a 'summary'")
            except InputError as error:
                raise InputError(f"{document.origin}: {error}") from None
        self.idf.store(self.lexicon.fit([content_terms(d.text) for d in documents], _MAX_TERMS))
        features, targets, weights = [], [], []
        for document in documents:
            sentences = self._sentences(document)
            features.append(self._features(sentences, list(map(_terms, sentences))))
            targets.append(list(_targets(document, sentences)))
            weights.append([s.length(phrase)[0] for s in sentences for phrase in s.phrases])
        self.classifier.fit(
            np.concatenate(features), np.concatenate(targets), np.concatenate(weights)
        )

    def score(self, tokenized: TokenizedDocument) -> list[float]:
        scored = self.score_phrases(tokenized.document)
        return list(map(mean_salience, scored[: len(tokenized.lengths)]))

    def score_phrases(self, document: Document) -> list[ScoredPhrases]:
        """One item for each sentence."""
        sentences = self._sentences(document)
        terms = list(map(_terms, sentences))
        features = self._features(sentences, terms)
        saliences = iter(self.classifier.probabilities(features).tolist())
        return [
            ScoredPhrases(sentence, [next(saliences) for _ in own], own)
            for sentence, own in zip(sentences, terms, strict=True)
        ]

    def tf_idf(self, terms: Iterable[str]) -> dict[str, float]:
        """The weight of each distinct term of a document. An unknown term is as the rarest."""
        idf, numbers = self.idf.array, self.lexicon.numbers
        return {term: n * float(idf[numbers.get(term, -1)]) for term, n in Counter(terms).items()}

    def _sentences(self, document: Document) -> list[PhrasedSentence]:
        return list(map(PhrasedSentence, self._parser.parse(document)))

    def _features(
        self,
        sentences: Sequence[PhrasedSentence],
        terms: Sequence[list[list[str]]],
    ) -> np.ndarray:
        """`(phrases, features)`, for the whole document."""
        counts = Counter(chain.from_iterable(chain.from_iterable(terms)))
        tf_idf, seen = self.tf_idf(counts.elements()), set[str]()

        def of_terms(some: list[str]) -> list[float]:
            size = len(some) or 1
            return [
                not some,
                sum(math.log1p(tf_idf[term]) for term in some) / size,
                sum(math.log(counts[term]) for term in some) / size,
                sum(counts[term] == 1 for term in some) / size,
                sum(counts[term] > 1 and term not in seen for term in some) / size,
            ]

        rows = []
        for index, (sentence, own) in enumerate(zip(sentences, terms, strict=True)):
            words, all_terms = sentence.words, list(chain.from_iterable(own))
            of_sentence = [
                math.log1p(index),
                1 / (1 + index),
                index == 0,
                math.log(len(sentences)),
                math.log1p(len(words)),
                any(word.text in _QUOTES for word in words),
                any(word.text == "?" for word in words),
                *of_terms(all_terms),
            ]
            depths: list[int] = []
            for phrase, phrase_terms in zip(sentence.phrases, own, strict=True):
                depths.append(0 if phrase.parent is None else depths[phrase.parent] + 1)
                inside, head = [words[i] for i in phrase.words], words[phrase.head]
                size = len(inside) or 1
                rows.append(
                    [
                        *of_sentence,
                        *of_terms(phrase_terms),
                        phrase.head / len(words),
                        math.log1p(depths[-1]),
                        math.log(size),
                        sum(word.text[0].isupper() for word in inside) / size,
                        *(sum(word.tag.startswith(tag) for word in inside) / size for tag in _TAGS),
                        *(head.relation == relation for relation in ARGUMENTS + MODIFIERS),
                    ]
                )
            seen.update(all_terms)
        return np.array(rows, dtype=float)


def mean_salience(scored: ScoredPhrases) -> float:
    sizes = [len(phrase.words) for phrase in scored.sentence.phrases]
    return float(np.dot(sizes, scored.saliences)) / (sum(sizes) or 1)


def _texts(sentence: PhrasedSentence) -> list[str]:
    return [" ".join(sentence.words[i].text for i in p.words) for p in sentence.phrases]


def _terms(sentence: PhrasedSentence) -> list[list[str]]:
    return list(map(content_terms, _texts(sentence)))


def _targets(document: Document, sentences: Sequence[PhrasedSentence]) -> Iterator[float]:
    reference = " ".join(chain.from_iterable(document.references))
    unigrams, bigrams = set(content_terms(reference)), set(pairwise(unicode_tokens(reference)))
    for sentence in sentences:
        tokens = [
            (i, t) for i, word in enumerate(sentence.words) for t in unicode_tokens(word.text)
        ]
        pairs = [(i, j, (a, b) in bigrams) for (i, a), (j, b) in pairwise(tokens)]
        for phrase, terms in zip(sentence.phrases, _terms(sentence), strict=True):
            inside = set(phrase.words)
            touching = [found for i, j, found in pairs if i in inside or j in inside]
            yield (_mean([term in unigrams for term in terms]) + _mean(touching)) / 2


def _mean(values: Sequence[bool]) -> float:
    return sum(values) / (len(values) or 1)
