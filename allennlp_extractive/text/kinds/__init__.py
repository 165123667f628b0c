"""Infer which sentences of a plain text are headings, captions, code and so on."""

from allennlp_extractive.text.kinds.inference import sentence_kinds

__all__ = ["sentence_kinds"]
