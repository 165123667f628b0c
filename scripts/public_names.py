"""Print docs/public-names.md from the code. A test holds the page to this output.

python scripts/public_names.py > docs/public-names.md
"""

import argparse
import dataclasses
import inspect
from importlib import import_module

from allennlp.common import Registrable
from allennlp.common.util import import_module_and_submodules

from allennlp_extractive.commands.main import add_verbs

PACKAGE = "allennlp_extractive"

NESTED_SETTINGS = {
    "data.tokenized_document.Limits": "the reader's `limits`",
    "training.rouge_metric.SummaryRouge": "`model.rouge`",
    "generation.decoders.search.WordSearch": "`model.search`",
    "generation.reranker.Reranker": "`model.reranker`",
    "generation.neighbours.Neighbours": "`neighbours` of `extracted_targets`",
    "classical.ilp.phrase_selection.PhraseSelection": "`model.phrase_selection`",
}

# Under each module, its public functions and classes, and each class's public methods.
PYTHON = {
    "": ["load"],
    "errors": ["ExtractiveError", "InputError"],
    "predictors.summarizer": [
        f"Summarizer.{name}"
        for name in ("predict", "predict_json", "predict_batch_json", "predict_records")
    ],
    "text.budget": ["Budget"],
    "text.document": ["Document"],
    "text.rouge.overlap": ["Score"],
    "text.rouge.scorer": ["RougeScorer", "RougeScorer.score"],
    "reading.corpus": ["read_documents", "read_records"],
    "reading.records": ["Record", "to_document"],
    "data.formats.document_format": ["DocumentFormat.read", "DocumentFormat.recognises"],
    "data.splitters": ["Splitter.split", "RuleSplitter"],
    "reading.sources": ["Source"],
    "reading.tally": ["Unusable"],
    "data.tokenized_document": ["TokenizedDocument", "Wording"],
    "data.entity_recognizers": ["EntityRecognizer.names", "EntityRecognizer.find_names"],
    "data.labelers.labeler": ["Labeler.label"],
    "data.field_builders.field_builder": [
        "FieldBuilder.input_fields",
        "FieldBuilder.target_fields",
    ],
    "modules.hierarchical_encoder": ["EncodedDocument"],
    "modules.layout": ["SentenceLayout"],
    "modules.sentence_encoders.sentence_encoder": [
        *("SentenceEncoder.forward", "TokenVectors", "EncodedSentences")
    ],
    "modules.extractors.extractor": ["Extractor.forward", "Extraction", "label_loss"],
    "modules.set_scorer": ["SetScorer.forward", "ScoredSets"],
    "models.scorers.scorer": ["Scorer.fit", "Scorer.score"],
    "selection.selector": ["Selector.select", "Scores", "ranked_candidates"],
    "inference.summary": ["Summary.of_sentences"],
    "selection.top_k": ["TopK"],
}

# What AllenNLP, or the model around a part, passes in. These are not config keys.
SUPPLIED = {"self", "cls", "vocab", "serialization_dir", "word_dim", "sentence_dim", "state_dim"}
SUPPLIED |= {"input_dim", "input_size", "query_dim", "dataset_reader"}
SUPPLIED_BY_KIND = {
    "OutputVocabulary": {"namespace", "embedding_dim"},
    "Predictor": {"model"},
    "Trainer": {"model", "data_loader", "validation_data_loader"},
}


def code(names):
    return ", ".join(f"`{name}`" for name in names)


def table(title, heading, rows):
    lines = [f"| {' | '.join(row)} |" for row in (heading, ["---"] * len(heading), *rows)]
    return "\n".join([f"## {title}", "", *lines, ""])


def find(module, name):
    found = import_module(f"{PACKAGE}.{module}".rstrip("."))
    for part in name.split("."):
        found = getattr(found, part)
    return found


def config_keys(cls):
    """The constructor's own, and through `**kwargs` those of our classes above it."""
    keys = {}
    for base in cls.__mro__:
        if base.__module__.startswith(PACKAGE) and "__init__" in vars(base):
            parameters = inspect.signature(base.__init__).parameters.values()
            named = [p.name for p in parameters if p.kind is not p.VAR_KEYWORD]
            keys |= dict.fromkeys(named)
            if len(named) == len(parameters):
                break
    return [key for key in keys if key not in SUPPLIED]


def commands():
    parser = argparse.ArgumentParser()
    add_verbs(parser)
    for verb, subparser in parser._actions[-1].choices.items():
        last = subparser._actions[-1]
        steps = last.choices if isinstance(last, argparse._SubParsersAction) else {"": subparser}
        for step, inner in steps.items():
            flags = (flag for action in inner._actions[1:] for flag in action.option_strings)
            yield [code([f"{verb} {step}".strip()]), code(flags)]


def registered():
    for base, classes in sorted(Registrable._registry.items(), key=lambda item: item[0].__name__):
        for name, (cls, _) in sorted(classes.items()):
            if cls.__module__.startswith(PACKAGE):
                supplied = SUPPLIED_BY_KIND.get(base.__name__, ())
                keys = [key for key in config_keys(cls) if key not in supplied]
                yield [base.__name__, f"`{name}`", code(keys)]


def python_names():
    def call(module, name):
        found = find(module, name)
        if inspect.isclass(found) and issubclass(found, Exception):
            return name
        if dataclasses.is_dataclass(found):
            return f"{name}({', '.join(field.name for field in dataclasses.fields(found))})"
        parameters = (name for name in inspect.signature(found).parameters if name != "self")
        return f"{name}({', '.join(parameters)})"

    for module, names in PYTHON.items():
        yield [f"`{module or PACKAGE}`", code(call(module, name) for name in names)]


def page():
    import_module_and_submodules(PACKAGE)
    nested = (
        [place, code(config_keys(find(*path.rsplit(".", 1))))]
        for path, place in NESTED_SETTINGS.items()
    )
    return "\n".join(
        [
            "# Public names\n",
            "`scripts/public_names.py` writes this page from the code. "
            "[Compatibility](compatibility.md) says what\nis promised of these names. "
            "Each class's docstring explains its keys, and `--help` each flag.\n",
            table("Commands", ["`allennlp-extractive`", "Flags"], commands()),
            table("Registered names", ["Kind", "`type`", "Keys"], registered()),
            table("Nested settings", ["Under", "Keys"], nested),
            table("Python", [f"Module, under `{PACKAGE}`", "Names"], python_names()),
        ]
    )


if __name__ == "__main__":
    print(page(), end="")
