"""Word vectors from a Hugging Face encoder, for a document of any length."""

from pathlib import Path
from typing import Optional

import torch
from allennlp.modules import TokenEmbedder
from torch import Tensor

from allennlp_extractive.data.transformer_windows import saved_transformer

_WINDOWS_AT_ONCE = 16


@TokenEmbedder.register("transformer_windows")
class TransformerWindowsEmbedder(TokenEmbedder):
    """Encodes each window of the `transformer_windows` indexer, and averages each word's pieces.

    # Parameters

    model_name : `str`
        As for the indexer. It is not contacted once the run has weights of its own.
    trainable : `bool`, optional (default = `True`)
    """

    def __init__(
        self, model_name: str, trainable: bool = True, serialization_dir: Optional[str] = None
    ) -> None:
        from transformers import AutoConfig, AutoModel

        super().__init__()
        saved = saved_transformer(serialization_dir)
        if saved and any(Path(saved.parent, name).exists() for name in ("weights.th", "best.th")):
            self.transformer = AutoModel.from_config(AutoConfig.from_pretrained(str(saved)))
        else:
            self.transformer = AutoModel.from_pretrained(model_name)
        self.transformer.float()  # The config may name the precision that it was published in.
        for name, parameter in self.transformer.named_parameters():
            parameter.requires_grad = trainable and not name.startswith("pooler.")
        # Some versions of transformers save these constants and some do not.
        for module in self.transformer.modules():
            if "position_ids" in module._buffers:
                module.register_buffer("position_ids", module.position_ids, persistent=False)

    def get_output_dim(self) -> int:
        return self.transformer.config.hidden_size

    def forward(
        self, pieces: Tensor, words: Tensor, window_lengths: Tensor, mask: Tensor
    ) -> Tensor:
        """
        # Parameters

        pieces, words : `Tensor`
            Shape `(batch, pieces)`: each piece's id, and its word counted from 1 (0 for none).
        window_lengths : `Tensor`
            Shape `(batch, windows)`.
        mask : `Tensor`
            Shape `(batch, tokens)`.
        """
        rows, columns = window_lengths.nonzero(as_tuple=True)
        lengths = window_lengths[rows, columns].unsqueeze(1)
        starts = window_lengths.cumsum(1)[rows, columns].unsqueeze(1) - lengths
        steps = torch.arange(int(lengths.max()), device=pieces.device)
        real = steps < lengths  # (windows, steps)
        places = (rows.unsqueeze(1), (starts + steps) * real)
        ids = pieces[places].masked_fill(~real, self.transformer.config.pad_token_id or 0)
        slots = mask.size(1) + 1
        targets = rows.unsqueeze(1) * slots + words[places] * real

        sums = torch.zeros(len(mask) * slots, self.get_output_dim(), device=pieces.device)
        for group in torch.arange(len(ids), device=pieces.device).split(_WINDOWS_AT_ONCE):
            states = self.transformer(input_ids=ids[group], attention_mask=real[group].long())[0]
            sums.index_add_(0, targets[group].flatten(), states.flatten(0, 1).float())
        counts = torch.bincount(targets.flatten(), minlength=len(sums)).clamp(min=1)
        return (sums / counts.unsqueeze(1)).view(len(mask), slots, -1)[:, 1:]
