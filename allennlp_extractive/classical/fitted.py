"""What scorers fit, held as plain tensors so that the state dict carries all of it."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import torch
from torch import nn

from allennlp_extractive.errors import InputError


class FittedArray(nn.Module):
    """An array whose shape is known only once it has been fitted or loaded."""

    tensor: torch.Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("tensor", torch.zeros(0))

    @property
    def array(self) -> np.ndarray:
        return self.tensor.cpu().numpy()

    def store(self, array: np.ndarray) -> None:
        self.tensor = torch.from_numpy(np.array(array, order="C"))

    def _load_from_state_dict(self, state_dict: Any, prefix: str, *args: Any) -> None:
        if (saved := state_dict.get(prefix + "tensor")) is not None:
            self.store(saved.cpu().numpy())
        super()._load_from_state_dict(state_dict, prefix, *args)


class FittedWords(FittedArray):
    """Numbered words, kept as the bytes of a JSON list."""

    def __init__(self) -> None:
        super().__init__()
        self.numbers: dict[str, int] = {}

    def store(self, array: np.ndarray) -> None:
        super().store(array)
        words = json.loads(array.tobytes() or b"[]")
        self.numbers = {word: number for number, word in enumerate(words)}

    def store_words(self, words: Iterable[str]) -> None:
        self.store(np.frombuffer(json.dumps(list(words)).encode(), dtype=np.uint8))

    def fit(self, documents: Sequence[Iterable[str]], max_words: int) -> np.ndarray:
        """Keep the words that are in most documents, and return their idf."""
        counts = Counter(word for document in documents for word in dict.fromkeys(document))
        if not counts:
            raise InputError("the training set has no words to learn from; give it more text")
        words, frequencies = zip(*counts.most_common(max_words), strict=True)
        self.store_words(words)
        return np.log((len(documents) + 1) / np.array(frequencies))


class LogisticModel(FittedArray):
    """Logistic regression by scikit-learn, kept as a weight a feature and then the bias."""

    def fit(
        self, features: np.ndarray, targets: np.ndarray, weights: np.ndarray | None = None
    ) -> None:
        """`features` is `(examples, features)`. Targets run from 0 to 1."""
        from sklearn.linear_model import LogisticRegression

        if not targets.any() or (targets == 1).all():
            raise InputError(
                "every training example has the same label, so there is nothing to learn; "
                "give more documents, with references that share words with their texts"
            )
        mean, scale = features.mean(axis=0), features.std(axis=0)
        scale[scale < 1e-9] = 1
        # scikit-learn takes only classes, so an example is given as each, with a share of weight.
        shares = np.stack([1 - targets, targets]) * (1 if weights is None else weights)
        classes, rows = np.nonzero(shares)
        fitted = LogisticRegression(max_iter=1000).fit(
            ((features - mean) / scale)[rows], classes, sample_weight=shares[classes, rows]
        )
        slopes = fitted.coef_[0] / scale
        self.store(np.append(slopes, fitted.intercept_[0] - slopes @ mean))

    def probabilities(self, features: np.ndarray) -> np.ndarray:
        weights = self.array
        return np.exp(-np.logaddexp(0, -(features @ weights[:-1] + weights[-1])))
