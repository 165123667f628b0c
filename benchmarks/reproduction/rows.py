"""How each row of docs/results.md is trained."""

from dataclasses import dataclass, field

BOTH_SOURCES = ("dailymail-train", "cnn-train-5000")
CNN = ("cnn-train-20000",)
SEARCHED = "cnn-validation-200"
"""For a word-level model's epochs, since it searches each document slowly."""


@dataclass(frozen=True)
class Row:
    """`configs` are added up from left to right. The corpora are named as `Corpora` names them."""

    configs: tuple[str, ...]
    train: tuple[str, ...] = BOTH_SOURCES
    validation: str = "dailymail-validation"
    overrides: dict = field(default_factory=dict)
    picks_sentences: bool = True


def _classical(name, **options):
    return Row((f"{name}.jsonnet",), CNN, "cnn-validation", **options)


def _word_level(name, train):
    return Row((f"cpu/{name}.jsonnet",), train, SEARCHED, picks_sentences=False)


def _extractor(name, train=BOTH_SOURCES):
    config = f"shipped/{name}.jsonnet"
    return {
        name: Row((config,), train),
        f"{name}_set_choice": Row((config, "set_choice.libsonnet"), train),
    }


ROWS = {
    "lead": _classical("lead"),
    "random": _classical("lead", overrides={"model.scorer.type": "random"}),
    "lreg": _classical("lreg"),
    "urank": _classical("urank"),
    "tgraph": _classical("tgraph"),
    "ilp": _classical("ilp", picks_sentences=False),
    **_extractor("nn_se", ("dailymail-train", *CNN)),
    **_extractor("summarunner"),
    "summarunner_abs": Row(("cpu/summarunner_abs.jsonnet",), CNN, "cnn-validation"),
    **_extractor("swap_net"),
    "transformer": Row(("transformer.jsonnet",), ("dailymail-train", "cnn-train")),
    "news": Row(("news.jsonnet",), ("cnn-train", "dailymail-train")),
    "oracle": _classical("oracle"),
    "nn_we": _word_level("nn_we", BOTH_SOURCES),
    "nn_abs": _word_level("nn_abs", CNN),
    "abs": _word_level("abs", CNN),
}
