"""Dependency parses, for the system that compresses sentences."""

from allennlp.common import Registrable
from allennlp.common.checks import ConfigurationError

from allennlp_extractive.classical.ilp.phrases import ParsedWord
from allennlp_extractive.data.spacy_models import load_spacy_model
from allennlp_extractive.text.document import Document, collapse_space


class Parser(Registrable):
    """Parses each sentence of a document, with the relations and tags of spaCy's English."""

    default_implementation = "spacy"

    def parse(self, document: Document) -> list[list[ParsedWord]]:
        """The words of each sentence, with offsets into the document's text."""
        raise NotImplementedError


@Parser.register("spacy")
class SpacyParser(Parser):
    """A spaCy pipeline's tagger and parser.

    # Parameters

    model : `str`, optional (default = `"en_core_web_sm"`)
        The name or folder of an installed pipeline.
    """

    def __init__(self, model: str = "en_core_web_sm") -> None:
        # Loaded now, so that a missing model stops a command or a server as it starts.
        self._pipeline = load_spacy_model(model, ("attribute_ruler", "lemmatizer", "ner", "senter"))
        if "parser" not in self._pipeline.pipe_names:
            raise ConfigurationError(
                f"the spaCy model '{model}' has no parser; name one such as en_core_web_sm"
            )

    def parse(self, document: Document) -> list[list[ParsedWord]]:
        parses = self._pipeline.pipe(map(collapse_space, document.sentences), batch_size=64)
        sentences: list[list[ParsedWord]] = []
        for (cursor, _), parse in zip(document.spans, parses, strict=True):
            sentences.append([])
            for token in parse:
                start = document.text.index(token.text, cursor)
                sentences[-1].append(
                    ParsedWord(token.text, start, token.head.i, token.dep_, token.tag_)
                )
                cursor = start + len(token.text)
        return sentences
