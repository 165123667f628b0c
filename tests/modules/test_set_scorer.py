from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pytest
import torch
from allennlp.data import Token

from allennlp_extractive.data.token_indexers import FirstMentionIndexer
from allennlp_extractive.modules.mention_statistics import MentionStatistics
from allennlp_extractive.text.rouge.tokens import unicode_tokens
from tests import systems


def reward(sentences, reference):
    """ROUGE-1 + ROUGE-2 F1, where a word counts three times at most and a bigram once."""
    words, target = [unicode_tokens(s) for s in sentences], unicode_tokens(" ".join(reference))
    unigrams = Counter(word for sentence in words for word in sentence) & Counter(target)
    bigrams = {pair for sentence in words for pair in pairwise(sentence)} & set(pairwise(target))
    total = sum(map(len, words)) + len(target)
    return 2 * sum(min(n, 3) for n in unigrams.values()) / total + 2 * len(bigrams) / (total - 2)


def test_the_loss_is_the_expected_rouge_over_all_sets_of_the_best_sentences():
    settings = systems.config("news")
    settings["model"]["set_scorer"].update(candidates=10, max_size=2, weight=1, forecast_weight=0)
    model, batch = systems.untrained(settings, documents=6)
    document = model.eval().encoder(batch["tokens"], batch["sentence_lengths"])
    scores = torch.rand(document.layout.mask.shape)

    sets = model.set_scorer(document, scores, batch)

    expected = []
    for row, item in enumerate(batch["metadata"]):
        sentences, found = item.document.sentences, sets.of_document(row)
        best = scores[row, : len(sentences)].argsort(descending=True)[:10].tolist()
        assert list(found) == [*combinations(best, 1), *combinations(best, 2)]
        rewards = [reward([sentences[i] for i in s], item.document.references[0]) for s in found]
        expected.append(torch.tensor(list(found.values())).softmax(0).numpy() @ rewards)
    assert sets.loss.item() == pytest.approx(-np.mean(expected), abs=1e-4)


def test_mention_statistics_equal_plain_counts():
    words = ["Cats", "chase", "cats", ",", "cats", "chase", "a", "cat"]
    stems = ["cat" if word.lower().startswith("cat") else word for word in words]
    indexer = FirstMentionIndexer()
    indexed = indexer.tokens_to_indices([Token(word) for word in words], None)
    padded = indexer.as_padded_tensor_dict(indexed, {"first_mentions": 11})["first_mentions"]

    counts = MentionStatistics()(padded[None])[0, :, :8].expm1().round().long()

    for n, (total, so_far) in enumerate([(0, 1), (3, 4), (6, 7)], start=1):
        ngrams = [tuple(stems[i : i + n]) for i in range(len(stems))]
        assert counts[:8, total].tolist() == [ngrams.count(g) - 1 for g in ngrams]
        assert counts[:8, so_far].tolist() == [ngrams[:i].count(g) for i, g in enumerate(ngrams)]
    assert not counts[8:].any()
