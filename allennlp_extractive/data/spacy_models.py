"""Load a trained spaCy pipeline, without ever downloading one."""

from functools import lru_cache
from typing import Any

from allennlp_extractive.errors import ExtractiveError


@lru_cache
def load_spacy_model(model: str, exclude: tuple[str, ...] = ()) -> Any:
    """Load a pipeline by its package name or folder, less the components in `exclude`."""
    import spacy

    try:
        return spacy.load(model, exclude=list(exclude))
    except OSError as error:
        name = model if model.isidentifier() else "en_core_web_sm"
        raise ExtractiveError(
            f"the spaCy model '{model}' is not installed. Run: python -m spacy download {name}"
        ) from error
