"""Load a model of either kind, in a form that another process can load again."""

import os
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from allennlp_extractive.bridge import plugin_module, require_one_version
from allennlp_extractive.errors import InputError
from allennlp_extractive.inference.catalogue import FOLDER, find_model
from allennlp_extractive.inference.exported.model_file import ModelFile, is_exported
from allennlp_extractive.inference.exported.system import exported_system
from allennlp_extractive.inference.system import System


@dataclass(frozen=True)
class ModelSource:
    """What a pickled `Pipeline` holds of its model.

    # Parameters

    path : `str`
        Absolute, or for a model of the package's own, only its file's name.
    content : `bytes`, optional
        A user's exported model. An archive may be large, and is read again from its path.
    changed : `int`
        When an archive was last written, so that a newer one is not taken for it.
    cuda_device : `int`
    """

    path: str
    content: bytes | None = field(default=None, repr=False)
    changed: int = 0
    cuda_device: int = -1

    @classmethod
    def of(cls, model: str | os.PathLike[str] | None, cuda_device: int = -1) -> "ModelSource":
        require_one_version()
        path = find_model(model, as_archive=cuda_device >= 0).absolute()
        if path.parent == FOLDER:
            return cls(path.name, cuda_device=cuda_device)
        if is_exported(path):
            return cls(str(path), path.read_bytes(), cuda_device=cuda_device)
        return cls(str(path), changed=path.stat().st_mtime_ns, cuda_device=cuda_device)

    def load(self) -> System:
        path = FOLDER / self.path
        if self.content is None and not is_exported(path):
            return self._load_archive(path)
        try:
            if self.cuda_device >= 0:
                raise InputError("an exported model runs on the CPU; for a GPU, give its archive")
            return exported_system(ModelFile.from_bytes(self.content or path.read_bytes()))
        except InputError as error:
            raise InputError(f"{path}: {error}") from None

    def _load_archive(self, path: Path) -> System:
        loading = plugin_module("predictors.loading", purpose=f"the archive {path.name}")
        return loading.load_summarizer(path, cuda_device=self.cuda_device).as_system()


load_again = lru_cache(maxsize=2)(ModelSource.load)
"""A process pool sends its function with every task, and a worker should load the model once."""
