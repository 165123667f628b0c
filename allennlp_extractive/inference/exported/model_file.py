"""The file of an exported model: a zip of `settings.json` and ONNX graphs, with no code in it."""

import json
import zipfile
import zlib
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any

from allennlp_extractive import __version__
from allennlp_extractive.errors import InputError

FORMAT = 1
"""Raise it when an older reader would misread a file, and go on reading every earlier format."""

FIX = "give a file that `allennlp-extractive export` wrote"

_SETTINGS = "settings.json"
_ZIP_MAGIC = b"PK\x03\x04"


def is_exported(path: Path) -> bool:
    """Whether the file starts as an exported model does. An archive is a tar file or a folder."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_ZIP_MAGIC)) == _ZIP_MAGIC


@dataclass(frozen=True)
class ModelFile:
    """
    # Parameters

    settings : `dict[str, Any]`
        How to make the graphs' inputs, and how to select; `docs/models.md` has the keys.
    graphs : `dict[str, bytes]`
        `sentences`, `document` and, if the model scores sets, `sets`. A baseline has none.
    """

    settings: dict[str, Any]
    graphs: dict[str, bytes]

    def to_bytes(self) -> bytes:
        settings = {"format": FORMAT, "exported_by": __version__, **self.settings}
        members = {_SETTINGS: json.dumps(settings, separators=(",", ":")).encode()}
        members |= {f"{name}.onnx": graph for name, graph in self.graphs.items()}
        content = BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            for name, data in members.items():
                archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)  # Undated.
        return content.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> "ModelFile":
        """Nothing is unpacked to disk. The error does not name the file."""
        try:
            with zipfile.ZipFile(BytesIO(content)) as archive:
                settings = json.loads(archive.read(_SETTINGS))
                if settings["format"] > FORMAT:
                    raise InputError(
                        f"it has format {settings['format']}, and this version reads up to "
                        f"{FORMAT}; upgrade allennlp-extractive"
                    )
                names = [name for name in archive.namelist() if name.endswith(".onnx")]
                graphs = {name.removesuffix(".onnx"): archive.read(name) for name in names}
        except InputError:
            raise
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError) as error:
            raise InputError(f"it is no exported model, or is damaged ({error}); {FIX}") from None
        return cls(settings, graphs)
