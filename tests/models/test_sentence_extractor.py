import pytest
import torch

import allennlp_extractive
from tests import systems

SENTENCE_ENCODERS = [
    {"type": "summed_cnn", "output_dim": 8},
    {
        "type": "seq2vec",
        "encoder": {"type": "cnn", "num_filters": 4, "ngram_filter_sizes": [2, 30]},
    },
    {"type": "seq2vec", "encoder": {"type": "boe", "averaged": True}},
    {"type": "seq2vec", "encoder": {"type": "gru", "hidden_size": 8}},
    {"type": "pooled", "encoder": {"type": "lstm", "hidden_size": 4}, "pooling": ["first", "last"]},
]
DOCUMENT_ENCODERS = [
    None,
    {"type": "gru", "hidden_size": 3, "bidirectional": True},
    {"type": "pytorch_transformer", "num_layers": 1, "num_attention_heads": 2},
]


@pytest.mark.parametrize(
    ("sentence_encoder", "document_encoder", "extractor"),
    [
        (sentence, DOCUMENT_ENCODERS[(i + j) % 3], extractor)
        for i, sentence in enumerate(SENTENCE_ENCODERS)
        for j, extractor in enumerate(["cheng_lapata", "summarunner", "linear"])
    ],
)
def test_parts_combine_without_input_sizes_and_ignore_padding(
    sentence_encoder, document_encoder, extractor
):
    settings = systems.config("nn_se")
    settings["model"].update(
        sentence_encoder=sentence_encoder,
        document_encoder=document_encoder,
        extractor={"type": extractor},
    )
    model, batch = systems.untrained(settings)
    loss = model(**batch)["loss"]
    loss.backward()
    assert all(p.grad.isfinite().all() for p in model.parameters())

    together = model.eval()(**batch)["summaries"]

    for row, item in enumerate(batch["metadata"]):
        ids = batch["tokens"]["tokens"]["tokens"][row : row + 1, : sum(item.lengths)]
        alone = model({"tokens": {"tokens": ids}}, torch.tensor([item.lengths]), [item])
        assert alone["summaries"][0].scores == pytest.approx(together[row].scores, abs=1e-5)


@pytest.mark.parametrize(
    ("setting", "is_permuted"), [({}, True), ({"permute_entities": False}, False)]
)
def test_entity_numbers_are_permuted_unless_that_is_switched_off(setting, is_permuted):
    settings = systems.config("nn_se")
    settings["dataset_reader"]["entity_recognizer"] = "capitals"
    settings["model"].pop("permute_entities", None)
    settings["model"].update(setting)
    torch.manual_seed(0)
    model, batch = systems.untrained(settings)
    read = []
    model.encoder.register_forward_pre_hook(lambda _, given: read.append(given[0]))

    model(**batch)

    given, seen = (tokens["tokens"]["tokens"] for tokens in (batch["tokens"], read[0]))
    assert torch.equal(given, seen) != is_permuted


def test_swap_net_reports_keywords_under_their_real_names():
    model, batch = systems.untrained(systems.config("swap_net"))
    torch.nn.init.constant_(model.extractor.switch.bias, -50)  # It points to words only.

    for summary in model.eval()(**batch)["summaries"]:
        assert len(summary.selected) == 3
        assert summary.keywords
        assert all(summary.document.text[k.start : k.end] == k.text for k in summary.keywords)


def test_copies_of_a_sentence_do_not_crowd_others_out_of_the_sets(archive_of, monkeypatch):
    summarizer = allennlp_extractive.load(archive_of("news"))
    selector, seen = summarizer._model.selector, []
    select = selector.select
    monkeypatch.setattr(selector, "select", lambda *given: seen.append(given) or select(*given))

    summarizer.predict(["Bells rang.", "", "The choir sang late.", "Nobody left."] * 30)

    ((document, scores, _),) = seen
    assert len({frozenset(document.sentences[i] for i in s) for s in scores.sets}) == 7
    assert len(scores.sets) == 7
