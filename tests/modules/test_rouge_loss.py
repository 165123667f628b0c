from itertools import combinations

import numpy as np
import pytest
import torch
from allennlp.common.checks import ConfigurationError

from allennlp_extractive.modules.layout import SentenceLayout
from allennlp_extractive.modules.rouge_loss import RougeLoss
from tests import systems
from tests.modules.test_set_scorer import reward


@pytest.mark.parametrize(("size", "candidates"), [(3, 6), (15, 16)])
def test_the_loss_is_the_rouge_lost_by_drawing_a_set(size, candidates):
    """The fixtures have fewer than 15 sentences, so there the only set is the whole document."""
    _, batch = systems.untrained(systems.config("news"), documents=3)
    layout = SentenceLayout(batch["sentence_lengths"], batch["ngrams"].size(1))
    scores = torch.rand(layout.mask.shape)

    loss = RougeLoss(weight=2, sharpness=3, size=size, candidates=candidates)(scores, layout, batch)

    expected = []
    for row, item in zip(scores, batch["metadata"], strict=True):
        sentences, reference = item.document.sentences, item.document.references[0]
        best = row[: len(sentences)].argsort(descending=True)[:candidates].tolist()
        sets = list(combinations(best, min(size, len(best))))
        rewards = [reward([sentences[i] for i in each], reference) for each in sets]
        weights = [row[list(each)].double().prod().item() ** 3 for each in sets]
        expected.append(max(rewards) - np.average(rewards, weights=weights))
    assert loss.item() == pytest.approx(2 * np.mean(expected), abs=1e-4)


def test_a_reader_without_the_ngrams_is_told_what_to_add():
    settings = systems.config("summarunner_abs")
    settings["model"]["rouge_loss"] = {}
    model, batch = systems.untrained(settings)

    with pytest.raises(ConfigurationError, match="'ngram_overlap' in 'field_builders'"):
        model(**batch)
