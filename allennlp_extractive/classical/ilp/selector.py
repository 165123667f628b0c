"""Exact selection of whole sentences."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations, islice
from typing import Optional

from allennlp.common.checks import ConfigurationError

from allennlp_extractive.classical.ilp.integer_program import IntegerProgram, Unsolved
from allennlp_extractive.inference.selectors import TopK, TrigramBlocking, shortfall
from allennlp_extractive.inference.standing import Draft, Group, ranked_prose
from allennlp_extractive.inference.summary import Summary
from allennlp_extractive.selection.selector import Scores, Selector, ranked_candidates
from allennlp_extractive.text.budget import Budget, count_bytes, count_words
from allennlp_extractive.text.document import Document

_LEAST_GAIN = 1e-4
"""Of the largest, so that any sentence is worth more than the room it would leave."""


@Selector.register("ilp")
class IlpSelector(Selector):
    """Takes the set with the largest total gain that fits the budget and repeats no n-gram.

    A sentence gains its score; if one is negative, all are first raised until the lowest is 0. If
    the solver runs out of time, the choice is greedy, with a warning.

    # Parameters

    ngram_size : `int`, optional (default = `3`)
        No two sentences share an n-gram of this size. With `null` they may.
    length_exponent : `float`, optional (default = `1.0`)
        Under a word or byte limit, a gain is multiplied by the sentence's words, over the
        candidates' mean, to this power. At 0 the plain sum of scores favours short sentences.
    topic_gain : `float`, optional (default = `0.0`)
        The gain for each distinct topic covered, if the model finds topics.
    max_candidates : `int`, optional (default = `30`)
        The solver sees this many of the best sentences that fit, and those of the greedy choice.
    time_limit : `float`, optional (default = `10.0`)
        Seconds for one document.
    stand_alone : `bool`, optional (default = `False`)
        Take only prose, each sentence with those that it leans on, and no near-copies.
    """

    def __init__(
        self,
        ngram_size: Optional[int] = 3,
        length_exponent: float = 1.0,
        topic_gain: float = 0.0,
        max_candidates: int = 30,
        time_limit: float = 10.0,
        stand_alone: bool = False,
    ) -> None:
        if max_candidates < 1 or time_limit <= 0 or topic_gain < 0:
            raise ConfigurationError(
                "give 'max_candidates' and 'time_limit' above 0, and 'topic_gain' of 0 or more"
            )
        self._greedy = TopK() if ngram_size is None else TrigramBlocking(ngram_size)
        self.stand_alone = self._greedy.stand_alone = stand_alone
        self._length_exponent = length_exponent
        self._topic_gain = topic_gain
        self._max_candidates = max_candidates
        self._time_limit = time_limit

    def select(self, document: Document, scores: Scores, budget: Budget) -> Summary:
        greedy = self._greedy.select(document, scores, budget)
        if not greedy.lines or not budget.fits(greedy.lines):
            return greedy
        draft = Draft(document) if self.stand_alone else None
        if draft is None:
            ranked = dict(ranked_candidates(document, scores.sentences))
            groups: Iterable[Group | None] = ((index,) for index in ranked)
        elif draft.stands(set(greedy.selected)):
            ranked = {i: document.line(i) for i in ranked_prose(document, scores.sentences)}
            groups = map(draft.group, ranked)
        else:  # Too little stands alone for there to be a choice.
            return greedy
        fitting = (group for group in groups if group and budget.fits([ranked[i] for i in group]))
        indices = sorted(set(greedy.selected).union(*islice(fitting, self._max_candidates)))
        limit = budget.sentence_limit(len(document.spans))
        lines = {i: ranked[i] for i in indices}
        program = self._program(lines, scores, budget.in_bytes(document.text), limit)
        if draft is not None:
            _make_stand(program, draft, indices)
        try:
            chosen = program.solve(self._time_limit)
        except Unsolved as reason:
            greedy.warnings.append(f"{reason}, so the choice is greedy")
            return greedy

        selected = [index for variable, index in enumerate(indices) if variable in chosen]
        summary = Summary.of_sentences(document, selected, scores.sentences)
        if limit is None or len(selected) < limit:
            for index in selected:
                del ranked[index]
            summary.warnings += self._why_no_more(summary, ranked, budget, limit)
        return summary

    def _program(
        self, lines: dict[int, str], scores: Scores, budget: Budget, limit: int | None
    ) -> IntegerProgram:
        """The first variables are the sentences, in the order of `lines`."""
        program = IntegerProgram()
        words = dict(enumerate(map(count_words, lines.values())))
        lowest = min(0.0, *(scores.sentences[index] for index in lines))
        exponent = self._length_exponent if budget.max_words or budget.max_bytes else 0
        mean_length = sum(words.values()) / len(words)
        gains = [
            (scores.sentences[index] - lowest) * (length / mean_length) ** exponent
            for index, length in zip(lines, words.values(), strict=True)
        ]
        least = _LEAST_GAIN * (max(gains) or 1)
        for gain in gains:
            program.variable(gain + least)
        sizes = {variable: count_bytes(line) + 1 for variable, line in enumerate(lines.values())}
        program.limit_length(budget, words=words, sizes=sizes)
        if limit is not None:
            program.constrain(dict.fromkeys(words, 1), upper=min(limit, len(lines)))
        for rivals in sorted(set(_holders(map(self._greedy.blocking_keys, lines.values())))):
            if len(rivals) > 1:
                program.constrain(dict.fromkeys(rivals, 1), upper=1)
        if self._topic_gain:
            for holders in sorted(_holders(scores.topics.get(index, ()) for index in lines)):
                program.require(program.variable(self._topic_gain), any_of=holders)
        return program

    def _why_no_more(
        self, summary: Summary, left: dict[int, str], budget: Budget, limit: int | None
    ) -> list[str]:
        used = set().union(*map(self._greedy.blocking_keys, summary.lines))
        text = "\n".join(summary.lines)
        too_long = [index for index, line in left.items() if not budget.fits([text, line])]
        with_room = left.keys() - set(too_long)
        blocked = sum(not used.isdisjoint(self._greedy.blocking_keys(left[i])) for i in with_room)
        if limit is not None:
            available = len(summary.document.spans)
            return [
                shortfall(len(summary.lines), limit, available, blocked, too_long, self.stand_alone)
            ]
        if blocked and not too_long:
            return [f"{blocked} sentences that fit the budget were skipped as redundant"]
        return []


def _make_stand(program: IntegerProgram, draft: Draft, indices: list[int]) -> None:
    variables = {index: variable for variable, index in enumerate(indices)}
    for index, variable in variables.items():
        for needed in sorted(draft.links.needs(index) or ()):
            program.require(variable, any_of=[variables[needed]])
    for one, other in combinations(indices, 2):
        if draft.is_near_copy(one, other) or draft.is_near_copy(other, one):
            program.constrain({variables[one]: 1, variables[other]: 1}, upper=1)


def _holders(keys_of_each: Iterable[Iterable[Hashable]]) -> Sequence[tuple[int, ...]]:
    """For each distinct key, the positions of the items that have it."""
    holders = defaultdict(list)
    for position, keys in enumerate(keys_of_each):
        for key in keys:
            holders[key].append(position)
    return list(map(tuple, holders.values()))
