"""Describe, as data, the parts of a model that lie around its network."""

import math
from dataclasses import asdict
from typing import Any, cast

from allennlp.data import Vocabulary
from allennlp.data.token_indexers import SingleIdTokenIndexer
from allennlp.modules import Embedding
from allennlp.modules.text_field_embedders import BasicTextFieldEmbedder

from allennlp_extractive.data.entity_recognizers import CapitalsRecognizer
from allennlp_extractive.data.field_builders.token_statistics import TokenStatistics
from allennlp_extractive.data.reader import ExtractiveReader
from allennlp_extractive.data.splitters import LineSplitter, RuleSplitter
from allennlp_extractive.data.token_indexers import FirstMentionIndexer, WordIdIndexer
from allennlp_extractive.data.tokenizers import (
    RegexWordTokenizer,
    ScriptWordTokenizer,
    SpacyWordTokenizer,
)
from allennlp_extractive.errors import InputError
from allennlp_extractive.exporting.stages import EMBEDDER_PREFIX
from allennlp_extractive.inference import selectors
from allennlp_extractive.models.classical_extractor import ClassicalExtractor
from allennlp_extractive.models.scorers.baselines import LeadScorer, LexRankScorer
from allennlp_extractive.models.sentence_extractor import SentenceExtractor
from allennlp_extractive.modules.extractors.forecast import ForecastExtractor
from allennlp_extractive.modules.extractors.swap_net import SwapNet
from allennlp_extractive.modules.mention_statistics import MentionStatistics
from allennlp_extractive.modules.set_scorer import ExpectedRougeScorer
from allennlp_extractive.selection.best_set import BestSet
from allennlp_extractive.selection.cover import Cover
from allennlp_extractive.selection.top_k import TopK, TrigramBlocking

Settings = dict[str, Any]

_BASELINES: dict[type, str] = {LeadScorer: "lead", LexRankScorer: "lexrank"}


class NotExportable(InputError):
    """The model has a part that an exported one cannot hold."""


def _unsupported(role: str, part: object) -> NotExportable:
    return NotExportable(f"its {role}, {type(part).__name__}, has no exported form")


def describe(model: object, reader: ExtractiveReader) -> Settings:
    """The settings of the model file. Types must match exactly: a subclass is code of its own."""
    if type(reader) is not ExtractiveReader:
        raise _unsupported("dataset reader", reader)
    if type(model) is ClassicalExtractor:
        if type(model.scorer) not in _BASELINES:
            raise _unsupported("scorer", model.scorer)
        return {"baseline": _BASELINES[type(model.scorer)], **_selection(model, reader)}
    if type(model) is not SentenceExtractor:
        raise _unsupported("model", model)
    if isinstance(model.extractor, SwapNet):
        raise _unsupported("extractor", model.extractor)
    recognizer = reader._entity_recognizer
    if recognizer is not None and type(recognizer) is not CapitalsRecognizer:
        raise _unsupported("entity recognizer", recognizer)
    return {
        **_selection(model, reader),
        "affix_rules": _affix_rules(reader._tokenizer),
        "replaces_names": recognizer is not None,
        **_embedder_inputs(model, reader),
        "reads_sentences_alone": model.encoder.sentence_encoder.reads_sentences_alone,
        "sets": _sets(model.set_scorer),
        **{key: True for key, is_used in _options(model, reader).items() if is_used},
    }


def _options(model: SentenceExtractor, reader: ExtractiveReader) -> dict[str, bool]:
    """Settings that a file leaves out unless they are true."""
    has_statistics = TokenStatistics in map(type, reader._field_builders)
    if model.encoder.feature_dim and not has_statistics:
        raise NotExportable("its 'token_features' come from a field builder with no exported form")
    return {
        "script_words": type(reader._tokenizer) is ScriptWordTokenizer,
        "prose_only": reader._prose_only,
        "token_statistics": has_statistics,
        "forecasts": isinstance(model.extractor, ForecastExtractor),
    }


def _selection(model: ClassicalExtractor | SentenceExtractor, reader: ExtractiveReader) -> Settings:
    return {
        "splitter": _splitter(reader.splitter),
        "selector": _selector(model.selector),
        "budget": model.budget.as_record(),
    }


def _splitter(splitter: object) -> Settings:
    if type(splitter) is RuleSplitter:
        return {"type": "rules", **vars(splitter)}
    if type(splitter) is LineSplitter:
        return {"type": "lines"}
    raise _unsupported("splitter", splitter)


def _affix_rules(tokenizer: object) -> Settings | None:
    if type(tokenizer) in (RegexWordTokenizer, ScriptWordTokenizer):
        return None
    if type(tokenizer) is SpacyWordTokenizer and (rules := tokenizer.rules):
        return asdict(rules)
    raise _unsupported("tokenizer", tokenizer)


def _embedder_inputs(model: SentenceExtractor, reader: ExtractiveReader) -> Settings:
    embedder = model.encoder.embedder
    if type(embedder) is not BasicTextFieldEmbedder:
        raise _unsupported("embedder", embedder)
    inputs: Settings = {"word_ids": {}, "mention_statistics": []}
    for name, part in embedder._token_embedders.items():
        indexer = reader._token_indexers[name]
        if type(part) is Embedding:
            inputs["word_ids"][EMBEDDER_PREFIX + name] = _word_ids(indexer, model.vocab)
        elif type(part) is MentionStatistics and type(indexer) is FirstMentionIndexer:
            inputs["mention_statistics"].append(EMBEDDER_PREFIX + name)
        else:
            raise _unsupported("token embedder", part)
    return inputs


def _word_ids(indexer: Any, vocab: Vocabulary) -> Settings:
    is_plain = type(indexer) is SingleIdTokenIndexer and indexer._feature_name == "text"
    if (
        not (is_plain or type(indexer) is WordIdIndexer)
        or indexer._start_tokens + indexer._end_tokens
    ):
        raise _unsupported("token indexer", indexer)
    words = vocab.get_index_to_token_vocabulary(indexer.namespace)
    return {
        "words": [words[index] for index in range(len(words))],
        "unknown": vocab.get_token_index(vocab._oov_token, indexer.namespace),
        "lowercase": indexer.lowercase_tokens,
        "numbers_as_zero": not is_plain and indexer._numbers_as_zero,
    }


def _sets(scorer: object) -> Settings | None:
    if scorer is None:
        return None
    if type(scorer) is not ExpectedRougeScorer:
        raise _unsupported("set scorer", scorer)
    return {"candidates": scorer.candidates, "max_size": scorer.max_size}


def _selector(selector: object) -> Settings:
    if type(selector) is Cover:
        return {"type": "cover", **vars(selector)}
    if type(selector) is BestSet:
        return {
            "type": "best_set",
            "fallback": _selector(selector.fallback),
            "stand_alone": selector.stand_alone,
        }
    names = {TopK: "top_k", selectors.TopK: "top_k", TrigramBlocking: "trigram_blocking"}
    if type(selector) not in names:
        raise _unsupported("selector", selector)
    lowest = cast(TopK, selector).min_score
    arguments = vars(selector) | {"min_score": None if lowest == -math.inf else lowest}
    return {"type": names[type(selector)], **arguments}
