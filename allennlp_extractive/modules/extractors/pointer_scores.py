"""From the steps of SWAP-NET's decoders to the scores of sentences and keywords."""

from collections.abc import Iterable
from dataclasses import dataclass, fields

import torch
from torch import Tensor
from torch.nn import functional as F

from allennlp_extractive.data.field_builders.pointer_targets import END
from allennlp_extractive.modules.layout import SentenceLayout


@dataclass(frozen=True)
class Step:
    """One step of both decoders, and its output: the target, or else the likeliest choice."""

    switch: Tensor  # (batch,): the logit of q, the probability of a sentence
    words: Tensor  # (batch, tokens): log αw
    slots: Tensor  # (batch, 1 + sentences): log αs
    is_sentence: Tensor  # (batch,)
    word: Tensor  # (batch,): a token, which is the output unless `is_sentence`
    slot: Tensor  # (batch,): a sentence slot, which is the output if `is_sentence`

    @classmethod
    def likeliest(cls, switch: Tensor, words: Tensor, slots: Tensor) -> "Step":
        (best_word, word), (best_slot, slot) = words.max(-1), slots.max(-1)
        is_sentence = switch + best_slot >= best_word  # q αs >= (1 - q) αw, in logarithms.
        return cls(switch, words, slots, is_sentence, word, slot)

    @classmethod
    def stack(cls, steps: list["Step"]) -> "Step":
        """All the steps as one, with an axis of `steps` after `batch`."""
        return cls(*(torch.stack([getattr(s, f.name) for s in steps], 1) for f in fields(cls)))

    @property
    def is_end(self) -> Tensor:
        return self.is_sentence & (self.slot == END)


def greedy_scores(
    steps: Iterable[Step],
    layout: SentenceLayout,
    first_mentions: Tensor,
    *,
    keyword_once: bool = False,
    chosen_first: bool = False,
) -> tuple[Tensor, Tensor]:
    """The `path_scores` of the steps until every document has ended."""
    taken, ended = [], torch.zeros_like(layout.mask[:, 0])
    for step in steps:
        taken.append(step)
        ended = ended | step.is_end
        if not ended.is_cuda and ended.all():  # On a GPU, asking would stall it.
            break
    return path_scores(Step.stack(taken), layout, first_mentions, keyword_once, chosen_first)


def path_scores(
    path: Step,
    layout: SentenceLayout,
    first_mentions: Tensor,
    keyword_once: bool,
    chosen_first: bool,
) -> tuple[Tensor, Tensor]:
    """Sentence scores, `(batch, sentences)`, and each keyword's `αw`, `(batch, tokens)`.

    A word counts once in a sentence, or with `keyword_once` in the document: with its largest
    `αw`, at the place where it had that. With `chosen_first`, a sentence that was an output scores
    `1 + score`, and any other `score / (1 + score)`, which keeps the order within both groups.
    """
    ends = path.is_end.long()
    running = ends.cumsum(1) == ends  # (batch, steps): up to and with the first end
    best = (path.slots[:, :, 1:].exp() * running.unsqueeze(2)).amax(1)

    weight = path.words.gather(2, path.word.unsqueeze(2)).squeeze(2).exp()
    weight, order = (weight * (running & ~path.is_sentence)).sort(
        dim=1, descending=True, stable=True
    )
    place = path.word.gather(1, order)
    sentence = layout.sentence_of_token.gather(1, place)
    key = first_mentions.gather(1, place)
    if not keyword_once:
        key = sentence * layout.width + key
    weight = weight * ~(key.unsqueeze(2) == key.unsqueeze(1)).tril(-1).any(2)
    keywords = torch.zeros_like(layout.token_mask, dtype=torch.float).scatter_add(1, place, weight)
    scores = best.scatter_add(1, sentence, weight)
    if chosen_first:
        chosen = path.slot.masked_fill(~(running & path.is_sentence), END)
        is_chosen = F.pad(torch.zeros_like(layout.mask), (1, 0)).scatter(1, chosen, True)[:, 1:]
        scores = torch.where(is_chosen, 1 + scores, scores / (1 + scores))
    return scores, keywords
