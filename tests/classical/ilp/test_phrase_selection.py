import random
from itertools import product

import pytest

from allennlp_extractive.classical.ilp.integer_program import Infeasible
from allennlp_extractive.classical.ilp.phrase_selection import PhraseSelection, ScoredPhrases
from allennlp_extractive.classical.ilp.phrases import PhrasedSentence
from allennlp_extractive.text.budget import Budget
from tests import parses

SENTENCES = [PhrasedSentence(parses.words(p)) for p in (parses.STORM, parses.CAFE, parses.PRICES)]


def scored(seed):
    rng = random.Random(seed)
    return {
        index: ScoredPhrases(
            sentence,
            [rng.random() for _ in sentence.phrases],
            [[sentence.words[i].text for i in phrase.words] for phrase in sentence.phrases],
        )
        for index, sentence in enumerate(SENTENCES)
    }


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("budget", [Budget(), Budget(max_words=19), Budget(max_bytes=115)])
def test_the_choice_is_the_best_by_brute_force(seed, budget):
    candidates, covering = scored(seed), ["market"] * (seed % 2)

    def lines(choice):
        return [SENTENCES[index].compress(kept)[0] for index, kept in choice.items()]

    def is_allowed(choice):
        return (
            1 <= len(choice) <= 2
            and budget.fits(lines(choice))
            and all(6 <= len(line.split()) <= 12 for line in lines(choice))
            and all(term in " ".join(lines(choice)) for term in covering)
        )

    def value(choice):
        return sum(
            (candidates[i].saliences[n] - 0.4) * SENTENCES[i].length(SENTENCES[i].phrases[n])[0]
            for i, kept in choice.items()
            for n in kept
        )

    options = product(*([None, *parses.grammatical_choices(s)] for s in SENTENCES))
    choices = ({i: kept for i, kept in enumerate(option) if kept} for option in options)
    selection = PhraseSelection(threshold=0.4, min_sentence_words=6, max_sentence_words=12)

    chosen = selection.choose(candidates, budget, sentences=(1, 2), covering=covering)

    assert chosen == max(filter(is_allowed, choices), key=value)


@pytest.mark.parametrize(("shortest", "longest"), [(1, 1), (7, 7), (50, 50)])
def test_sentence_lengths_yield_where_they_cannot_be_met(shortest, longest):
    selection = PhraseSelection(min_sentence_words=shortest, max_sentence_words=longest)
    assert len(selection.choose(scored(0), Budget(), sentences=(3, 3))) == 3


def test_a_budget_below_every_compression_is_infeasible():
    with pytest.raises(Infeasible):
        PhraseSelection().choose(scored(0), Budget(max_words=3), sentences=(1, 1))
