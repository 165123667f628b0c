"""SWAP-NET: sentences and words from alternating pointer networks."""

from collections.abc import Iterator
from typing import Any

import torch
from allennlp.common.checks import ConfigurationError
from torch import Tensor, nn
from torch.nn import functional as F

from allennlp_extractive.data.field_builders.pointer_targets import PADDING, SENTENCE, WORD
from allennlp_extractive.modules.extractors.extractor import Extraction, Extractor
from allennlp_extractive.modules.extractors.pointer_scores import Step, greedy_scores, path_scores
from allennlp_extractive.modules.hierarchical_encoder import EncodedDocument


class Pointer(nn.Module):
    """`softmax_i(v·tanh(W1 h + W2 e[i]))`, with `W2 e` computed once for all steps."""

    def __init__(self, query_dim: int, key_dim: int, attention_dim: int) -> None:
        super().__init__()
        self.query = nn.Linear(query_dim, attention_dim)
        self.key = nn.Linear(key_dim, attention_dim, bias=False)
        self.energy = nn.Linear(attention_dim, 1, bias=False)

    def forward(
        self, state: Tensor, keys: Tensor, values: Tensor, mask: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The log weights, `(batch, items)`, and the values' weighted mean, `(batch, dim)`."""
        energies = (keys + self.query(state).unsqueeze(1)).tanh_() @ self.energy.weight[0]
        log_weights = energies.float().masked_fill(~mask, -1e4).log_softmax(1)
        return log_weights, torch.bmm(log_weights.exp().unsqueeze(1), values).squeeze(1)


@Extractor.register("swap_net")
class SwapNet(Extractor):
    """The decoders of Jadhav & Rajan 2018, over word states `e` and sentence states `E`:

        h[j] = LSTM(h[j-1], a[j-1], tanh A[j-1])      αw = pointer(h[j], e),  a[j] = Σ αw e
        H[j] = LSTM(H[j-1], A[j-1], tanh a[j-1])      αs = pointer(H[j], E),  A[j] = Σ αs E
        q[j] = sigmoid(w·[H[j-1]; A[j-1]; tanh h[j-1]; tanh a[j-1]])

    A sentence has probability `q αs` and a word `(1 - q) αw`. A step's loss is
    `-log p(target) - log p(true switch)`, with `log αw` weighted as the reader's `pointer_targets`
    says. Decoding is greedy, and stops at a learned end slot among the sentences. A sentence then
    scores its largest `αs` plus the `αw` of the distinct keywords chosen in it. Both LSTMs start
    from the document encoder's last state.

    # Parameters

    word_dim : `int`
    state_dim : `int`
        Also the size of both LSTMs.
    attention_dim : `int`, optional (default = `200`)
    max_steps : `int`, optional (default = `50`)
    feed_output : `bool`, optional (default = `False`)
        Give the LSTMs and the switch the state of the previous output: the target in training,
        and the model's own choice afterwards. As published, they never see it.
    word_loss_weight : `float`, optional (default = `1.0`)
        On `log αw`.
    next_sentence_weight : `float`, optional (default = `0.0`)
        Not in the paper: at a word step, also train `αs` to point to the next target sentence.
        Otherwise `αs` is untrained at those steps, although the score takes its largest value.
    weigh_switch : `bool`, optional (default = `False`)
        A word's weight covers the switch's loss at its step too, as in the authors' code.
    keyword_once : `bool`, optional (default = `False`)
        Credit a keyword once in a document, as the authors' code does, and not once in each
        sentence where it was chosen.
    chosen_first : `bool`, optional (default = `False`)
        The authors' code ranks only the sentences that the decoder chose. With this they come
        first, and the others follow, so that a longer budget is still filled.
    """

    def __init__(
        self,
        word_dim: int,
        state_dim: int,
        attention_dim: int = 200,
        max_steps: int = 50,
        feed_output: bool = False,
        word_loss_weight: float = 1.0,
        next_sentence_weight: float = 0.0,
        weigh_switch: bool = False,
        keyword_once: bool = False,
        chosen_first: bool = False,
    ) -> None:
        super().__init__()
        shared = word_dim + state_dim
        fed = shared if feed_output else 0
        self.word_decoder = nn.LSTMCell(shared + fed, state_dim)
        self.sentence_decoder = nn.LSTMCell(shared + fed, state_dim)
        self.word_pointer = Pointer(state_dim, word_dim, attention_dim)
        self.sentence_pointer = Pointer(state_dim, state_dim, attention_dim)
        self.switch = nn.Linear(2 * state_dim + shared + fed, 1)
        self.end = nn.Parameter(torch.zeros(state_dim))
        self._max_steps = max_steps
        self._feed_output = feed_output
        self._word_loss_weight = word_loss_weight
        self._next_sentence_weight = next_sentence_weight
        self._weigh_switch = weigh_switch
        self._keyword_once, self._chosen_first = keyword_once, chosen_first

    def forward(self, document: EncodedDocument, targets: dict[str, Any]) -> Extraction:
        if "first_mentions" not in targets:
            raise ConfigurationError("swap_net needs 'pointer_targets' in 'field_builders'")
        loss = None
        if "pointer_targets" in targets:
            taught = self._follow_targets(document, targets)
            if self.training:
                return taught
            loss = taught.loss
        scores, keywords = greedy_scores(
            self.steps(document),
            document.layout,
            targets["first_mentions"].long(),
            keyword_once=self._keyword_once,
            chosen_first=self._chosen_first,
        )
        return Extraction(scores, loss, keyword_scores=keywords)

    def steps(
        self, document: EncodedDocument, kinds: Tensor | None = None, targets: Tensor | None = None
    ) -> Iterator[Step]:
        """Decode greedily or, given `(batch, steps)` kinds and targets, along those."""
        words, word_mask = document.words, document.layout.token_mask
        slots = torch.cat([self.end.expand(len(words), 1, -1), document.states], 1)
        slot_mask = F.pad(document.layout.mask, (1, 0), value=True)
        word_keys, slot_keys = self.word_pointer.key(words), self.sentence_pointer.key(slots)
        rows = torch.arange(len(words), device=words.device)

        def outputs(is_sentence: Tensor, word: Tensor, slot: Tensor) -> Tensor:
            """The states of `(batch, steps)` outputs, with zeros for the kind not chosen."""
            chosen = is_sentence.unsqueeze(2)
            return torch.cat(
                [words[rows[:, None], word] * ~chosen, slots[rows[:, None], slot] * chosen], 2
            )

        known = None
        if kinds is not None and targets is not None:
            known = (kinds == SENTENCE, targets * (kinds == WORD), targets * (kinds == SENTENCE))
            known_outputs = outputs(*known).unbind(1) if self._feed_output else ()

        low = high = (document.last_state, document.last_cell)
        a, big_a = torch.zeros_like(words[:, 0]), torch.zeros_like(slots[:, 0])
        fed = [torch.cat([a, big_a], 1)] if self._feed_output else []
        for j in range(self._max_steps if kinds is None else kinds.size(1)):
            tanh_a = a.tanh()
            switch = self.switch(torch.cat([high[0], big_a, low[0].tanh(), tanh_a, *fed], 1))[:, 0]
            low = self.word_decoder(torch.cat([a, big_a.tanh(), *fed], 1), low)
            high = self.sentence_decoder(torch.cat([big_a, tanh_a, *fed], 1), high)
            log_words, a = self.word_pointer(low[0], word_keys, words, word_mask)
            log_slots, big_a = self.sentence_pointer(high[0], slot_keys, slots, slot_mask)
            if known is None:
                step = Step.likeliest(switch, log_words, log_slots)
                choice = (step.is_sentence, step.word, step.slot)
                fed = [outputs(*(part[:, None] for part in choice))[:, 0]] if fed else []
            else:
                step = Step(switch, log_words, log_slots, *(part[:, j] for part in known))
                fed = [known_outputs[j]] if fed else []
            yield step

    def _follow_targets(self, document: EncodedDocument, fields: dict[str, Any]) -> Extraction:
        """The loss, and as scores those of the likeliest choices along the way.

        Unless outputs are fed back, these are the scores of a prediction of as many steps.
        """
        kinds, targets = fields["pointer_kinds"], fields["pointer_targets"]
        path = Step.stack(list(self.steps(document, kinds, targets)))
        switch, words, slots = path.switch, path.words, path.slots
        is_word, is_sentence = kinds == WORD, kinds == SENTENCE
        # For every step, the first step from there on whose target is a sentence.
        order = torch.arange(kinds.size(1), device=kinds.device).expand_as(kinds)
        upcoming = order.masked_fill(is_word, kinds.size(1) - 1).flip(1).cummin(1).values.flip(1)
        log_slot = slots.gather(2, targets.gather(1, upcoming).unsqueeze(2)).squeeze(2)
        log_word = words.gather(2, (targets * is_word).unsqueeze(2)).squeeze(2)
        word_steps = self._word_loss_weight * fields["pointer_weights"] * log_word
        word_steps = word_steps + self._next_sentence_weight * log_slot
        log_switch = F.logsigmoid(torch.where(is_sentence, switch, -switch))
        if self._weigh_switch:
            log_switch = log_switch * fields["pointer_weights"]
        total = 2 * log_switch + torch.where(is_sentence, log_slot, word_steps)
        real = kinds != PADDING
        scores, _ = path_scores(
            Step.likeliest(switch, words, slots),
            document.layout,
            fields["first_mentions"].long(),
            self._keyword_once,
            self._chosen_first,
        )
        return Extraction(scores, -(total * real).sum() / real.sum())
