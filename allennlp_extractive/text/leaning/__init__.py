"""Find the sentences without which another cannot be understood."""

from allennlp_extractive.text.leaning.links import Links

__all__ = ["Links"]
