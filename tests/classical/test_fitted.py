import numpy as np
import pytest
import torch
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from allennlp_extractive.classical.fitted import FittedWords, LogisticModel
from allennlp_extractive.errors import InputError


def test_the_stored_weights_give_scikit_learns_probabilities():
    rng = np.random.default_rng(0)
    features = rng.normal(5, [1, 30, 0], (80, 3))
    labels = (features[:, 0] + rng.normal(size=80) > 5).astype(float)
    expected = make_pipeline(StandardScaler(), LogisticRegression()).fit(features, labels)

    model = LogisticModel()
    model.fit(features, labels)

    assert model.probabilities(features) == pytest.approx(expected.predict_proba(features)[:, 1])


def test_soft_targets_are_matched_in_their_weighted_mean():
    model = LogisticModel()
    model.fit(np.zeros((2, 1)), np.array([0.2, 0.6]), weights=np.array([3, 1]))
    assert model.probabilities(np.zeros((1, 1))) == pytest.approx([0.3], abs=1e-3)


def test_one_label_throughout_is_refused():
    with pytest.raises(InputError, match="same label"):
        LogisticModel().fit(np.eye(2), np.zeros(2))


def test_a_lexicon_is_restored_from_plain_tensors():
    fitted, loaded = FittedWords(), FittedWords()
    idf = fitted.fit([["rare", "港", "港"], ["港", "x\ny"], ["港", "x\ny"]], max_words=2)

    loaded.load_state_dict(fitted.state_dict())

    assert all(type(value) is torch.Tensor for value in fitted.state_dict().values())
    assert loaded.numbers == {"港": 0, "x\ny": 1}
    assert idf == pytest.approx(np.log([4 / 3, 4 / 2]))
