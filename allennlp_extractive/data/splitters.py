"""The registrable ways to find a text's sentences."""

from allennlp.common import Registrable

from allennlp_extractive.text import splitters


class Splitter(splitters.Splitter, Registrable):
    """Finds sentences as offsets, which AllenNLP's `SentenceSplitter` does not give."""

    default_implementation = "rules"


@Splitter.register("rules")
class RuleSplitter(splitters.RuleSplitter, Splitter):
    """`text.splitters.RuleSplitter`, whose parameters are its config keys."""


@Splitter.register("lines")
class LineSplitter(splitters.LineSplitter, Splitter):
    """Takes each line that is not blank as one sentence."""
