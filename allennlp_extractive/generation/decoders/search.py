"""Search for the best summaries of one document, with AllenNLP's `BeamSearch`."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

import torch
from allennlp.common import FromParams
from allennlp.common.checks import ConfigurationError
from allennlp.nn.beam_search import BeamSearch
from torch import Tensor

from allennlp_extractive.generation.decoders.output_vocabulary import IMPOSSIBLE
from allennlp_extractive.generation.decoders.word_decoder import DecoderState
from allennlp_extractive.generation.decoders.word_features import CONTEXT
from allennlp_extractive.generation.lexicon import MARKS, SENTENCE_END, SUMMARY_END

Step = Callable[[Tensor, DecoderState], tuple[Tensor, DecoderState]]
"""From the classes written, as `Choices.scores` takes them, to logits and the next state."""


@dataclass(frozen=True)
class Hypothesis:
    """The classes of each sentence, without the ends, and the score of the whole."""

    sentences: list[list[int]]
    score: float


@dataclass(frozen=True)
class WordSearch(FromParams):
    """Beam search for summaries of one or more sentences, none empty, each with its end.

    The score is the log-probability, plus `token_bonus` for each token. The summary's end costs
    nothing where a limit forces it.

    # Parameters

    beam_size : `int`, optional (default = `10`)
    max_tokens : `int`, optional (default = `100`)
        A name is one token, and so is a punctuation mark.
    min_sentences : `int`, optional (default = `1`)
        It gives way to the limits.
    token_bonus : `float`, optional (default = `0.0`)
        Without one, the most probable summaries are the shortest.
    blocked_ngram : `int`, optional (default = `3`)
        No run of this many tokens is written twice. 0 allows any.
    """

    beam_size: int = 10
    max_tokens: int = 100
    min_sentences: int = 1
    token_bonus: float = 0.0
    blocked_ngram: int = 3

    def __post_init__(self) -> None:
        least = {"beam_size": 1, "max_tokens": 1, "min_sentences": 1, "blocked_ngram": 0}
        for name, bound in least.items():
            if (value := getattr(self, name)) < bound:
                raise ConfigurationError(f"the search's '{name}' is {value}; give {bound} or more")

    def __call__(
        self, step: Step, state: DecoderState, *, classes: int, max_tokens: int, max_sentences: int
    ) -> list[Hypothesis]:
        """The hypotheses, best first. `state` has one row."""
        max_tokens = min(max_tokens, self.max_tokens)
        max_sentences = min(max_sentences, max_tokens)
        padding = max(CONTEXT, self.blocked_ngram)

        def advance(last: Tensor, state: DecoderState, time: int) -> tuple[Tensor, DecoderState]:
            # The first `last` is the start, which is the last place of the padding.
            history = torch.cat([state["history"], last.unsqueeze(1)], 1)
            logits, state = step(history, state)
            scores = logits.log_softmax(1)
            tokens = (history >= MARKS).sum(1)
            self._constrain(scores, history, tokens >= max_tokens, time - tokens, max_sentences)
            return scores, {**state, "history": history}

        start = torch.full((1, padding), SENTENCE_END, device=state["hidden"].device)
        beam = BeamSearch(SUMMARY_END, max_tokens + max_sentences + 1, min(self.beam_size, classes))
        paths, scores = beam.search(start[:, 0], {**state, "history": start[:, 1:]}, advance)
        found = [
            Hypothesis([list(run) for is_word, run in groupby(path, _is_word) if is_word], score)
            for path, score in zip(paths[0].tolist(), scores[0].tolist(), strict=True)
        ]
        # A beam wider than the number of possible summaries is filled with impossible ones.
        return [hypothesis for hypothesis in found if hypothesis.score > IMPOSSIBLE / 2]

    def _constrain(
        self, scores: Tensor, history: Tensor, is_full: Tensor, sentences: Tensor, limit: int
    ) -> None:
        at_start = history[:, -1] == SENTENCE_END
        must_end = at_start & (is_full | (sentences >= limit))
        may_end = at_start & (sentences >= self.min_sentences)
        ends = torch.stack(
            [
                scores[:, SUMMARY_END].masked_fill(~may_end, IMPOSSIBLE).masked_fill(must_end, 0),
                scores[:, SENTENCE_END].masked_fill(at_start, IMPOSSIBLE),
            ],
            1,
        )
        scores += self.token_bonus
        scores.masked_fill_((is_full | must_end).unsqueeze(1), IMPOSSIBLE)
        if size := self.blocked_ngram:
            ngrams = history.unfold(1, size, 1)
            prefix = history[:, history.size(1) - size + 1 :].unsqueeze(1)
            repeats = (ngrams[:, :, :-1] == prefix).all(2) & (prefix >= MARKS).all(2)
            scores.scatter_(1, ngrams[:, :, -1] * repeats, IMPOSSIBLE)
        scores[:, :MARKS] = ends


def _is_word(step: int) -> bool:
    return step >= MARKS
