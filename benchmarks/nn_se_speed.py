"""Time NN-SE at the paper's sizes beside the same network on padded `Conv1d`.

    python benchmarks/nn_se_speed.py CORPUS

Both take the same batches, bucketed as in training, and start from the same weights. Only the
sentence encoder differs; the script first checks that the two give the same scores.
"""

import argparse
import copy
import random
import time
from pathlib import Path

import torch
from allennlp.common import Params
from allennlp.common.plugins import import_plugins
from allennlp.data import Batch, DatasetReader, Vocabulary
from allennlp.models import Model
from torch.nn import functional as F

from allennlp_extractive.modules.sentence_encoders.sentence_encoder import EncodedSentences

CONFIG = Path(__file__).parent.parent / "training_config" / "nn_se.jsonnet"


class PaddedConv(torch.nn.Module):
    """The usual way: every sentence padded to the longest, and every document to the longest."""

    def __init__(self, fast):
        super().__init__()
        self.kernels, self.biases = fast.kernels, fast.biases

    def forward(self, tokens, layout):
        lengths = layout.lengths.view(-1, 1)
        steps = torch.arange(max(int(lengths.max()), 7))
        places = (layout.starts.unsqueeze(2) + steps).clamp(max=layout.width - 1)
        rows = tokens.rows.gather(1, places.flatten(1)).view(len(lengths), -1)
        words = (F.embedding(rows, tokens.table) * (steps < lengths).unsqueeze(2)).transpose(1, 2)
        total = 0
        for kernel, bias in zip(self.kernels, self.biases, strict=True):
            maps = F.conv1d(words, kernel.permute(1, 2, 0), bias).tanh()
            outside = steps[: maps.size(2)] > (lengths - len(kernel)).clamp(min=0)
            total = total + maps.masked_fill(outside.unsqueeze(1), -1).max(2).values
        return EncodedSentences(total.view(*layout.lengths.shape, -1) * layout.mask.unsqueeze(2))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--batches", type=int, default=8)
    args = parser.parse_args()
    import_plugins()
    config = Params.from_file(str(CONFIG), '{"dataset_reader.max_instances": 1000}')
    instances = list(DatasetReader.from_params(config["dataset_reader"]).read(args.corpus))
    vocab = Vocabulary.from_params(config["vocabulary"], instances=instances)
    instances.sort(key=lambda instance: len(instance["tokens"]))
    size = config["data_loader"]["batch_sampler"]["batch_size"]
    starts = range(0, len(instances), size)
    batches = []
    for start in random.Random(0).sample(starts, min(args.batches, len(starts))):
        batch = Batch(instances[start : start + size])
        batch.index_instances(vocab)
        batches.append(batch.as_tensor_dict())
    documents = sum(len(batch["metadata"]) for batch in batches)

    ours = Model.from_params(config["model"], vocab=vocab)
    padded = copy.deepcopy(ours)
    padded.encoder.sentence_encoder = PaddedConv(padded.encoder.sentence_encoder)

    def predict(model, batch):
        with torch.no_grad():
            document = model.eval().encoder(batch["tokens"], batch["sentence_lengths"])
            return model.extractor(document, {}).scores

    torch.testing.assert_close(predict(ours, batches[0]), predict(padded, batches[0]))
    optimizers = {model: torch.optim.Adam(model.parameters()) for model in (ours, padded)}

    def train(model, batch):
        optimizers[model].zero_grad()
        model.train()(**batch)["loss"].backward()
        optimizers[model].step()

    print(f"{documents} documents, {torch.get_num_threads()} threads; documents a second")
    for work in (train, predict):
        seconds = {ours: 0.0, padded: 0.0}
        for model in seconds:
            work(model, batches[0])  # Warm up.
        for batch in batches:
            for model in seconds:
                start = time.perf_counter()
                work(model, batch)
                seconds[model] += time.perf_counter() - start
        print(
            f"{work.__name__:8} ours {documents / seconds[ours]:6.1f}   "
            f"padded Conv1d {documents / seconds[padded]:6.1f}   "
            f"ratio {seconds[padded] / seconds[ours]:.1f}"
        )


if __name__ == "__main__":
    main()
