"""Install the last commit as a new user would, then train, recover, predict, summarize and serve.

The install is from a git URL, into a new environment, with no constraints. It downloads gigabytes.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

REPOSITORY = Path(__file__).resolve().parent.parent
PACKAGE = f"allennlp-extractive[serve] @ git+{REPOSITORY.as_uri()}"
ALLENNLP = "allennlp==2.10.1"
DOCUMENTS = 200
EPOCHS = 4
PATIENCE_SECONDS = 600
REPORTED = ("torch", "numpy", "spacy", "transformers", "scipy", "scikit-learn", "fastapi")


class Environment:
    """Runs the commands of one virtual environment, and keeps the last one's output."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.log = folder, folder / "log.txt"
        self.variables = {
            **{name: value for name, value in os.environ.items() if name != "PYTHONPATH"},
            "PATH": f"{folder / 'env' / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "VIRTUAL_ENV": str(folder / "env"),
            "UV_PROJECT_ENVIRONMENT": str(folder / "env"),
            "PIP_CONSTRAINT": os.devnull,  # In place of any in pip's own config.
        }

    def start(self, *command: object) -> subprocess.Popen:
        print("$", *command, flush=True)
        with self.log.open("w") as log:
            return subprocess.Popen(
                list(map(str, command)), cwd=self.folder, env=self.variables, stdout=log, stderr=log
            )

    def run(self, *command: object) -> None:
        self.require(self.start(*command).wait() == 0, "the command failed")

    def wait_until(self, ready: Callable[[], object], process: subprocess.Popen) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not ready():
            self.require(process.poll() is None, "the command ended too soon")
            self.require(time.monotonic() < deadline, "the command took too long")
            time.sleep(0.02)

    def require(self, condition: object, failure: str) -> None:
        if not condition:
            sys.exit(f"{self.log.read_text()[-5000:]}\nFailed: {failure}")

    def picks(self, name: str) -> list[list[int]]:
        with (self.folder / name).open(encoding="utf-8") as lines:
            return [json.loads(line).get("selected") for line in lines]


def install_with_pip(env: Environment, python: str) -> None:
    env.run(python, "-m", "venv", "env")
    env.run("pip", "install", PACKAGE)
    env.run("pip", "install", "--no-deps", ALLENNLP)
    env.run("pip", "list", "--format", "freeze")


def install_with_uv(env: Environment, python: str) -> None:
    """Follow the recipe in docs/install.md."""
    env.run("uv", "init", "--bare", "--name", "check", "--python", python)
    page = (REPOSITORY / "docs" / "install.md").read_text(encoding="utf-8")
    with (env.folder / "pyproject.toml").open("a") as project:
        project.write(page.partition("```toml")[2].partition("```")[0])
    env.run("uv", "add", "--python", python, ALLENNLP, PACKAGE)
    env.run("uv", "lock", "--check", "--python", python)
    env.run("uv", "pip", "freeze")


def prepare(env: Environment, data: Path) -> int:
    env.run("allennlp-extractive", "prepare", data, "--output", "all.jsonl")
    with (env.folder / "all.jsonl").open("rb") as lines:
        kept = list(islice(lines, DOCUMENTS))
    (env.folder / "data.jsonl").write_bytes(b"".join(kept))
    return len(kept)


def train_kill_and_recover(env: Environment) -> None:
    env.run("allennlp-extractive", "init", "project")
    overrides = {
        "train_data_path": "data.jsonl",
        "validation_data_path": "data.jsonl",
        "trainer.num_epochs": EPOCHS,
        "trainer.patience": None,
        "trainer.learning_rate_scheduler": {"type": "cosine", "t_initial": EPOCHS},
    }
    config, run = "project/training_config/cpu/nn_se.jsonnet", env.folder / "run"
    command = ("allennlp", "train", config, "-s", "run", "--overrides", json.dumps(overrides))
    with env.start(*command) as process:
        try:
            env.wait_until(lambda: any(run.glob("model_state_*.th")), process)
        finally:
            process.kill()
    last_epoch = run / f"metrics_epoch_{EPOCHS - 1}.json"
    env.require(not last_epoch.exists(), "training ended before the kill: give more data")
    first_epoch = (run / "metrics_epoch_0.json").read_text()
    env.run(*command, "--recover")
    env.require(last_epoch.exists(), "the recovered run did not finish")
    env.require((run / "metrics_epoch_0.json").read_text() == first_epoch, "it started again")


def predict_and_summarize(env: Environment, documents: int) -> list[list[int]]:
    model = "run/model.tar.gz"
    env.run("allennlp", "predict", model, "data.jsonl", "--silent", "--output-file", "a.jsonl")
    summarize = ("allennlp-extractive", "summarize", "data.jsonl", "--output")
    env.run(*summarize, "b.jsonl", "--model", model)
    env.run(*summarize, "bundled.jsonl")
    for name in ("a.jsonl", "b.jsonl", "bundled.jsonl"):
        picks = env.picks(name)
        env.require(len(picks) == documents and all(picks), f"{name} lacks a summary")
    env.require(env.picks("a.jsonl") == env.picks("b.jsonl"), "predict and summarize differ")
    return env.picks("a.jsonl")


def serve(env: Environment, expected: list[int]) -> None:
    def addresses() -> list[str]:
        return re.findall(r"http://127\.0\.0\.1:\d+", env.log.read_text())

    record = (env.folder / "data.jsonl").read_bytes().splitlines()[0]
    command = ("allennlp-extractive", "serve", "--model", "run/model.tar.gz", "--port", 0)
    with env.start(*command) as process:
        try:
            env.wait_until(addresses, process)
            headers = {"Content-Type": "application/json"}
            request = Request(f"{addresses()[0]}/summarize", record, headers)
            with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE_SECONDS) as answer:
                env.require(json.load(answer)["selected"] == expected, "the server's picks differ")
        finally:
            process.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="the interpreter to install for, such as python3.13")
    parser.add_argument(
        "data",
        nargs="?",
        type=Path,
        default=REPOSITORY / "fixtures" / "train.jsonl",
        help=f"a corpus with references, whose first {DOCUMENTS} are used (default: the fixtures)",
    )
    parser.add_argument("--uv", action="store_true", help="install with `uv add`, on Python 3.11+")
    args = parser.parse_args()
    if not args.data.exists():
        parser.error(f"{args.data} does not exist")
    python = os.path.abspath(args.python) if os.sep in args.python else args.python
    with tempfile.TemporaryDirectory() as folder:
        env = Environment(Path(folder))
        (install_with_uv if args.uv else install_with_pip)(env, python)
        installed = env.log.read_text().splitlines()
        print(*(line for line in installed if line.partition("==")[0] in REPORTED))
        documents = prepare(env, args.data.resolve())
        train_kill_and_recover(env)
        serve(env, predict_and_summarize(env, documents)[0])
    print(f"The install works, on {documents} documents.")


if __name__ == "__main__":
    main()
