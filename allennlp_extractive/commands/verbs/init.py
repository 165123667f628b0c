"""Write the training configs and the fixtures into a folder."""

import argparse
from pathlib import Path

import allennlp_extractive
from allennlp_extractive.bridge import require_plugin
from allennlp_extractive.commands.output import atomic_path, tell
from allennlp_extractive.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="made if it does not exist")


def run(args: argparse.Namespace) -> int:
    require_plugin("Training, which init sets up,")
    package = Path(allennlp_extractive.__file__).parent
    # A wheel carries a copy; an editable install reads the checkout.
    starter = package / "_starter" if (package / "_starter").is_dir() else package.parent
    copies = {
        source: args.folder / source.relative_to(starter)
        for name in ("training_config", "fixtures")
        for source in sorted((starter / name).rglob("*"))
        if source.is_file()
    }
    new = {source: target for source, target in copies.items() if not target.exists()}
    for source, target in copies.items():
        if source not in new and target.read_bytes() != source.read_bytes():
            raise InputError(
                f"{target} exists and differs from ours; move it, or name a new folder"
            )
    for source, target in new.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        with atomic_path(target) as scratch:
            scratch.write_bytes(source.read_bytes())
    config = args.folder / "training_config" / "cpu" / "nn_se.jsonnet"
    tell(f"Wrote {len(new)} files. Next: allennlp train {config} -s runs/nn_se")
    return 0
