"""Peak memory and CPU time of each subcommand on the costliest inputs, at and over the limits.

CORPUS is English with references, at least 10 million characters of it. Each run is a new process
(Linux). The server's body limit is lifted, except for the shape `request`. The exit status is 1 if
any run takes over 4 GB or fails other than by refusing its input.
"""

import argparse
import json
import multiprocessing
import os
import re
import resource
import signal
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import COMMAND
from worst_shapes import SHORT, Files, Records

from allennlp_extractive.reading import limits

TARGET_BYTES = 4e9
STOP_AT_BYTES, STOP_AT_SECONDS = 10**10, 900
RECORDS, FILES = ([n for n in vars(kind) if not n.startswith("_")] for kind in (Records, Files))
COMMANDS = {
    "summarize": "summarize {} --output out.jsonl",
    "html": "summarize {} --output out.html",
    "prepare": "prepare {} --output out.jsonl",
    "rules": "prepare {} --output out.jsonl --labeler rules",
    "score": "score predictions.jsonl --references {} --dialect unicode",
    "serve": "serve --port 0",
}


def write_input(corpus, shape, folder):
    """The prediction to score is the whole document."""
    if shape in FILES:
        name, content = getattr(Files(), shape)()
        (folder / name).write_bytes(content)
        return
    record = {"id": 1, "summary": SHORT} | getattr(Records(corpus), shape)()
    if "references" in record:
        del record["summary"]
    prediction = {"id": 1, "summary": record.get("text") or record.get("sentences") or SHORT}
    for name, value in (("in", record), ("predictions", prediction)):
        (folder / f"{name}.jsonl").write_text(json.dumps(value, ensure_ascii=False), "utf-8")


def spare_the_machine():
    resource.setrlimit(resource.RLIMIT_DATA, (STOP_AT_BYTES, STOP_AT_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (STOP_AT_SECONDS, STOP_AT_SECONDS))


def post(log, body):
    """What the server said against the request, if anything."""
    while not (address := re.search(r"http://127\.0\.0\.1:\d+", log.read_text())):
        if "error" in log.read_text().lower():
            return log.read_text()
        time.sleep(0.1)
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    headers = {"Content-Type": "application/json", "Content-Length": str(body.stat().st_size)}
    try:
        with body.open("rb") as content:
            request = urllib.request.Request(f"{address[0]}/summarize", content, headers)
            with opener.open(request) as answer:
                while answer.read(1 << 20):
                    pass
    except urllib.error.HTTPError as error:
        return error.read().decode()
    except OSError as error:
        return repr(error)
    return ""


def measure(shape, command, model, folder):
    file, log = next(folder.glob("in.*")), folder / "log"
    arguments = COMMANDS[command].format(file.name).split()
    if model and arguments[0] in ("summarize", "serve"):
        arguments += ["--model", model]
    if command == "serve" and shape != "request":
        arguments += ["--max-body", str(4 * limits.MAX_RECORD)]
    with log.open("w") as out:
        process = subprocess.Popen(
            [COMMAND, *arguments], cwd=folder, stdout=out, stderr=out, preexec_fn=spare_the_machine
        )
    complaint = ""
    if command == "serve":
        try:
            complaint = post(log, file)
        finally:
            os.kill(process.pid, signal.SIGKILL)
    _, status, usage = os.wait4(process.pid, 0)
    if status and command != "serve":
        complaint = f"{log.read_text()} (status {os.waitstatus_to_exitcode(status)})"
    refusal = re.search(r"over the limit of [\d,]+ \w+", complaint)
    note = refusal[0] if refusal else complaint[-300:].strip()
    peak, seconds = usage.ru_maxrss * 1024, usage.ru_utime + usage.ru_stime
    print(f"{shape:20} {command:10} {peak / 1e9:5.2f} GB {seconds:6.1f} s  {note}", flush=True)
    return peak <= TARGET_BYTES and bool(refusal or not complaint)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--model", help="a name or an archive (default: the commands' own)")
    parser.add_argument("--shapes", nargs="+", choices=RECORDS + FILES, default=RECORDS + FILES)
    parser.add_argument("--commands", nargs="+", choices=COMMANDS, default=list(COMMANDS))
    args = parser.parse_args()
    model = os.path.abspath(args.model) if os.path.exists(args.model or "") else args.model
    passed = []
    for shape in args.shapes:
        with TemporaryDirectory() as name:
            # In another process, since a command's peak would count what it inherits from this.
            with multiprocessing.Pool(1) as pool:
                pool.apply(write_input, (args.corpus, shape, Path(name)))
            commands = [c for c in args.commands if shape in RECORDS or c == "summarize"]
            passed += [measure(shape, command, model, Path(name)) for command in commands]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
