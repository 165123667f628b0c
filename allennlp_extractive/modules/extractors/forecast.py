"""An extractor that learns from references alone, with no sentence labels."""

from typing import Any

import torch
from allennlp.common.checks import ConfigurationError

from allennlp_extractive.modules.extractors.extractor import Extraction, Extractor
from allennlp_extractive.modules.hierarchical_encoder import EncodedDocument
from allennlp_extractive.modules.overlap_forecaster import Forecast, OverlapForecaster


@Extractor.register("forecast")
class ForecastExtractor(Extractor):
    """Forecasts which of the document's words and bigrams the reference has, and its length.

    The `cover` selector chooses sentences from that. For any other, a sentence's score is the mean
    chance of its words and bigrams. The reader needs the `ngram_overlap` field builder.

    # Parameters

    word_dim : `int`
    state_dim : `int`
    hidden_size : `int`, optional (default = `32`)
    """

    def __init__(self, word_dim: int, state_dim: int, hidden_size: int = 32) -> None:
        super().__init__()
        self.forecaster = OverlapForecaster(word_dim, state_dim, hidden_size)

    def forward(self, document: EncodedDocument, targets: dict[str, Any]) -> Extraction:
        if "ngrams" not in targets:
            raise ConfigurationError("'forecast' needs 'ngram_overlap' in 'field_builders'")
        layout, ngrams = document.layout, targets["ngrams"].long()
        forecast = self.forecaster(document, ngrams)
        chances = torch.cat([forecast.unigrams[:, :, :1], forecast.bigrams], 2).detach()
        own = (chances.gather(1, ngrams.clamp(min=0)) * (ngrams >= 0)).mean(2, keepdim=True)
        scores = layout.sum_tokens(own).squeeze(2) / layout.lengths.clamp(min=1)
        loss = None
        if "reference_counts" in targets:
            truth = Forecast.of_reference(targets["reference_counts"], targets["reference_length"])
            loss = forecast.loss_by_document(truth, ngrams)
        return Extraction(scores, loss, forecast=forecast)
