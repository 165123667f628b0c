"""The decoders and output vocabularies, against their equations written out plainly."""

import pytest
import torch
from allennlp.data import Vocabulary

from allennlp_extractive.generation.decoders import additive
from allennlp_extractive.generation.decoders.dot_product import DotProductSimilarity
from allennlp_extractive.generation.decoders.open_vocabulary import LargeVocabulary
from allennlp_extractive.generation.decoders.output_vocabulary import (
    DocumentBatch,
    negative_sampling_loss,
)
from allennlp_extractive.generation.decoders.sentence_attention import SentenceAttentionDecoder
from allennlp_extractive.generation.decoders.temporal_attention import TemporalAttentionDecoder
from allennlp_extractive.generation.decoders.word_features import WordFeatures
from allennlp_extractive.generation.lexicon import MARKS
from allennlp_extractive.modules.hierarchical_encoder import EncodedDocument
from allennlp_extractive.modules.layout import SentenceLayout


@pytest.fixture
def document():
    """Its second row is padded: two sentences of three, and three tokens of six."""
    torch.manual_seed(0)
    layout = SentenceLayout(torch.tensor([[2, 3, 1], [1, 2, 0]]), 6)
    states, (last, cell) = torch.randn(2, 3, 4), torch.randn(2, 2, 4)
    return EncodedDocument(layout, None, states, states, last, cell, torch.randn(2, 6, 4))


def tanh_scores(scorer, query, keys):
    return torch.tanh(scorer.query(query) + scorer.key(keys)) @ scorer.vector


def decode(decoder, document, words):
    memory, state = decoder.start(document)
    return decoder(memory, words, state)[0]


def test_scoring_in_blocks_changes_nothing(monkeypatch):
    monkeypatch.setattr(additive, "_BLOCK", 20)
    scorer = additive.AdditiveSimilarity(3, 4, 5).eval()
    queries, keys = torch.randn(2, 3), torch.randn(1, 7, 4)

    expected = tanh_scores(scorer, queries.unsqueeze(1), keys)
    torch.testing.assert_close(scorer(queries, scorer.keys(keys)), expected)


@pytest.mark.parametrize("rows", [1, 2])
def test_the_dot_product_scores_shared_keys_and_each_rows_own(rows):
    scorer, queries, keys = (
        DotProductSimilarity(3, 4, 5),
        torch.randn(2, 3),
        torch.randn(rows, 7, 4),
    )

    expected = (scorer.query(queries).tanh().unsqueeze(1) * scorer.key(keys)).sum(2)
    torch.testing.assert_close(scorer(queries, scorer.keys(keys)), expected)


def test_sentence_attention_follows_equations_10_to_13(document):
    decoder, words = SentenceAttentionDecoder(3, 4, 5), torch.randn(2, 4, 3)
    lstm = torch.nn.LSTMCell(3 + 4, 4)
    both = torch.cat([decoder.cell.weight_ih, decoder.feedback.weight], 1)
    lstm.load_state_dict({**decoder.cell.state_dict(), "weight_ih": both})
    states, context = document.states[1, :2], torch.zeros(4)
    hidden, cell = document.last_state[1], document.last_cell[1]

    for word, query in zip(words[1], decode(decoder, document, words)[1], strict=True):
        hidden, cell = lstm(torch.cat([word, context]), (hidden, cell))
        context = tanh_scores(decoder.attention, hidden, states).softmax(0) @ states
        torch.testing.assert_close(query, torch.cat([context, hidden]))


def test_temporal_attention_divides_by_its_own_past(document):
    decoder, words = TemporalAttentionDecoder(3, 4, 6, 5), torch.randn(2, 4, 3)
    tokens, context, past = document.words[1, :3], torch.zeros(4), []
    hidden = torch.tanh(decoder.bridge(tokens[0]))

    for word, query in zip(words[1], decode(decoder, document, words)[1], strict=True):
        hidden = decoder.cell(torch.cat([word, context]), hidden)
        raw = tanh_scores(decoder.attention, hidden, tokens).exp()
        weights = raw / sum(past) if past else raw
        past.append(raw)
        context = weights / weights.sum() @ tokens
        torch.testing.assert_close(query, torch.cat([context, hidden]))


def test_negative_sampling_is_at_rest_at_the_true_distribution():
    true, noise = torch.tensor([0.7, 0.2, 0.1]), torch.tensor([0.5, 0.25, 0.25])
    scores = (true / noise).log().requires_grad_()
    samples = torch.tensor([[word, 0, 0, 1, 2] for word in [0] * 7 + [1] * 2 + [2]])

    negative_sampling_loss(scores[samples]).backward()

    torch.testing.assert_close(scores.grad, torch.zeros(3))


def test_the_large_vocabulary_trick_trains_the_batchs_words_and_the_most_frequent():
    vocab = Vocabulary()
    vocab.add_tokens_to_namespace([f"word{n}" for n in range(30)])
    output = LargeVocabulary(vocab, "tokens", query_dim=3, mlp_dim=4, batch_words=8)
    fields = {
        "target_classes": torch.tensor([[MARKS, 1, 0, -1]]),
        "target_tokens": torch.tensor([[25, 9, 9, 9]]),
    }
    source, queries = (
        DocumentBatch([], torch.tensor([[20, 3, 17]]), None, fields, None),
        torch.randn(1, 4, 3),
    )

    loss = output.loss(source, queries, None)

    logits = output.softmax(output.hidden(queries[0]))[:, [0, 1, 2, 3, 4, 17, 20, 25]]
    torch.testing.assert_close(loss, -logits.log_softmax(1)[[0, 1, 2], [7, 1, 0]].sum())


def test_word_features_of_a_worked_example():
    tokens, sentences = torch.tensor([2, 3, 4, 1, 5, 3, 6]), torch.tensor([0, 0, 0, 0, 1, 1, 1])
    features = WordFeatures(tokens, sentences, classes=8, first_own=3)

    changing = features.changing(torch.tensor([[0.75, 0.25]]), torch.tensor([[1, 1, 2, 3]]))[0]

    masses = ((changing[:3] * 4).exp() - 1) / 1000
    expected = [
        [0, 0.75, 0.75, 1, 0.75, 0.25, 0.25, 0],
        [0, 0, 0, 0, 0.75, 0, 0.25, 0],
        [0, 0.75, 0, 0.25, 0, 0.25, 0, 0],
    ]
    torch.testing.assert_close(masses, torch.tensor(expected))
    flagged = [row.nonzero().flatten().tolist() for row in changing[3:]]
    assert flagged == [[4, 6], [1, 3, 5], [4], [4], [1, 2], [3]]
    assert features.fixed()[:, 1].expm1().round().tolist() == [0, 1, 1, 2, 1, 1, 1, 0]
