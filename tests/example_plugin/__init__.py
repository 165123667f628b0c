"""A third-party package with its own extractor and selector."""

import torch

from allennlp_extractive.modules.extractors.extractor import Extraction, Extractor, label_loss
from allennlp_extractive.selection.selector import Scores, Selector
from allennlp_extractive.selection.top_k import TopK


@Extractor.register("with_document")
class WithDocument(Extractor):
    """Scores a sentence by how well it matches the document's last state."""

    def __init__(self, state_dim: int):  # The model fills in state_dim.
        super().__init__()
        self.match = torch.nn.Linear(state_dim, state_dim)

    def forward(self, document, targets):
        logits = (self.match(document.states) * document.last_state.unsqueeze(1)).sum(2)
        loss = label_loss(logits, targets.get("labels"), document.layout.mask)
        return Extraction(logits.sigmoid(), loss)


@Selector.register("avoid")
class Avoid(Selector):
    """Takes a sentence with this word in it only when there is no other."""

    def __init__(self, word: str):
        self.word = word

    def select(self, document, scores, budget):
        pairs = zip(document.sentences, scores.sentences, strict=True)
        lowered = [score - (self.word in sentence) for sentence, score in pairs]
        return TopK().select(document, Scores(lowered), budget)
