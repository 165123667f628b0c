"""Open a model archive, checking its members first, which AllenNLP does not do."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from allennlp_extractive.errors import InputError
from allennlp_extractive.reading.compression import DAMAGE, open_decompressed

if TYPE_CHECKING or sys.version_info >= (3, 11, 4):
    import tarfile
else:
    from backports import tarfile

FIX = "give the model.tar.gz that `allennlp train` wrote"


@contextmanager
def unpacked(archive: str | PathLike[str]) -> Iterator[Path]:
    """Yield a folder with the archive's files. A folder of `allennlp train` is its own."""
    path = Path(archive)
    if not path.exists():
        raise InputError(f"{path} does not exist; {FIX}")
    with TemporaryDirectory() as scratch:
        folder = path if path.is_dir() else Path(scratch)
        if not path.is_dir():
            _unpack(path, folder)
        for names in (["config.json"], ["vocabulary"], ["weights.th", "best.th"]):
            if not any((folder / name).exists() for name in names):
                raise InputError(f"{path} is not a model archive: it has no {names[0]}; {FIX}")
        yield folder


def _unpack(path: Path, folder: Path) -> None:
    try:
        # tarfile's own decompression skips the checksum, so damaged weights would load.
        with open_decompressed(path) as stream, tarfile.open(fileobj=stream, mode="r|") as tar:
            tar.extractall(folder, filter=_plain_files)
            stream.read(1 << 20)  # The checksum comes after the padding.
    except tarfile.FilterError as error:
        raise InputError(f"{path}: {error}; {FIX}") from None
    except (tarfile.TarError, *DAMAGE) as error:
        if getattr(error, "errno", None):  # The disk's fault, not the file's.
            raise
        raise InputError(f"{path} is not a model archive, or is damaged ({error}); {FIX}") from None


def _plain_files(member: tarfile.TarInfo, folder: str) -> tarfile.TarInfo | None:
    if member.issym() or member.islnk():
        raise tarfile.FilterError(f"{member.name!r} is a link")
    return tarfile.data_filter(member, folder)
