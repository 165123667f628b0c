"""The sentence extractor of NN-SE."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from allennlp_extractive.modules.extractors.extractor import Extraction, Extractor, label_loss
from allennlp_extractive.modules.hierarchical_encoder import EncodedDocument
from allennlp_extractive.modules.recurrent import lstm_step, uniform_lstm_cell
from allennlp_extractive.modules.scan import Tensors, scan


@Extractor.register("cheng_lapata")
class ChengLapataExtractor(Extractor):
    """Equations 8 and 9 of Cheng & Lapata 2016:

        g[t] = LSTM(p[t-1] s[t-1], g[t-1])
        p[t] = sigmoid(MLP(g[t] : h[t]))

    `s` are the sentence vectors and `h` the document encoder's states. The paper leaves three
    things open. Here the LSTM starts from the encoder's last state with a zero input; the MLP has
    one tanh layer; and the curriculum feeds `w label[t-1] + (1 - w) p[t-1]`, with `w` falling
    linearly from 1 to 0.

    # Parameters

    sentence_dim : `int`
    state_dim : `int`
        Also the size of this LSTM.
    mlp_dim : `int`, optional (default = `100`)
    dropout : `float`, optional (default = `0.5`)
        On the inputs of the LSTM and of the MLP.
    curriculum_batches : `int`, optional (default = `10000`)
        The training batches over which `w` falls. With 0, labels are never fed. If the run has
        fewer batches, `allennlp train` warns, and takes half the run.
    """

    batches_seen: Tensor

    def __init__(
        self,
        sentence_dim: int,
        state_dim: int,
        mlp_dim: int = 100,
        dropout: float = 0.5,
        curriculum_batches: int = 10000,
    ) -> None:
        super().__init__()
        self.cell = uniform_lstm_cell(sentence_dim, state_dim)
        self.mlp_extractor = nn.Linear(state_dim, mlp_dim, bias=False)
        self.mlp_encoder = nn.Linear(state_dim, mlp_dim)
        self.mlp_output = nn.Linear(mlp_dim, 1)
        self._dropout = nn.Dropout(dropout)
        self.curriculum_batches = curriculum_batches
        # A buffer is saved in checkpoints, so `--recover` goes on with the curriculum.
        self.register_buffer("batches_seen", torch.zeros((), dtype=torch.long))

    @property
    def curriculum_left(self) -> float:
        """The share of the curriculum that is still to come."""
        if self.curriculum_batches <= 0:
            return 0.0
        return max(0.0, 1 - int(self.batches_seen) / self.curriculum_batches)

    @property
    def label_weight(self) -> float:
        """The curriculum's `w`."""
        return self.curriculum_left if self.training else 0.0

    def forward(self, document: EncodedDocument, targets: dict[str, Any]) -> Extraction:
        labels = targets.get("labels")
        weight = self.label_weight
        if self.training:
            self.batches_seen += 1

        # W (p s) = p (W s), so neither product with a known input need be inside the loop.
        sentence_gates = F.linear(self._dropout(document.sentences), self.cell.weight_ih)
        encoder_terms = self.mlp_encoder(self._dropout(document.states))
        bias = self.cell.bias_ih + self.cell.bias_hh
        taught = (labels.unsqueeze(2),) if weight and labels is not None else ()

        def step(state: Tensors, inputs: Tensors) -> tuple[Tensors, Tensors]:
            output, cell = lstm_step(self.cell, state[2] + bias, (state[0], state[1]))
            gates, encoder_term, *label = inputs
            hidden = torch.tanh(self.mlp_extractor(self._dropout(output)) + encoder_term)
            logit = self.mlp_output(hidden)
            belief = torch.sigmoid(logit)
            if label:
                belief = weight * label[0] + (1 - weight) * belief
            return (output, cell, belief * gates), (logit,)

        start = (document.last_state, document.last_cell, torch.zeros_like(sentence_gates[:, 0]))
        logits = scan(step, start, (sentence_gates, encoder_terms, *taught))[1][0].squeeze(2)
        return Extraction(torch.sigmoid(logits), label_loss(logits, labels, document.layout.mask))
