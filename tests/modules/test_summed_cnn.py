import numpy as np
import pytest
import torch
from torch.nn import functional as F

from allennlp_extractive.modules.layout import SentenceLayout
from allennlp_extractive.modules.sentence_encoders.sentence_encoder import TokenVectors
from allennlp_extractive.modules.sentence_encoders.summed_cnn import SummedCnn

LENGTHS = torch.tensor([[1, 9, 3, 20], [7, 6, 0, 0], [2, 0, 0, 0]])


@pytest.fixture
def encoder():
    torch.manual_seed(0)
    encoder = SummedCnn(5, 6, widths=[1, 2, 3, 7]).double()
    torch.nn.init.normal_(encoder.biases)
    return encoder


def sentences(vectors):
    for row, lengths in enumerate(LENGTHS.tolist()):
        for column, part in enumerate(vectors[row, : sum(lengths)].split(lengths)):
            if len(part):
                yield row, column, part


def test_follows_equations_3_and_4(encoder):
    tokens = TokenVectors(torch.randn(12, 5).double(), torch.randint(12, (3, 33)))

    with torch.no_grad():
        result = encoder(tokens, SentenceLayout(LENGTHS, 33)).sentences.numpy()

    expected = np.zeros((3, 4, 6))
    for row, column, words in sentences(tokens.padded):
        for kernel, bias in zip(encoder.kernels, encoder.biases.tolist(), strict=True):
            c = len(kernel)
            w = np.vstack([words.numpy(), np.zeros((max(0, c - len(words)), 5))])
            for i in range(6):
                k = kernel[:, i].detach().numpy()
                f = [np.tanh((w[j : j + c] * k).sum() + bias[i]) for j in range(len(w) - c + 1)]
                expected[row, column, i] += max(f)
    np.testing.assert_allclose(result, expected, atol=1e-12)


@pytest.mark.parametrize("distinct_words", [12, None], ids=["by word", "by token"])
def test_values_and_gradients_equal_those_of_conv1d(encoder, distinct_words):
    table = torch.randn(distinct_words or 99, 5).double().requires_grad_()
    rows = torch.randint(12, (3, 33)) if distinct_words else torch.arange(99).view(3, 33)
    probe = torch.randn(3, 4, 6).double()
    inputs = [table, *encoder.parameters()]

    fast = encoder(TokenVectors(table, rows), SentenceLayout(LENGTHS, 33)).sentences

    plain = torch.zeros_like(probe)
    for row, column, words in sentences(table[rows]):
        for kernel, bias in zip(encoder.kernels, encoder.biases, strict=True):
            padded = F.pad(words.T, (0, max(0, len(kernel) - len(words))))
            maps = F.conv1d(padded[None], kernel.permute(1, 2, 0), bias).tanh()
            plain[row, column] += maps[0].max(1).values
    torch.testing.assert_close(fast, plain)
    torch.testing.assert_close(
        torch.autograd.grad((fast * probe).sum(), inputs),
        torch.autograd.grad((plain * probe).sum(), inputs),
    )
