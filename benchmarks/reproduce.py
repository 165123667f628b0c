"""Train and score the rows of docs/results.md.

    python benchmarks/reproduce.py DATA --output DIR

DATA has the folders cnn and dailymail, and each of those a file or folder whose name starts with
train, validation and test. Run it again to go on where it stopped. Each step is one of the
product's own commands, with its log in DIR/logs. The tables go to DIR/results.md.
"""

import argparse
import json
import os
import sys
from itertools import islice
from pathlib import Path
from statistics import mean

from reproduction.corpora import Corpora
from reproduction.rows import ROWS
from reproduction.steps import run, write_lines
from reproduction.tables import cost_table, score_table

CONFIGS = Path(__file__).resolve().parent.parent / "training_config"
TESTS = ["cnn-test", "dailymail-test"]
CUT_EVERY = 5  # The gold cut is measured on one test story in so many.
BUNDLED, TUNED = "bundled", "nn_we_tuned"
SYSTEMS = [*ROWS, TUNED, BUNDLED]
ONLY_IF_NAMED = ["transformer", "news"]  # One needs a GPU, and the other is the bundled recipe.


def picks_sentences(system):
    return system == BUNDLED or (system in ROWS and ROWS[system].picks_sentences)


class Reproduction:
    """One output folder. A step whose result is there is not run again."""

    def __init__(self, args):
        self.args, self.folder = args, args.output.resolve()
        self.corpora = Corpora(args.data, self.folder, args.slice)
        self.folder.mkdir(parents=True, exist_ok=True)
        settings = {
            "data": str(args.data.resolve()),
            "slice": args.slice,
            "paper_sizes": args.paper_sizes,
        }
        file = self.folder / "run.json"
        if not file.exists():
            write_lines(file, [settings])
        elif (earlier := json.loads(file.read_text())) != settings:
            sys.exit(f"{self.folder} was started with {earlier}; repeat those, or change --output")

    def command(self, step, *arguments):
        return run(self.folder, step, "allennlp-extractive", *arguments)

    def model(self, system):
        """Train the system if need be, and return what `--model` takes."""
        if system == BUNDLED:
            return "news-1"
        archive, receipt = f"{system}/model.tar.gz", self.folder / f"{system}.json"
        if receipt.exists():
            return archive
        resumed = any((self.folder / system).glob("training_state_*"))
        if system == TUNED:
            options = [self.corpora.file("cnn-validation"), "--model", self.model("nn_we")]
            (self.folder / system).mkdir(exist_ok=True)
            cost = self.command("tune", "tune", *options, "--output", archive)
        else:
            options = [*self.config(system), "-s", system, "--recover" if resumed else "--force"]
            cost = run(self.folder, f"train {system}", "allennlp", "train", *options)
        write_lines(receipt, [cost | {"resumed": resumed}])
        return archive

    def config(self, system):
        """Write the system's config, and return the arguments that give it to `allennlp train`."""
        row, file = ROWS[system], self.folder / f"{system}.jsonnet"
        names = [Path(name).name if self.args.paper_sizes else name for name in row.configs]
        paths = [json.dumps(os.path.relpath(CONFIGS / name, self.folder)) for name in names]
        file.write_text(" + ".join(f"(import {path})" for path in paths) + "\n")
        overrides = row.overrides | {
            "train_data_path": self.corpora.path(row.train),
            "validation_data_path": self.corpora.file(row.validation),
        }
        if system == "ilp":
            overrides["model.scorer.parser.model"] = self.args.spacy_model
        return [file.name, "--overrides", json.dumps(overrides)]

    def predictions(self, system, test):
        file = Path("predictions", test, f"{system}.jsonl")
        if not (self.folder / file).exists():
            (self.folder / file).parent.mkdir(parents=True, exist_ok=True)
            options = ["--model", self.model(system), "--output", file, "--resume"]
            options += ["--workers", self.args.workers]
            self.command(f"predict {system} {test}", "summarize", self.corpora.file(test), *options)
        return str(file)

    def table(self, systems, tests, *options):
        files = {s: ",".join(self.predictions(s, test) for test in tests) for s in systems}
        return self.scores(files, self.corpora.path(tests), *options)

    def scores(self, files, references, *options):
        arguments = [*files.values(), "--references", references, "--json", *options]
        output = self.folder / "scores.json"
        run(self.folder, "score", "allennlp-extractive", "score", *arguments, output=output)
        scores = json.loads(output.read_text())
        return score_table({system: scores[name] for system, name in files.items()})

    def read(self, files):
        for file in files.split(","):
            with (self.folder / file).open(encoding="utf-8") as lines:
                yield from map(json.loads, lines)

    def gold_cut(self):
        """SWAP-NET on stories cut by their gold targets, and then scored with digits as 0."""
        from reproduction.gold_cut import cut_records, with_digits_as_zero

        cut = self.folder / "gold-cut.jsonl"
        if not cut.exists():
            stories = self.folder / "gold-cut-stories.jsonl"
            write_lines(stories, islice(self.read(self.corpora.path(TESTS)), 0, None, CUT_EVERY))
            write_lines(cut, cut_records(str(stories)))
        sample = {record["id"] for record in self.read(cut.name)}
        whole = {s: ",".join(self.predictions(s, t) for t in TESTS) for s in ("swap_net", "lead")}
        whole["swap_net, cut"] = self.predictions("swap_net", cut.stem)

        def sampled(prefix, name, paths, change=dict):
            file = self.folder / f"{prefix}-{name.replace(', ', '-')}.jsonl"
            write_lines(file, (change(r) for r in self.read(paths) if r["id"] in sample))
            return file.name

        def zeroed(name, paths):
            return sampled("zeroed", name, paths, with_digits_as_zero)

        files = {name: sampled("sample", name, paths) for name, paths in whole.items()}
        left = mean(len(record["sentences"]) for record in self.read(cut.name))
        return {
            f"Cut by the gold targets, to {left:.1f} sentences": self.scores(files, cut.name),
            "The same, with digits as 0": self.scores(
                {name: zeroed(name, paths) for name, paths in files.items()},
                zeroed("references", cut.name),
            ),
        }

    def report(self, systems):
        receipts = {system: self.folder / f"{system}.json" for system in systems}
        costs = {s: json.loads(file.read_text()) for s, file in receipts.items() if file.exists()}
        parts = {"Training": cost_table(costs), "CNN": self.table(systems, TESTS[:1])}
        if extractors := list(filter(picks_sentences, systems)):
            parts["Keywords"] = self.table(extractors, TESTS[:1], "--keywords")
            parts["CNN and DailyMail"] = self.table(extractors, TESTS)
            for protocol in ("75-bytes", "275-bytes"):
                options = ["--protocol", protocol, "--order", "best-first"]
                parts[f"DailyMail, {protocol}"] = self.table(extractors, TESTS[1:], *options)
        if "swap_net" in systems:
            parts |= self.gold_cut()
        return "\n".join(f"## {title}\n\n{table}\n" for title, table in parts.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path, metavar="DATA", help="with folders cnn and dailymail")
    parser.add_argument("--output", type=Path, required=True, metavar="DIR")
    parser.add_argument(
        "--systems",
        nargs="+",
        choices=SYSTEMS,
        default=[system for system in SYSTEMS if system not in ONLY_IF_NAMED],
        metavar="NAME",
        help=f"of {', '.join(SYSTEMS)}; gains are over the first; "
        f"default: all but {' and '.join(ONLY_IF_NAMED)}",
    )
    parser.add_argument("--paper-sizes", action="store_true", help="the full-size configs")
    parser.add_argument("--slice", type=int, metavar="N", help="only N documents of each corpus")
    parser.add_argument("--spacy-model", default="en_core_web_sm", help="the parser, for ilp")
    parser.add_argument("--workers", type=int, default=1, help="processes for predicting")
    parser.add_argument("--until", choices=("train", "predict", "score"), default="score")
    args = parser.parse_args()

    reproduction = Reproduction(args)
    for system in args.systems:
        reproduction.model(system)
        if args.until != "train":
            for test in TESTS if picks_sentences(system) else TESTS[:1]:
                reproduction.predictions(system, test)
    if args.until == "score":
        report = reproduction.report(args.systems)
        (args.output / "results.md").write_text(report, encoding="utf-8")
        print(report)


if __name__ == "__main__":
    main()
