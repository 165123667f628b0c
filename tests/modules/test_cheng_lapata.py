import numpy as np
import pytest
import torch

from allennlp_extractive.modules.extractors.cheng_lapata import ChengLapataExtractor
from tests.modules.by_hand import lstm, random_document, randomized, sigmoid

LABELS = torch.tensor([[1.0, 0, 1, 0], [0, 1, 0, 0]])


def equations_8_and_9(weights, document, row, count, label_weight):
    s, h = document.sentences[row].numpy(), document.states[row].numpy()
    state, cell = document.last_state[row].numpy(), document.last_cell[row].numpy()
    mlp = np.hstack([weights["mlp_extractor.weight"], weights["mlp_encoder.weight"]])
    fed, p = np.zeros(5), []
    for t in range(count):
        state, cell = lstm(weights, "cell", fed, state, cell)
        hidden = np.tanh(mlp @ np.concatenate([state, h[t]]) + weights["mlp_encoder.bias"])
        p.append(sigmoid(weights["mlp_output.weight"] @ hidden + weights["mlp_output.bias"])[0])
        fed = (label_weight * LABELS[row, t].item() + (1 - label_weight) * p[t]) * s[t]
    return p


@pytest.mark.parametrize(
    ("training", "batches_seen", "label_weight"),
    [(True, 0, 1.0), (True, 3, 0.25), (True, 9, 0.0), (False, 0, 0.0)],
)
def test_follows_the_equations_through_the_curriculum(training, batches_seen, label_weight):
    torch.manual_seed(0)
    extractor = ChengLapataExtractor(5, 4, mlp_dim=3, dropout=0.0, curriculum_batches=4)
    weights, document = randomized(extractor), random_document([[2, 1, 3, 1], [1, 2, 0, 0]])
    for _ in range(batches_seen):
        extractor(document, {"labels": LABELS})

    result = extractor.train(training)(document, {"labels": LABELS})

    p = np.concatenate(
        [equations_8_and_9(weights, document, row, n, label_weight) for row, n in enumerate((4, 2))]
    )
    y = LABELS[document.layout.mask].numpy()
    assert result.scores[document.layout.mask].tolist() == pytest.approx(p, abs=1e-5)
    assert result.loss.item() == pytest.approx(-np.log(np.where(y, p, 1 - p)).mean(), abs=1e-5)


def test_the_curriculum_goes_on_from_a_saved_state():
    first, second = (ChengLapataExtractor(5, 4, curriculum_batches=4) for _ in range(2))
    first(random_document([[2, 1, 3, 1], [1, 2, 0, 0]]), {"labels": LABELS})

    second.load_state_dict(first.state_dict())

    assert second.label_weight == 0.75
