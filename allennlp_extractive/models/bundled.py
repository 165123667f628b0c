"""The bundled model, and the names by which a config starts from it, wherever it is installed."""

from allennlp.data import Vocabulary
from allennlp.nn.initializers import Initializer, PretrainedModelInitializer

from allennlp_extractive.inference.catalogue import MODELS

BUNDLED_ARCHIVE = MODELS["news-1"].archive


@Vocabulary.register("bundled_news", constructor="from_bundled_archive")
class BundledVocabulary(Vocabulary):
    @classmethod
    def from_bundled_archive(cls) -> Vocabulary:
        return cls.from_files(BUNDLED_ARCHIVE)


@Initializer.register("bundled_news")
class BundledWeights(PretrainedModelInitializer):
    def __init__(self) -> None:
        super().__init__(str(BUNDLED_ARCHIVE))
