"""The models that come with the package, by name."""

import os
from dataclasses import dataclass
from pathlib import Path

from allennlp_extractive.errors import InputError

FOLDER = Path(__file__).parent.parent / "archives"

AUTO = DEFAULT = "auto"
"""No model itself: it chooses `news` or `general` for each document."""


@dataclass(frozen=True)
class NamedModel:
    """
    # Parameters

    description : `str`
    stem : `str`
        Of its archive in `FOLDER`.
    exported_stem : `str`, optional
        Of its exported form, which is all that the light install has.
    stand_alone : `bool`
        Whether that setting of the selector is turned on as the exported form is loaded.
    """

    description: str
    stem: str
    exported_stem: str | None = None
    stand_alone: bool = False

    @property
    def archive(self) -> Path:
        return FOLDER / f"{self.stem}.tar.gz"

    @property
    def is_exported(self) -> bool:
        return self.exported_stem is not None

    @property
    def quickest(self) -> Path:
        return FOLDER / f"{self.exported_stem}.zip" if self.is_exported else self.archive


MODELS = {
    "general": NamedModel("the latest for any document: general-1", "general-1", "general-1"),
    "general-1": NamedModel(
        "any length, genre or language; questions and clusters", "general-1", "general-1"
    ),
    "news": NamedModel(
        "the latest for English news: news-1, with summaries that stand alone",
        "news-alone",
        "news",
        stand_alone=True,
    ),
    "news-1": NamedModel("short English news", "news", "news"),
    "nn_se": NamedModel("Cheng & Lapata's sentence extractor, for English news", "nn_se"),
    "nn_we": NamedModel("Cheng & Lapata's word extractor, for English news", "nn_we"),
    "summarunner": NamedModel("SummaRuNNer, for English news", "summarunner"),
    "swap_net": NamedModel("SWAP-NET, with its keywords, for English news", "swap_net"),
    "lead": NamedModel("the first three sentences", "lead", "lead"),
    "lexrank": NamedModel("the three most central sentences; any language", "lexrank", "lexrank"),
}
NAMES = (AUTO, *MODELS)


def model_name(model: str | os.PathLike[str] | None) -> str | None:
    """One of `NAMES`, or None for a path, which wins if it exists. No model is the default."""
    if model is None:
        return DEFAULT
    if os.path.exists(model):
        if model in NAMES and os.path.isdir(model) and not Path(model, "config.json").exists():
            raise InputError(
                f"the folder {model} is no model, but hides the model of that name; rename it, "
                "or run from another folder"
            )
        return None
    if model not in NAMES:
        raise InputError(
            f"{str(model)!r} does not exist, and is no model's name; give a model.tar.gz, "
            f"an exported model, or one of {', '.join(NAMES)}"
        )
    return str(model)


def named_archive(name: str) -> Path:
    if name == AUTO:
        raise InputError(f"{AUTO} has no archive, since it chooses a model; give news or general")
    return MODELS[name].archive


def find_archive(model: str | os.PathLike[str]) -> Path:
    """The file or folder of a path, or the archive of a name."""
    name = model_name(model)
    return Path(model) if name is None else named_archive(name)


def short_name(path: str | os.PathLike[str]) -> str:
    """What the output calls a user's model: `runs/mine/model.tar.gz` is `mine`."""
    path = Path(path).absolute()
    name = path.name.removesuffix(".tar.gz").removesuffix(".zip")
    return path.parent.name if name == "model" else name
