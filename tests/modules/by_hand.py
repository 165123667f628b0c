"""Small inputs, and the textbook functions in NumPy."""

import numpy as np
import torch

from allennlp_extractive.modules.hierarchical_encoder import EncodedDocument
from allennlp_extractive.modules.layout import SentenceLayout
from allennlp_extractive.modules.sentence_encoders.sentence_encoder import TokenVectors

DIMS = {"word_dim": 6, "sentence_dim": 5, "state_dim": 4}


def random_document(lengths):
    """An encoded batch whose padding holds noise, which must make no difference."""
    lengths = torch.tensor(lengths)
    (batch, sentences), width = lengths.shape, int(lengths.sum(1).max())
    return EncodedDocument(
        layout=SentenceLayout(lengths, width),
        tokens=TokenVectors(
            torch.randn(batch * width, 6), torch.arange(batch * width).view(batch, -1)
        ),
        sentences=torch.randn(batch, sentences, 5),
        states=torch.randn(batch, sentences, 4),
        last_state=torch.randn(batch, 4),
        last_cell=torch.randn(batch, 4),
    )


def randomized(module):
    """The module's weights as arrays, after making them all large enough to matter."""
    for parameter in module.parameters():
        torch.nn.init.normal_(parameter, std=0.7)
    return {name: value.detach().numpy() for name, value in module.named_parameters()}


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def softmax(x):
    return np.exp(x) / np.exp(x).sum()


def lstm(weights, name, x, h, c):
    gates = weights[f"{name}.weight_ih"] @ x + weights[f"{name}.weight_hh"] @ h
    i, f, new, o = np.split(gates + weights[f"{name}.bias_ih"] + weights[f"{name}.bias_hh"], 4)
    c = sigmoid(f) * c + sigmoid(i) * np.tanh(new)
    return sigmoid(o) * np.tanh(c), c
