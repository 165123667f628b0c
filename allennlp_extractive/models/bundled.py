"""The bundled model, and the names by which a config starts from it, wherever it is installed."""

from pathlib import Path

from allennlp.data import Vocabulary
from allennlp.nn.initializers import Initializer, PretrainedModelInitializer

BUNDLED_ARCHIVE = Path(__file__).parent.parent / "archives" / "news.tar.gz"


@Vocabulary.register("bundled_news", constructor="from_bundled_archive")
class BundledVocabulary(Vocabulary):
    @classmethod
    def from_bundled_archive(cls) -> Vocabulary:
        return cls.from_files(BUNDLED_ARCHIVE)


@Initializer.register("bundled_news")
class BundledWeights(PretrainedModelInitializer):
    def __init__(self) -> None:
        super().__init__(str(BUNDLED_ARCHIVE))
