"""Turn an archive into a model that runs without AllenNLP and torch.

The exported model holds no code. It is checked against the archive before it is written.
"""

import argparse

from allennlp_extractive.bridge import plugin_module
from allennlp_extractive.commands.model_options import model_name_or_path
from allennlp_extractive.commands.output import atomic_path, tell, writing_temporary_files
from allennlp_extractive.inference.catalogue import find_archive

_ENDINGS_OF_OTHERS = (".onnx", ".gz", ".tgz", ".tar", ".pt", ".th")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "archive",
        type=model_name_or_path,
        metavar="ARCHIVE",
        help="a model.tar.gz that you trust, or a model's name",
    )
    parser.add_argument("--output", required=True, metavar="FILE", help="such as model.zip")


def run(args: argparse.Namespace) -> int:
    archive = find_archive(args.archive)
    with atomic_path(args.output, inputs=[archive]) as output:
        exporting = plugin_module("exporting.export", purpose="export")
        with writing_temporary_files():
            content = exporting.export(archive).to_bytes()
        output.write_bytes(content)
    if args.output.lower().endswith(_ENDINGS_OF_OTHERS):
        tell(f"{args.output} is a zip file of ONNX graphs and settings, whatever its ending")
    tell(f"Wrote {args.output} ({len(content) / 1e6:.1f} MB); give it to --model or Pipeline")
    return 0
