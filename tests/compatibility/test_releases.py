"""Today's code offers what each release did. Put back what has gone, as an alias if need be."""

import json
import subprocess
import sys

import pytest

from tests import systems
from tests.compatibility import sealed
from tests.compatibility.offers import KINDS

RECORDS = sorted(sealed.RELEASES.glob("*/offers.json"))
each_release = pytest.mark.parametrize("record", RECORDS, ids=lambda path: path.parent.name)

_CHECK_REGISTERED = """
import json, sys
from tests.compatibility.offers import registered
for line in registered.breaks(json.load(open(sys.argv[1]))["registered"]):
    print("broken:", line)
"""


def test_the_first_release_is_on_record():
    assert "0.1.0" in [path.parent.name for path in RECORDS]


@each_release
@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "registered"])
def test_what_was_offered_still_is(record, kind):
    if kind == "routes":
        pytest.importorskip("fastapi")
    recorded = json.loads(record.read_text(encoding="utf-8"))[kind]

    if breaks := list(KINDS[kind].breaks(recorded)):
        pytest.fail("\n".join(breaks), pytrace=False)


@each_release
def test_loading_the_plugin_registers_every_name(record):
    """In a new process, where no other test's imports can have registered one."""
    command = [sys.executable, "-c", _CHECK_REGISTERED, str(record)]
    run = subprocess.run(command, cwd=systems.ROOT, capture_output=True, text=True)

    if run.returncode or "broken:" in run.stdout:
        pytest.fail(run.stdout + run.stderr, pytrace=False)
