import numpy as np
import pytest
import torch
from allennlp.data import Vocabulary

from allennlp_extractive.modules.extractors.summarunner import AbstractiveSummaRuNNer, SummaRuNNer
from tests.modules.by_hand import random_document, randomized, sigmoid


def test_scores_and_terms_follow_the_equation():
    torch.manual_seed(0)
    extractor = SummaRuNNer(4, hidden_size=3, position_dim=2, max_positions=3, segments=2)
    w, document = randomized(extractor), random_document([[1] * 6, [1, 1, 1, 1, 0, 0]])

    result = extractor(document, {})

    g = document.states[1, :4].numpy()
    d = np.tanh(w["document_layer.weight"] @ g.mean(0) + w["document_layer.bias"])
    s = np.zeros(3)
    for j, (position, segment) in enumerate([(0, 0), (1, 0), (2, 1), (2, 1)]):
        h = np.tanh(w["sentence_layer.weight"] @ g[j] + w["sentence_layer.bias"])
        terms = {
            "content": w["content.weight"][0] @ h,
            "salience": h @ w["salience.weight"] @ d,
            "novelty": -h @ w["novelty.weight"].T @ np.tanh(s),
        }
        for name, index in (("absolute_position", position), ("relative_position", segment)):
            terms[name] = w[f"{name}.1.weight"][0] @ w[f"{name}.0.weight"][index]
        p = sigmoid(sum(terms.values()) + w["bias"][0])
        s = s + p * h
        assert {k: v[1, j].item() for k, v in result.terms.items()} == pytest.approx(
            terms, abs=1e-5
        )
        assert result.scores[1, j].item() == pytest.approx(p, abs=1e-5)


def test_the_reference_alone_trains_the_sentence_scores():
    vocab = Vocabulary(tokens_to_add={"tokens": list("abcdef")})
    extractor = AbstractiveSummaRuNNer(vocab, state_dim=4, hidden_size=3, output_words=5)
    reference = {"tokens": {"tokens": torch.tensor([[2, 7, 3], [4, 0, 0]])}}

    extractor(random_document([[1, 2], [3, 0]]), {"reference_tokens": reference}).loss.backward()

    assert extractor.content.weight.grad.abs().min() > 0
