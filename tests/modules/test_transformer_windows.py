import shutil

import pytest
import torch
from allennlp.data import Token
from transformers import BertConfig, BertModel, BertTokenizerFast

import allennlp_extractive
from allennlp_extractive.data.transformer_windows import TransformerWindowsIndexer
from allennlp_extractive.modules.transformer_windows import TransformerWindowsEmbedder
from tests import systems


@pytest.fixture
def tiny_bert(tmp_path):
    folder = tmp_path / "bert"
    folder.mkdir()
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "the", "tide", "##s", "turn"]
    (folder / "vocab.txt").write_text("\n".join(pieces))
    BertTokenizerFast(str(folder / "vocab.txt")).save_pretrained(str(folder))
    sizes = {"num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 8}
    BertModel(BertConfig(len(pieces), hidden_size=8, **sizes)).save_pretrained(str(folder))
    return str(folder)


def test_a_word_is_the_mean_of_its_pieces_in_their_own_windows(tiny_bert):
    indexer, embedder = (
        TransformerWindowsIndexer(tiny_bert, 4),
        TransformerWindowsEmbedder(tiny_bert),
    )
    indexed = indexer.tokens_to_indices([Token(w) for w in ("the", "tides", "turn", "the")], None)
    lengths = {key: len(values) + 2 for key, values in indexed.items()}
    batch = {k: v[None] for k, v in indexer.as_padded_tensor_dict(indexed, lengths).items()}

    vectors = embedder.eval()(**batch)[0]

    windows = ([2, 5, 6, 3], [2, 7, 8, 3], [2, 5, 3])
    a, b, c = (embedder.transformer(torch.tensor([window]))[0][0] for window in windows)
    torch.testing.assert_close(vectors[:4], torch.stack([a[1], (a[2] + b[1]) / 2, b[2], c[1]]))


def test_the_archive_loads_without_the_pretrained_model(tiny_bert, tmp_path):
    settings = systems.config("transformer")
    for reader in ("dataset_reader", "validation_dataset_reader"):
        settings[reader]["token_indexers"]["tokens"].update(model_name=tiny_bert, window=32)
    settings["model"]["embedder"]["token_embedders"]["tokens"]["model_name"] = tiny_bert
    archive = systems.train(settings, tmp_path / "run")
    before = allennlp_extractive.load(archive).predict_json(systems.records()[0])

    shutil.rmtree(tiny_bert)

    assert allennlp_extractive.load(archive).predict_json(systems.records()[0]) == before
    assert len(before["selected"]) == 3
