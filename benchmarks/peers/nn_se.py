"""Time NN-SE at the paper's sizes, on our sentence encoder or on padded `Conv1d`.

    python benchmarks/peers/nn_se.py CORPUS ours|padded train|predict

It prints documents a second. Both networks take the same batches, bucketed as in training, and
start from the same weights. Only the sentence encoder differs, and the padded one is first checked
to give the same scores.
"""

import argparse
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

CONFIG = Path(__file__).parents[2] / "training_config" / "nn_se.jsonnet"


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
    parser.add_argument("network", choices=("ours", "padded"))
    parser.add_argument("work", choices=("train", "predict"))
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

    torch.manual_seed(0)
    model = Model.from_params(config["model"], vocab=vocab)
    optimizer = torch.optim.Adam(model.parameters())

    def predict(batch):
        with torch.no_grad():
            document = model.eval().encoder(batch["tokens"], batch["sentence_lengths"])
            return model.extractor(document, {}).scores

    def train(batch):
        optimizer.zero_grad()
        model.train()(**batch)["loss"].backward()
        optimizer.step()

    if args.network == "padded":
        expected = predict(batches[0])
        model.encoder.sentence_encoder = PaddedConv(model.encoder.sentence_encoder)
        torch.testing.assert_close(predict(batches[0]), expected)
    work = train if args.work == "train" else predict
    work(batches[0])  # Warm up.
    start = time.perf_counter()
    for batch in batches:
        work(batch)
    print(documents / (time.perf_counter() - start))


if __name__ == "__main__":
    main()
