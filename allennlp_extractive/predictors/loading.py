"""Open a model archive, checking its members first, which AllenNLP does not do."""

import gzip
import pickle
import shutil
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path, PurePosixPath, PureWindowsPath
from tempfile import TemporaryDirectory

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.common.plugins import discover_plugins, import_plugins
from allennlp.common.util import import_module_and_submodules
from allennlp.models.archival import load_archive
from allennlp.predictors import Predictor

from allennlp_extractive.errors import InputError
from allennlp_extractive.models.bundled import BUNDLED_ARCHIVE
from allennlp_extractive.predictors.summarizer import Summarizer

_FIX = "give the model.tar.gz that `allennlp train` wrote"


@contextmanager
def unpacked(archive: str | PathLike[str]) -> Iterator[Path]:
    """Yield a folder with the archive's files. A folder of `allennlp train` is its own."""
    path = Path(archive)
    if not path.exists():
        raise InputError(f"{path} does not exist; {_FIX}")
    with TemporaryDirectory() as scratch:
        folder = path if path.is_dir() else Path(scratch)
        if not path.is_dir():
            _unpack(path, folder)
        for names in (["config.json"], ["vocabulary"], ["weights.th", "best.th"]):
            if not any((folder / name).exists() for name in names):
                raise InputError(f"{path} is not a model archive: it has no {names[0]}; {_FIX}")
        yield folder


def _unpack(path: Path, folder: Path) -> None:
    try:
        # tarfile's own decompression skips the checksum, so damaged weights would load.
        with gzip.open(path) as stream, tarfile.open(fileobj=stream, mode="r|") as tar:
            for member in tar:
                name = PureWindowsPath(member.name)  # It splits at both kinds of slash.
                if name.anchor or ".." in name.parts:
                    raise InputError(f"{path}: '{member.name}' leaves the archive's folder; {_FIX}")
                target = folder / PurePosixPath(member.name)
                if member.isdir():
                    continue
                source = tar.extractfile(member) if member.isfile() else None
                if source is None:
                    raise InputError(f"{path}: '{member.name}' is a link or a device; {_FIX}")
                target.parent.mkdir(parents=True, exist_ok=True)
                with target.open("wb") as copy:
                    shutil.copyfileobj(source, copy)
            stream.read(1 << 20)  # The checksum comes after the padding.
    except (tarfile.TarError, EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError(
            f"{path} is not a model archive, or is damaged ({error}); {_FIX}"
        ) from None


def load_summarizer(archive: str | PathLike[str] | None, *, cuda_device: int = -1) -> Summarizer:
    """Load an archive, or the bundled one, with the user's own AllenNLP plugins."""
    if cuda_device >= torch.cuda.device_count():
        raise InputError(
            f"there is no CUDA device {cuda_device}: torch finds {torch.cuda.device_count()}; "
            "give -1 for the CPU"
        )
    if any(discover_plugins()):
        import_plugins()
    else:  # Quicker than importing all of AllenNLP.
        import_module_and_submodules("allennlp_extractive")
    path = BUNDLED_ARCHIVE if archive is None else archive
    with unpacked(path) as folder:
        try:
            predictor = Predictor.from_archive(load_archive(folder, cuda_device=cuda_device))
        except (ConfigurationError, RuntimeError) as error:
            cause = " ".join(str(error).split())
            raise InputError(f"{path} cannot be loaded: {cause}") from error
        except (pickle.UnpicklingError, EOFError) as error:
            raise InputError(f"{path} cannot be loaded: its weights are damaged; {_FIX}") from error
    if not isinstance(predictor, Summarizer):
        raise InputError(f"{path} is an AllenNLP model, but no summarizer; {_FIX} for one")
    return predictor
