"""Split a text into sentences by rule, with exact offsets."""

from allennlp_extractive.text.splitting.sentences import cut_overlong, split_sentences

__all__ = ["cut_overlong", "split_sentences"]
