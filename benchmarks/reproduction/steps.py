"""Run the product's own commands in the output folder, and measure what each costs."""

import json
import os
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

BIN = Path(sys.executable).parent


def run(folder, step, program, *arguments, output=None):
    """Run a command, and return its CPU minutes and peak GB. By default it prints to its log."""
    print(step, file=sys.stderr)
    log = folder / "logs" / f"{step.replace(' ', '-')}.log"
    log.parent.mkdir(exist_ok=True)
    with log.open("w") as file, output.open("w") if output else nullcontext(file) as printed:
        command = [BIN / program, *map(str, arguments)]
        process = subprocess.Popen(command, stdout=printed, stderr=file, cwd=folder)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"'{step}' failed; see {log}. --systems can leave a system out")
    gigabyte = 2**30 if sys.platform == "darwin" else 2**20
    return {"minutes": (usage.ru_utime + usage.ru_stime) / 60, "memory": usage.ru_maxrss / gigabyte}


def write_lines(file, records):
    """Write JSON Lines under another name first, so that a file that exists is whole."""
    partial = file.with_suffix(".partial")
    with partial.open("w", encoding="utf-8") as lines:
        lines.writelines(json.dumps(record) + "\n" for record in records)
    partial.replace(file)
