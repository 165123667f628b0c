import pytest
import torch
from torch.nn import functional as F

from allennlp_extractive.modules.window_encoder import WindowEncoder


@pytest.mark.parametrize("length", [1, 2, 9])
def test_it_is_a_dilated_convolution_that_never_sees_padding(length):
    torch.manual_seed(0)
    encoder, inputs = WindowEncoder(3, 4, dilations=[1, 3]), torch.randn(1, length + 2, 3)

    expected = encoder.first(inputs[:, :length]).relu().transpose(1, 2)
    for layer, reach in zip(encoder.layers, (1, 3), strict=True):
        kernel = layer.weight.view(4, 3, 4).transpose(1, 2)
        step = F.conv1d(expected, kernel, layer.bias, padding=reach, dilation=reach)
        expected = expected + step.relu()
    found = encoder(inputs, torch.arange(length + 2).unsqueeze(0) < length)

    torch.testing.assert_close(found, F.pad(expected, (0, 2)).transpose(1, 2))
    weights = list(encoder.parameters())
    torch.testing.assert_close(*(torch.autograd.grad(y.sum(), weights) for y in (found, expected)))
