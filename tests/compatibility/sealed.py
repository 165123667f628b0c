"""The list of stored files and their digests, in the format of `sha256sum`. It only grows."""

import hashlib
from pathlib import Path

FOLDER = Path(__file__).parent
DIGESTS = FOLDER / "SHA256SUMS"
RELEASES = FOLDER / "releases"


def stored_files():
    folders = [RELEASES, *FOLDER.glob("format_*")]
    paths = (path for folder in folders for path in folder.rglob("[!.]*") if path.is_file())
    return sorted(path.relative_to(FOLDER).as_posix() for path in paths)


def digest(name):
    return hashlib.sha256((FOLDER / name).read_bytes()).hexdigest()


def listed():
    lines = DIGESTS.read_text(encoding="utf-8").splitlines()
    return [tuple(reversed(line.split(maxsplit=1))) for line in lines]


def seal_new_files():
    known = dict(listed())
    with DIGESTS.open("a", encoding="utf-8") as file:
        file.writelines(f"{digest(name)}  {name}\n" for name in stored_files() if name not in known)
