"""The shipped configs, shrunk for tests. A new system joins the contract suite by its config."""

import json
import logging
import os
import sys
from pathlib import Path

import pytest
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.data import Batch, DatasetReader, Vocabulary
from allennlp.models import Model

ROOT = Path(__file__).parent.parent
CONFIGS = ROOT / "training_config"
FIXTURES = ROOT / "fixtures"

NAMES = sorted(path.stem for path in CONFIGS.glob("*.jsonnet"))
NEED_A_DOWNLOAD = {"ilp", "transformer"}
SYSTEMS = [
    pytest.param(name, marks=[pytest.mark.pretrained] if name in NEED_A_DOWNLOAD else [])
    for name in NAMES
]

SPACY_MODEL = os.environ.get("SPACY_MODEL", "en_core_web_sm")

_SIZES = {"embedding_dim", "hidden_size", "output_dim", "mlp_dim", "attention_dim"}
_MODELS = {
    "en_core_web_sm": SPACY_MODEL,
    "FacebookAI/roberta-base": "sentence-transformers/all-MiniLM-L6-v2",
}


def _shrink(value, key=None):
    if isinstance(value, dict):
        return {k: _shrink(v, k) for k, v in value.items()}
    if isinstance(value, list):
        return [_shrink(item) for item in value]
    if key in _SIZES:
        return min(value, 16)
    return 1 if key == "num_epochs" else _MODELS.get(value, value)


def config(name, overrides=""):
    """The system's `cpu/` config if it has one, small and for one epoch, as a plain dict."""
    paths = (CONFIGS / "cpu" / f"{name}.jsonnet", CONFIGS / f"{name}.jsonnet")
    path = next(path for path in paths if path.exists())
    shrunk = _shrink(Params.from_file(str(path), overrides).as_dict(quiet=True))
    if shrunk["trainer"].get("cuda_device") is None and "type" not in shrunk["trainer"]:
        shrunk["trainer"]["cuda_device"] = -1
    return shrunk


def train(settings, folder, **options):
    root = logging.getLogger()
    saved = root.handlers[:], root.level, sys.excepthook
    try:
        train_model(Params(json.loads(json.dumps(settings))), folder, **options)
    finally:
        root.handlers[:], root.level, sys.excepthook = saved
    return Path(folder) / "model.tar.gz"


def untrained(settings, documents=4):
    """A new model, and one training batch for it."""
    reader = DatasetReader.from_params(Params(json.loads(json.dumps(settings["dataset_reader"]))))
    instances = list(reader.read(settings["train_data_path"]))[:documents]
    vocab = Vocabulary.from_instances(instances)
    model = Model.from_params(Params(json.loads(json.dumps(settings["model"]))), vocab=vocab)
    batch = Batch(instances)
    batch.index_instances(vocab)
    return model, batch.as_tensor_dict()


def records(split="test"):
    lines = (FIXTURES / f"{split}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]
