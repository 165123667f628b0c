"""The `Pipeline` inside other libraries.

The modules are private because AllenNLP imports every public one, and their libraries are optional.
"""

from typing import Any

from allennlp_extractive.errors import import_extra


def __getattr__(name: str) -> Any:
    if name != "ExtractiveCompressor":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    import_extra("langchain_core", extra="langchain", purpose=name)
    from allennlp_extractive.integrations._langchain import ExtractiveCompressor

    return ExtractiveCompressor
