import numpy as np
import pytest
import torch

from allennlp_extractive.data.field_builders.pointer_targets import END, SENTENCE, WORD
from allennlp_extractive.modules.extractors.pointer_scores import Step, greedy_scores
from allennlp_extractive.modules.extractors.swap_net import SwapNet
from allennlp_extractive.modules.layout import SentenceLayout
from tests.modules.by_hand import lstm, random_document, randomized, sigmoid, softmax

LENGTHS = [[3, 2, 4], [2, 3, 0]]
OUTPUTS = [(WORD, 1), (WORD, 3), (SENTENCE, 2), (SENTENCE, END)]


def equations(w, document, feed):
    """Yield q, αw and αs for the second document, along OUTPUTS."""
    e = document.words[1, :5].numpy()
    big_e = np.vstack([w["end"], document.states[1, :2].numpy()])

    def point(name, state, items):
        query = w[f"{name}.query.weight"] @ state + w[f"{name}.query.bias"]
        energies = [
            w[f"{name}.energy.weight"][0] @ np.tanh(query + w[f"{name}.key.weight"] @ x)
            for x in items
        ]
        return softmax(np.array(energies))

    low = high = (document.last_state[1].numpy(), document.last_cell[1].numpy())
    a, big_a, fed = np.zeros(6), np.zeros(4), np.zeros(10 if feed else 0)
    for kind, target in OUTPUTS:
        features = np.concatenate([high[0], big_a, np.tanh(low[0]), np.tanh(a), fed])
        q = sigmoid(w["switch.weight"][0] @ features + w["switch.bias"][0])
        low = lstm(w, "word_decoder", np.concatenate([a, np.tanh(big_a), fed]), *low)
        high = lstm(w, "sentence_decoder", np.concatenate([big_a, np.tanh(a), fed]), *high)
        words, slots = point("word_pointer", low[0], e), point("sentence_pointer", high[0], big_e)
        a, big_a = words @ e, slots @ big_e
        if feed:
            parts = [e[target], np.zeros(4)] if kind == WORD else [np.zeros(6), big_e[target]]
            fed = np.concatenate(parts)
        yield q, words, slots


@pytest.mark.parametrize(
    ("feed", "look_ahead", "weigh"), [(False, 0.0, False), (True, 0.5, False), (False, 0.0, True)]
)
def test_the_loss_follows_the_equations(feed, look_ahead, weigh):
    torch.manual_seed(0)
    options = {"feed_output": feed, "next_sentence_weight": look_ahead, "weigh_switch": weigh}
    net = SwapNet(6, 4, 3, word_loss_weight=2, **options)
    w, document = randomized(net), random_document(LENGTHS)
    kinds, targets = zip(*OUTPUTS, strict=True)
    weights = [0.5, 1.0, 1.0, 1.0]
    fields = {
        "first_mentions": torch.arange(9).expand(2, -1),
        "pointer_kinds": torch.tensor([[0] * 5, [*kinds, 0]]),
        "pointer_targets": torch.tensor([[0] * 5, [*targets, 0]]),
        "pointer_weights": torch.tensor([[0.0] * 5, [*weights, 0]]),
    }

    expected = []
    for (q, words, slots), (kind, target), weight in zip(
        equations(w, document, feed), OUTPUTS, weights, strict=True
    ):
        if kind == WORD:
            pointers = 2 * weight * np.log(words[target]) + look_ahead * np.log(slots[2])
            expected.append(-2 * (weight if weigh else 1) * np.log(1 - q) - pointers)
        else:
            expected.append(-np.log(q * slots[target]) - np.log(q))
    assert net(document, fields).loss.item() == pytest.approx(np.mean(expected), abs=1e-4)


def test_the_switch_gives_each_step_to_the_likeliest_output():
    torch.manual_seed(1)
    net = SwapNet(6, 4, 3, max_steps=30, feed_output=True)
    randomized(net)

    kinds = set()
    for step in net.steps(random_document(LENGTHS * 4)):
        q = step.switch.sigmoid().unsqueeze(1)
        best = torch.cat([(1 - q) * step.words.exp(), q * step.slots.exp()], 1).argmax(1)
        assert torch.where(step.is_sentence, 9 + step.slot, step.word).tolist() == best.tolist()
        kinds.update(step.is_sentence.tolist())
    assert kinds == {True, False}


@pytest.mark.parametrize(
    ("options", "expected", "last_keyword"),
    [
        ({}, [0.6 + 0.5, 0.7 + 0.3], 0.3),
        ({"keyword_once": True}, [0.6 + 0.5, 0.7], 0),
        ({"chosen_first": True}, [1.1 / 2.1, 1 + 0.7 + 0.3], 0.3),
    ],
)
def test_a_sentence_scores_its_largest_pointer_plus_its_distinct_keywords(
    options, expected, last_keyword
):
    def step(is_sentence, word, weight, slots):
        words, slots = torch.full((1, 5), 0.01), torch.tensor([slots])
        words[0, word] = weight
        choice = torch.tensor([is_sentence]), torch.tensor([word]), slots.argmax(1)
        return Step(torch.zeros(1), words.log(), slots.log(), *choice)

    steps = [
        step(False, 0, 0.4, [0.1, 0.6, 0.3]),
        step(False, 2, 0.5, [0.1, 0.5, 0.4]),  # The same word again: the larger counts.
        step(False, 4, 0.3, [0.1, 0.5, 0.4]),  # The same word in another sentence counts again.
        step(True, 1, 0.9, [0.1, 0.2, 0.7]),  # A sentence was chosen, so its best word was not.
        step(True, 1, 0.9, [0.8, 0.1, 0.1]),  # The end.
        step(False, 3, 0.9, [0.0, 0.9, 0.1]),
    ]
    layout = SentenceLayout(torch.tensor([[3, 2]]), 5)

    scores, keywords = greedy_scores(
        iter(steps), layout, torch.tensor([[0, 1, 0, 3, 0]]), **options
    )

    assert scores[0].tolist() == pytest.approx(expected)
    assert keywords[0].tolist() == pytest.approx([0, 0, 0.5, 0, last_keyword])
