"""Train every system on a corpus, predict, and write the score tables.

    python benchmarks/reproduce.py --train TRAIN --validation VALIDATION --test TEST --output DIR

Run it again to go on where it stopped. Each step is one of the product's own commands, with its
log in DIR/logs. The tables go to DIR/results.md.
"""

import argparse
import json
import os
import subprocess
import sys
from itertools import islice
from pathlib import Path

from allennlp_extractive.reading.corpus import read_records

CONFIGS = Path(os.path.relpath(Path(__file__).parent.parent / "training_config"))
BIN = Path(sys.executable).parent

WHOLE_SENTENCES = [
    *("lead", "random", "lreg", "urank", "tgraph"),
    *("nn_se", "summarunner", "summarunner_abs", "swap_net", "transformer"),
    *("news", "bundled", "oracle"),
]
WORD_LEVEL = ["nn_we", "nn_we_tuned", "nn_abs", "abs"]
SYSTEMS = [*WHOLE_SENTENCES, "ilp", *WORD_LEVEL]
SEARCHED_IN_TRAINING = 200
"""Validation documents for a word-level model's epochs, since it searches each one slowly."""


class Reproduction:
    """One output folder. A step whose result is there is not run again."""

    def __init__(self, args):
        self.args, self.folder = args, Path(args.output)
        (self.folder / "logs").mkdir(parents=True, exist_ok=True)
        self.keep_settings()
        self.data = {
            name: self.sliced(name, path, args.slice) if args.slice else path
            for name in ("train", "validation", "test", "second_test")
            if (path := getattr(args, name))
        }

    def keep_settings(self):
        names = ("train", "validation", "test", "second_test", "slice", "paper_sizes")
        settings, file = (
            {name: getattr(self.args, name) for name in names},
            self.folder / "run.json",
        )
        if not file.exists():
            file.write_text(json.dumps(settings))
        elif (earlier := json.loads(file.read_text())) != settings:
            sys.exit(f"{self.folder} was started with {earlier}; repeat those, or change --output")

    def sliced(self, name, path, count):
        file = self.folder / f"{name}.jsonl"
        records = islice(read_records(path), count)
        file.write_text("".join(json.dumps({**r.fields, "id": r.id}) + "\n" for r in records))
        return str(file)

    def run(self, step, program, *arguments):
        """Run a command, and return the minutes of CPU time and the peak GB that it took."""
        print(step, file=sys.stderr)
        log = self.folder / "logs" / f"{step.replace(' ', '-')}.log"
        with log.open("w") as file:
            command = [BIN / program, *map(str, arguments)]
            process = subprocess.Popen(command, stdout=file, stderr=file)
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"'{step}' failed; see {log}. --systems can leave a system out")
        gigabyte = 2**30 if sys.platform == "darwin" else 2**20
        return (usage.ru_utime + usage.ru_stime) / 60, usage.ru_maxrss / gigabyte

    def archive(self, system):
        """Train the system if need be, and return its archive; None for the bundled one."""
        if system == "bundled":
            return None
        run, receipt = self.folder / system, self.folder / f"{system}.json"
        archive = run / "model.tar.gz"
        if receipt.exists():
            return archive
        resumed = any(run.glob("training_state_*"))
        if system == "nn_we_tuned":
            options = [self.data["validation"], "--model", self.archive("nn_we")]
            run.mkdir(exist_ok=True)
            cost = self.run("tune", "allennlp-extractive", "tune", *options, "--output", archive)
        else:
            config, overrides = self.config(system)
            options = ["--overrides", json.dumps(overrides), "--recover" if resumed else "--force"]
            cost = self.run(f"train {system}", "allennlp", "train", config, "-s", run, *options)
        receipt.write_text(json.dumps({"minutes": cost[0], "memory": cost[1], "resumed": resumed}))
        return archive

    def config(self, system):
        overrides = {f"{name}_data_path": self.data[name] for name in ("train", "validation")}
        if system == "random":
            system, overrides["model.scorer.type"] = "lead", "random"
        if system in WORD_LEVEL:
            overrides["validation_data_path"] = self.sliced(
                "validation_start", self.data["validation"], SEARCHED_IN_TRAINING
            )
        if system == "ilp":
            overrides["model.scorer.parser.model"] = self.args.spacy_model
        small = CONFIGS / "cpu" / f"{system}.jsonnet"
        use_small = small.exists() and not self.args.paper_sizes
        return small if use_small else CONFIGS / f"{system}.jsonnet", overrides

    def predictions(self, system, test):
        file = self.folder / "predictions" / test / f"{system}.jsonl"
        if not file.exists():
            archive = self.archive(system)
            file.parent.mkdir(parents=True, exist_ok=True)
            options = ["--output", file, "--resume", *(["--model", archive] if archive else [])]
            options += ["--workers", self.args.workers]
            step = f"predict {system} {test}"
            self.run(step, "allennlp-extractive", "summarize", self.data[test], *options)
        return file

    def tests_of(self, system):
        both = "second_test" in self.data and system in WHOLE_SENTENCES
        return ["test", "second_test"] if both else ["test"]

    def table(self, systems, tests, *options):
        files = {s: ",".join(str(self.predictions(s, test)) for test in tests) for s in systems}
        references = ",".join(self.data[test] for test in tests)
        command = [BIN / "allennlp-extractive", "score", *files.values(), *options]
        print(f"score {references}", *options, file=sys.stderr)
        done = subprocess.run(
            [*command, "--references", references, "--json"], stdout=subprocess.PIPE, check=True
        )
        scores = json.loads(done.stdout)
        return score_table({system: scores[name] for system, name in files.items()})

    def report(self, systems):
        parts = {"Training": self.cost_table(systems)}
        parts[self.args.test] = self.table(systems, ["test"])
        extractors = [system for system in systems if system in WHOLE_SENTENCES]
        if extractors:
            parts["Keywords"] = self.table(extractors, ["test"], "--keywords")
        if extractors and self.args.second_test:
            parts["Both test sets"] = self.table(extractors, ["test", "second_test"])
            for protocol in self.args.protocols:
                options = ["--protocol", protocol, "--order", "best-first"]
                title = f"{self.args.second_test}, {protocol}"
                parts[title] = self.table(extractors, ["second_test"], *options)
        return "\n".join(f"## {title}\n\n{table}\n" for title, table in parts.items())

    def cost_table(self, systems):
        rows = [["System", "CPU minutes", "Peak GB"]]
        for system in systems:
            if (receipt := self.folder / f"{system}.json").exists():
                cost = json.loads(receipt.read_text())
                minutes = f"{cost['minutes']:.1f}" + " since it was resumed" * cost["resumed"]
                rows.append([f"`{system}`", minutes, f"{cost['memory']:.1f}"])
        return markdown(rows)


def score_table(scores):
    """From `score --json`: means, half the width of their intervals, and gains over the first."""
    first = next(iter(scores.values()))
    columns = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeL": "ROUGE-L"}
    plain = {"words": ("Words", 0)}
    if "keyword_coverage" in first:
        columns = {"keyword_coverage": "Keyword coverage"}
        plain = {"sentences_with_keyword": ("With a keyword", 1)}
        plain["sentence_distance"] = ("Distance", 3)
    headline = next(iter(columns))
    rows = [["System", *columns.values(), f"Gain in {columns[headline]}"]]
    rows[0] += [title for title, _ in plain.values()]
    for system, score in {**scores, "References": first["references"]}.items():
        row = [system if system == "References" else f"`{system}`"]
        row += [with_interval(score, key) for key in columns]
        gain = score.get("differences", {}).get(headline)
        row.append(f"{gain['mean']:+.2f} ({p_value(gain['p_value'])})" if gain else "")
        row += ["" if score[k] is None else f"{score[k]:.{n}f}" for k, (_, n) in plain.items()]
        rows.append(row)
    signatures = sorted({f"`{score['signature']}`" for score in scores.values()})
    return f"{markdown(rows)}\n\n{first['documents']:,} documents. {', '.join(signatures)}"


def with_interval(score, key):
    if score.get(key) is None:
        return ""
    low, high = score.get("intervals", {}).get(key) or (None, None)
    return f"{score[key]:.2f}" + ("" if low is None else f" ±{(high - low) / 2:.2f}")


def p_value(p):
    return "no p" if p is None else "p<0.001" if p < 0.001 else f"p={p:.3f}"


def markdown(rows):
    rule = ["---"] * len(rows[0])
    return "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], rule, *rows[1:]))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    for name in ("train", "validation", "test"):
        parser.add_argument(f"--{name}", required=True, metavar="CORPUS")
    parser.add_argument("--output", required=True, metavar="DIR")
    parser.add_argument(
        "--second-test",
        metavar="CORPUS",
        help="for the sentence extractors: scored with --test, and alone under --protocols",
    )
    parser.add_argument("--protocols", nargs="+", default=["75-bytes", "275-bytes"])
    parser.add_argument(
        "--systems",
        nargs="+",
        choices=SYSTEMS,
        default=[system for system in SYSTEMS if system != "transformer"],
        metavar="NAME",
        help=f"gains are over the first; default: all but transformer, of {', '.join(SYSTEMS)}",
    )
    parser.add_argument("--paper-sizes", action="store_true", help="in place of the cpu/ configs")
    parser.add_argument("--slice", type=int, metavar="N", help="only N documents of each corpus")
    parser.add_argument("--spacy-model", default="en_core_web_sm", help="the parser, for ilp")
    parser.add_argument("--workers", type=int, default=1, help="processes for predicting")
    parser.add_argument("--until", choices=("train", "predict", "score"), default="score")
    args = parser.parse_args()

    reproduction = Reproduction(args)
    for system in args.systems:
        reproduction.archive(system)
        if args.until != "train":
            for test in reproduction.tests_of(system):
                reproduction.predictions(system, test)
    if args.until == "score":
        report = reproduction.report(args.systems)
        Path(args.output, "results.md").write_text(report)
        print(report)


if __name__ == "__main__":
    main()
