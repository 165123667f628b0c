"""Train a tiny archive from each shipped config, and store it with its results.

Seeds are tried in turn until the results rest on no tie and differ from Lead's, so that they hold
on any version of torch and still tell a working model from a broken one.
"""

import os
import shutil
import string
import tempfile
from contextlib import ExitStack
from pathlib import Path
from unittest import mock

import torch
from allennlp.common import Params

import allennlp_extractive
from allennlp_extractive.data.splitters import RuleSplitter
from allennlp_extractive.models import bundled
from allennlp_extractive.reading.records import Record, to_document, to_record
from tests import systems
from tests.compatibility import results

_LARGEST = {
    **dict.fromkeys(("embedding_dim", "hidden_size", "output_dim", "mlp_dim", "attention_dim"), 6),
    "max_vocab_size": 150,
    "curriculum_batches": 4,
    "batch_size": 7,
}
_SCORER_SIZES = {
    "logistic_regression": {"embedding_dim": 6, "max_words": 150},
    "topic_graph": {"num_topics": 6, "max_words": 300},
}
_EPOCHS, _LEARNING_RATE = 6, 0.03
_SUMMARY_TOKENS, _LEAST_DISTINCT_WORDS = 25, 20
_NOISE = 2e-5
"""Weights are shaken by this share, a hundred times their rounding, to show up a near tie."""
_SHAKES, _SEEDS = 3, 30
_TINY_BERT = "tiny-bert"


def inputs():
    """Split already, so that a better splitter leaves the results as they are."""
    stories = systems.records()
    extras = [
        {},
        {"max_words": 45},
        {"max_sentences": 2, "related": ["Crows save tools.\nThe birds chose a stick."]},
        {"max_bytes": 275, "entity_names": ["Clifford Banzig", "Westmarrow"]},
        {"ratio": 0.4},
    ]
    records = [story | extra for story, extra in zip(stories, extras, strict=False)]
    return [to_record(to_document(Record(record, "", ""), RuleSplitter())) for record in records]


def _shrink(value, key=None):
    if isinstance(value, dict):
        return {k: _shrink(v, k) for k, v in value.items()}
    if isinstance(value, list):
        return [_shrink(item) for item in value]
    if key == "model_name":
        return _TINY_BERT
    return min(value, _LARGEST[key]) if key in _LARGEST else value


def _settings(config, seed):
    settings = _shrink(Params.from_file(str(config)).as_dict(quiet=True))
    settings |= dict.fromkeys(("random_seed", "numpy_seed", "pytorch_seed"), seed)
    for split in ("train", "validation"):
        settings[f"{split}_data_path"] = f"fixtures/{split}.jsonl"
    model, trainer = settings["model"], settings["trainer"]
    if "scorer" in model:
        model["scorer"] |= _SCORER_SIZES.get(model["scorer"]["type"], {})
    if "set_scorer" in model:
        model["set_scorer"]["hidden_size"] = _LARGEST["hidden_size"]
    if "type" not in trainer:
        # Without validation, the last epoch is the one archived.
        del settings["validation_data_path"]
        trainer |= {"num_epochs": _EPOCHS, "patience": None, "cuda_device": -1}
        trainer |= {"optimizer": {"type": "adam", "lr": _LEARNING_RATE}}
    if "search" in model:
        model["search"]["max_tokens"] = _SUMMARY_TOKENS
    if "search" in model or model.get("extractor", {}).get("type") == "swap_net":
        # Trained on so little, a decoder would give the same whatever its encoder had read.
        model["initializer"] = {"regexes": [[".*", {"type": "normal", "std": 0.7}]]}
        trainer["num_epochs"] = 1
    return settings


def _save_tiny_bert(folder):
    from transformers import BertConfig, BertModel, BertTokenizerFast

    letters = string.ascii_lowercase
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "the", "said", ".", ",", *letters]
    pieces += [f"##{letter}" for letter in letters]
    folder.mkdir()
    (folder / "vocab.txt").write_text("\n".join(pieces))
    BertTokenizerFast(str(folder / "vocab.txt")).save_pretrained(str(folder))
    sizes = {"num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 4}
    torch.manual_seed(0)
    BertModel(BertConfig(len(pieces), hidden_size=6, **sizes)).save_pretrained(str(folder))


def _steady_results(archive, records):
    """The results, or None if a slight change to the weights changes more than the scores."""
    summarizer = allennlp_extractive.load(archive)
    stored = list(map(results.stored_part, summarizer.predict_batch_json(records)))
    for _ in range(_SHAKES):
        for weights in summarizer._model.parameters():
            weights.data *= 1 + _NOISE * torch.randn_like(weights)
        if any(results.differences(summarizer.predict_batch_json(records), stored, tolerance=0.01)):
            return None
    return stored


def _tell_documents_apart(stored):
    summaries = {record["summary"] for record in stored}
    picks = [record["selected"] for record in stored]
    like_lead = sum(bool(chosen) and chosen == list(range(len(chosen))) for chosen in picks)
    is_varied = len(set(" ".join(summaries).split())) >= _LEAST_DISTINCT_WORDS
    lacking_keywords = sum(record.get("keywords") == [] for record in stored)
    return len(summaries) == len(stored) and is_varied and like_lead <= 1 and lacking_keywords <= 1


def _store(config, folder, records):
    name = "-".join(config.relative_to(systems.CONFIGS).with_suffix("").parts)
    for seed in range(_SEEDS):
        with ExitStack() as stack:
            if name == "fine_tune-news":  # The real one's vocabulary would make it 3 MB.
                stack.enter_context(
                    mock.patch.object(bundled, "BUNDLED_ARCHIVE", folder / "news.tar.gz")
                )
            archive = systems.train(_settings(config, seed), f"{name}-{seed}")
        stored = _steady_results(archive, records)
        if stored and (name == "lead" or _tell_documents_apart(stored)):
            shutil.copyfile(archive, folder / f"{name}.tar.gz")
            results.write_lines(folder / f"{name}.jsonl", stored)
            return
    raise RuntimeError(f"no seed gave {name} steady results that tell the documents apart")


def store_all(folder):
    """`ilp` needs spaCy's `en_core_web_sm`, installed under that name."""
    folder.mkdir(parents=True)
    records = inputs()
    results.write_lines(folder / "inputs.jsonl", records)
    results.write_lines(folder / "bundled.jsonl", _steady_results("news-1", records))
    configs = [*sorted(systems.CONFIGS.glob("*.jsonnet")), *systems.CONFIGS.glob("*/*.jsonnet")]
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        # An archive holds its config, so the paths in that are kept relative.
        stack.callback(os.chdir, os.getcwd())
        os.chdir(scratch)
        shutil.copytree(systems.FIXTURES, "fixtures")
        _save_tiny_bert(Path(_TINY_BERT))
        for config in configs:
            _store(config, folder, records)
