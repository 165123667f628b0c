import numpy as np
import pytest
import torch
from allennlp.modules.seq2seq_encoders import PytorchSeq2SeqWrapper

from allennlp_extractive.modules.recurrent import LstmWithCell, PaddedRnn
from tests.modules.by_hand import lstm, randomized

MASK = torch.arange(5) < torch.tensor([[2], [5], [1]])


def test_lstm_follows_equations_5_to_7_and_gives_the_last_real_cell():
    encoder, inputs = LstmWithCell(3, 4), torch.randn(3, 5, 3)
    assert max(parameter.abs().max() for parameter in encoder.parameters()) <= 0.05
    weights = randomized(encoder)

    states, cells = encoder.states_and_cell(inputs, MASK)

    for row in range(3):
        h = c = np.zeros(4)
        for t, x in enumerate(inputs[row, MASK[row]].numpy()):
            h, c = lstm(weights, "cell", x, h, c)
            assert states[row, t].tolist() == pytest.approx(h, abs=1e-5)
        assert cells[row].tolist() == pytest.approx(c, abs=1e-5)


@pytest.mark.parametrize(("cell", "stock"), [("lstm", torch.nn.LSTM), ("gru", torch.nn.GRU)])
def test_padded_rnn_equals_the_packed_one(cell, stock):
    ours, inputs = PaddedRnn(3, 4, cell, bidirectional=True), torch.randn(3, 5, 3)
    packed = stock(3, 4, batch_first=True, bidirectional=True)
    backward = {f"{name}_reverse": value for name, value in ours.backward_rnn.state_dict().items()}
    packed.load_state_dict({**ours.forward_rnn.state_dict(), **backward})

    torch.testing.assert_close(ours(inputs, MASK), PytorchSeq2SeqWrapper(packed)(inputs, MASK))
