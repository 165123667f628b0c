"""The models that come with the package, by name."""

import os
from dataclasses import dataclass
from pathlib import Path

from allennlp_extractive.errors import InputError

FOLDER = Path(__file__).parent.parent / "archives"

DEFAULT = "auto"


@dataclass(frozen=True)
class NamedModel:
    """
    # Parameters

    stem : `str`
        Of its files in `FOLDER`.
    description : `str`
    is_exported : `bool`
        Whether it has an exported form, which is all that the light install has.
    """

    stem: str
    description: str
    is_exported: bool = False

    @property
    def archive(self) -> Path:
        return FOLDER / f"{self.stem}.tar.gz"

    @property
    def quickest(self) -> Path:
        return FOLDER / f"{self.stem}.zip" if self.is_exported else self.archive


MODELS = {
    "auto": NamedModel("news", "the default: news", True),
    "news": NamedModel("news", "the latest model for English news: news-1", True),
    "news-1": NamedModel("news", "English news; its weights never change", True),
    "lead": NamedModel("lead", "the first three sentences", True),
    "lexrank": NamedModel("lexrank", "the three most central sentences; any language", True),
}


def find_model(model: str | os.PathLike[str] | None, *, as_archive: bool = False) -> Path:
    """The file or folder of a path or a name; an existing path wins. None is the default model."""
    if model is not None and os.path.exists(model):
        path = Path(model)
        if model in MODELS and path.is_dir() and not (path / "config.json").exists():
            raise InputError(
                f"the folder {path} is no model, but hides the model of that name; rename it, run "
                f"from another folder, or give {MODELS[str(model)].quickest}"
            )
        return path
    named = MODELS.get(DEFAULT if model is None else model)  # type: ignore[arg-type]
    if named is None:
        raise InputError(
            f"{str(model)!r} does not exist, and is no model's name; give a model.tar.gz, "
            f"an exported model, or one of {', '.join(MODELS)}"
        )
    return named.archive if as_archive else named.quickest
