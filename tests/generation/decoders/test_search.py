from itertools import product

import pytest
import torch
from allennlp.common.checks import ConfigurationError

from allennlp_extractive.generation.decoders.search import WordSearch
from allennlp_extractive.generation.lexicon import SENTENCE_END, SUMMARY_END

CLASSES = 4
START = {"hidden": torch.zeros(1, 5)}


def recurrent_step(seed):
    generator = torch.Generator().manual_seed(seed)
    inputs, outputs = torch.randn(2, CLASSES, 5, generator=generator)

    def step(history, state):
        hidden = torch.tanh(state["hidden"].roll(1, 1) + inputs[history[:, -1]])
        return hidden @ outputs.T, {"hidden": hidden}

    return step


def all_summaries(step, search, max_sentences):
    """Every allowed summary with its score, by the rules in the docstring."""
    sentences = [s for n in range(1, search.max_tokens + 1) for s in product((2, 3), repeat=n)]
    size = search.blocked_ngram
    for count in range(1, max_sentences + 1):
        for summary in product(sentences, repeat=count):
            tokens = sum(map(len, summary))
            is_forced = count == max_sentences or tokens == search.max_tokens
            if tokens > search.max_tokens or (count < search.min_sentences and not is_forced):
                continue
            runs = [s[i : i + size] for s in summary for i in range(len(s) - size + 1) if size]
            if len(set(runs)) < len(runs):
                continue
            path = [word for sentence in summary for word in (*sentence, SENTENCE_END)]
            score, state, last = search.token_bonus * tokens, START, SENTENCE_END
            for word in path if is_forced else [*path, SUMMARY_END]:
                logits, state = step(torch.tensor([[last]]), state)
                score, last = score + logits.log_softmax(1)[0, word].item(), word
            yield summary, score


@pytest.mark.parametrize(
    ("settings", "max_sentences"),
    [
        ({"blocked_ngram": 0}, 3),
        ({"blocked_ngram": 1}, 2),
        ({"blocked_ngram": 2, "token_bonus": 1.5}, 2),
        ({"blocked_ngram": 3, "min_sentences": 2}, 3),
        ({"min_sentences": 3}, 1),
    ],
)
def test_a_wide_beam_finds_what_brute_force_finds(settings, max_sentences):
    step, width = recurrent_step(max_sentences), 300
    search = WordSearch(beam_size=width, max_tokens=4, **settings)

    def padded(history, state):  # The beam is no wider than the classes.
        logits, state = step(history.clamp(max=CLASSES - 1), state)
        return torch.nn.functional.pad(logits, (0, width - CLASSES), value=-1e9), state

    found = search(padded, START, classes=width, max_tokens=99, max_sentences=max_sentences)

    scores = {tuple(map(tuple, each.sentences)): each.score for each in found}
    assert scores == pytest.approx(dict(all_summaries(step, search, max_sentences)), abs=1e-4)
    assert [each.score for each in found] == sorted(scores.values(), reverse=True)


def test_fewer_classes_and_summaries_than_beams():
    found = WordSearch()(recurrent_step(0), START, classes=CLASSES, max_tokens=1, max_sentences=3)
    assert sorted(each.sentences for each in found) == [[[2]], [[3]]]


def test_an_empty_beam_is_refused():
    with pytest.raises(ConfigurationError, match="'beam_size' is 0"):
        WordSearch(beam_size=0)
