"""Load a model of either kind, in a form that another process can load again."""

import os
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from allennlp_extractive.bridge import plugin_module, require_one_version
from allennlp_extractive.errors import InputError
from allennlp_extractive.inference.auto import Auto
from allennlp_extractive.inference.catalogue import AUTO, MODELS, model_name, short_name
from allennlp_extractive.inference.exported.model_file import ModelFile, is_exported
from allennlp_extractive.inference.exported.system import exported_system
from allennlp_extractive.inference.system import System


@dataclass(frozen=True)
class ModelSource:
    """What a pickled `Pipeline` holds of its model.

    # Parameters

    name : `str`
        One of the package's own, unless there is a `path`.
    path : `Path`, optional
        Absolute.
    content : `bytes`, optional
        A user's exported model. An archive may be large, and is read again from its path.
    changed : `int`
        When an archive was last written, so that a newer one is not taken for it.
    cuda_device : `int`
    """

    name: str
    path: Path | None = None
    content: bytes | None = field(default=None, repr=False)
    changed: int = 0
    cuda_device: int = -1

    @classmethod
    def of(cls, model: str | os.PathLike[str] | None, cuda_device: int = -1) -> "ModelSource":
        require_one_version()
        if name := model_name(model):
            return cls(name, cuda_device=cuda_device)
        path = Path(model or "").absolute()
        if is_exported(path):
            return cls(short_name(path), path, path.read_bytes(), cuda_device=cuda_device)
        return cls(short_name(path), path, None, path.stat().st_mtime_ns, cuda_device)

    def load(self) -> System:
        if self.path is None:
            system = self._load_named()
        elif self.content is None:
            system = self._load_archive(self.path, f"the archive {self.path.name}")
        else:
            system = self._load_exported(self.path, self.content)
        system.name = self.name
        return system

    def _load_named(self) -> System:
        if self.name == AUTO:
            return Auto(lambda name: replace(self, name=name).load())
        named = MODELS[self.name]
        if self.cuda_device >= 0 or not named.is_exported:
            return self._load_archive(named.archive, f"the model {self.name}")
        return self._load_exported(named.quickest, named.quickest.read_bytes(), named.stand_alone)

    def _load_exported(self, path: Path, content: bytes, stand_alone: bool = False) -> System:
        try:
            if self.cuda_device >= 0:
                raise InputError("an exported model runs on the CPU; for a GPU, give its archive")
            file = ModelFile.from_bytes(content)
            if stand_alone:
                file.settings["selector"]["stand_alone"] = True
            return exported_system(file)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None

    def _load_archive(self, path: Path, purpose: str) -> System:
        loading = plugin_module("predictors.loading", purpose=purpose)
        return loading.load_summarizer(path, cuda_device=self.cuda_device).as_system()


load_again = lru_cache(maxsize=2)(ModelSource.load)
"""A process pool sends its function with every task, and a worker should load the model once."""
