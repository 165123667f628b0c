"""The names by which a config uses the bundled models, wherever they are installed."""

from os import PathLike
from pathlib import Path
from typing import Any

from allennlp.common import Params
from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.nn.initializers import Initializer, PretrainedModelInitializer

from allennlp_extractive.inference.catalogue import MODELS
from allennlp_extractive.models.sentence_extractor import SentenceExtractor
from allennlp_extractive.models.unpacking import unpacked

BUNDLED_ARCHIVE = MODELS["news-1"].archive
GENERAL_ARCHIVE = MODELS["general-1"].archive


@Vocabulary.register("bundled_news", constructor="from_bundled_archive")
class BundledVocabulary(Vocabulary):
    archive = BUNDLED_ARCHIVE

    @classmethod
    def from_bundled_archive(cls) -> Vocabulary:
        return cls.from_files(cls.archive)


@Vocabulary.register("bundled_general", constructor="from_bundled_archive")
class GeneralVocabulary(BundledVocabulary):
    archive = GENERAL_ARCHIVE


@Initializer.register("bundled_news")
class BundledWeights(PretrainedModelInitializer):
    archive = BUNDLED_ARCHIVE

    def __init__(self) -> None:
        super().__init__(str(self.archive))


@Initializer.register("bundled_general")
class GeneralWeights(BundledWeights):
    archive = GENERAL_ARCHIVE


@Model.register("bundled_news")
class BundledNews(SentenceExtractor):
    """Opens an archive whose weights and vocabulary are empty, with those of `news-1`.

    That is how `news` changes the selector without a second copy of the weights.
    """

    @classmethod
    def _load(
        cls,
        config: Params,
        serialization_dir: str | PathLike[str],
        weights_file: Any = None,
        cuda_device: int = -1,
    ) -> Model:
        config["model"].params["type"] = "sentence_extractor"
        is_given = weights_file is not None and Path(weights_file).stat().st_size
        with unpacked(BUNDLED_ARCHIVE) as folder:
            weights = weights_file if is_given else folder / "weights.th"
            return Model.load(config, folder, weights, cuda_device)
