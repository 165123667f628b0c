"""Fit a word-level model's reranker on held-out documents, and write a new archive.

The weights come from minimum error rate training (Och 2003) on the beam search's candidates.
Tune on validation data: the model writes better summaries of its training documents than of others.
"""

import argparse
import json
import tarfile
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

from allennlp_extractive.bridge import require_plugin
from allennlp_extractive.commands.input_options import add_input_options, input_format
from allennlp_extractive.commands.output import atomic_path, tell, writing, writing_temporary_files
from allennlp_extractive.commands.own_output import own_output
from allennlp_extractive.errors import InputError
from allennlp_extractive.reading.limits import check_size

if TYPE_CHECKING:
    from allennlp_extractive.generation.mert import NBestList
    from allennlp_extractive.predictors.summarizer import Summarizer


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help="documents with references")
    parser.add_argument("--model", required=True, metavar="ARCHIVE", help="a word-level model")
    parser.add_argument("--output", required=True, metavar="ARCHIVE", help="the tuned model")
    parser.add_argument(
        "--metric",
        choices=("rouge1", "rouge2", "rougeL"),
        default="rouge2",
        help="the F1 to raise, in the model's own ROUGE dialect (rouge2)",
    )
    parser.add_argument("--seed", type=int, default=1, help="for the random restarts (1)")
    parser.add_argument("--cuda-device", type=int, default=-1, metavar="N", help="default: the CPU")
    add_input_options(parser)


def run(args: argparse.Namespace) -> int:
    require_plugin("tune")
    from allennlp_extractive.generation.mert import fit_weights, mean_gain
    from allennlp_extractive.generation.reranker import FEATURES
    from allennlp_extractive.generation.word_generator import WordGenerator
    from allennlp_extractive.models.unpacking import unpacked
    from allennlp_extractive.predictors.loading import load_summarizer
    from allennlp_extractive.reading.corpus import input_files

    path = ",".join(args.inputs)
    with atomic_path(args.output, inputs=[args.model, *input_files(path)]) as output:
        with writing_temporary_files():
            summarizer = load_summarizer(args.model, cuda_device=args.cuda_device)
        model = summarizer._model
        if not isinstance(model, WordGenerator):
            raise InputError(
                f"{args.model} picks whole sentences and has no reranker; "
                "give a model trained from nn_we, nn_abs or abs"
            )
        lists = _n_best_lists(summarizer, path, args)
        start = model.reranker.weights
        fitted = fit_weights(lists, start, seed=abs(args.seed))
        weights = dict(zip(FEATURES, fitted.tolist(), strict=True))
        with writing_temporary_files(), unpacked(args.model) as folder, writing(args.output):
            _write_archive(folder, weights, output)
    before, after = (100 * mean_gain(lists, each) for each in (start, fitted))
    tell(f"{args.metric} on the tuning documents: {before:.2f} before, {after:.2f} after")
    print(json.dumps(weights))
    return 0


def _n_best_lists(
    summarizer: "Summarizer", path: str, args: argparse.Namespace
) -> list["NBestList"]:
    from dataclasses import replace

    import numpy as np
    from tqdm import tqdm

    from allennlp_extractive.commands.input_options import input_splitter
    from allennlp_extractive.generation.mert import NBestList
    from allennlp_extractive.generation.reranker import candidate_features
    from allennlp_extractive.reading.corpus import input_files, read_records
    from allennlp_extractive.reading.records import to_document
    from allennlp_extractive.reading.tally import Tally, require_references, require_usable

    model, reader, tally = summarizer._model, summarizer._dataset_reader, Tally()
    splitter = input_splitter(args) if args.splitter or args.language else summarizer.splitter
    document_format = input_format(args) or reader.document_format
    left_out = own_output(path, input_files(path), args.output)
    records = read_records(path, document_format=document_format, leave_out=left_out)
    documents = (to_document(record, splitter) for record in records)
    lists = []
    for document in tqdm(documents, unit=" documents", disable=None, leave=False):
        try:
            require_usable(document)
            references = require_references(document)
            check_size(document.text, document.spans)
            model.check(document)
        except InputError as reason:
            tally.drop(str(reason), document.origin)
            continue
        tally.keep(document, None)
        instance = reader.text_to_instance(replace(document, references=(), labels=None))
        reader.apply_token_indexers(instance)
        outputs: dict[str, Any] = model.forward_on_instance(instance)
        candidates = outputs["summaries"].candidates
        scores = (model._rouge._scorer.score(each.lines, references) for each in candidates)
        gains = np.array([score[args.metric].f1 for score in scores])
        lists.append(NBestList(candidate_features(document, candidates), gains))
    tally.require_some(path)
    tell(str(tally))
    return lists


def _write_archive(folder: Path, weights: dict[str, float], target: Path) -> None:
    """Pack the unpacked archive again, with the weights in its config."""
    from allennlp.common import Params
    from allennlp.models.archival import get_weights_path

    with tarfile.open(target, "w:gz") as archive:
        config = Params.from_file(folder / "config.json").as_dict(quiet=True)
        config["model"]["reranker"] = {"weights": weights}
        content = json.dumps(config, indent=4).encode()
        member = tarfile.TarInfo("config.json")
        member.size = len(content)
        archive.addfile(member, BytesIO(content))
        archive.add(get_weights_path(folder), "weights.th")
        # A training folder also holds logs and checkpoints.
        patterns = ["vocabulary", "meta.json", *config.get("include_in_archive", [])]
        for path in (path for pattern in patterns for path in folder.glob(pattern)):
            archive.add(path, str(path.relative_to(folder)))
