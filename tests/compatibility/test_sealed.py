"""The stored files and the records of releases are added to, and never written again."""

import shutil
import subprocess

import pytest

from tests.compatibility import sealed


def test_each_stored_file_has_its_digest():
    """If this fails, restore the file. What it holds is what users have."""
    assert sorted(sealed.listed()) == [
        (name, sealed.digest(name)) for name in sealed.stored_files()
    ]


def test_no_digest_was_ever_changed_or_removed():
    """So writing a file again fails even if its digest is written again too."""
    if shutil.which("git") is None or not (sealed.FOLDER.parent.parent / ".git").exists():
        pytest.skip("needs the Git history")
    command = ["git", "log", "--patch", "--format=", "--no-color", "--", sealed.DIGESTS.name]
    log = subprocess.run(command, cwd=sealed.FOLDER, capture_output=True, text=True, check=True)
    added = [line[1:] for line in log.stdout.splitlines() if line[:1] == "+" and line[:3] != "+++"]

    today = sealed.DIGESTS.read_text(encoding="utf-8").splitlines()
    assert [line for line in added if line not in today] == []
