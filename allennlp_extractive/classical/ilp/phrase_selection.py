"""Choose phrases, and so compress sentences, with an integer program."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from allennlp.common import FromParams
from allennlp.common.checks import ConfigurationError

from allennlp_extractive.classical.ilp.integer_program import IntegerProgram
from allennlp_extractive.classical.ilp.phrases import PhrasedSentence
from allennlp_extractive.text.budget import Budget


@dataclass(frozen=True, slots=True)
class ScoredPhrases:
    """A sentence, with the salience and the content terms of each of its phrases."""

    sentence: PhrasedSentence
    saliences: Sequence[float]
    terms: Sequence[Collection[str]]


@dataclass(frozen=True)
class PhraseSelection(FromParams):
    """The program of the ILP system, after Woodsend & Lapata (2010).

    It maximises the sum over the words kept of their phrase's salience less `threshold`. A phrase
    needs the one it depends on, and its obligatory arguments.

    # Parameters

    threshold : `float`, optional (default = `0.1`)
        A phrase of lower salience is kept only where a constraint needs it.
    min_sentence_words : `int`, optional (default = `8`)
    max_sentence_words : `int`, optional (default = `30`)
        Both yield for a sentence that is too short, or that cannot be cut so far.
    covered_terms : `int`, optional (default = `2`)
        The summary must have this many of the words with the highest tf-idf.
    max_candidates : `int`, optional (default = `8`)
        The solver sees this many of the best sentences, and those of the greedy choice.
    time_limit : `float`, optional (default = `10.0`)
        Seconds for one program.
    """

    threshold: float = 0.1
    min_sentence_words: int = 8
    max_sentence_words: int = 30
    covered_terms: int = 2
    max_candidates: int = 8
    time_limit: float = 10.0

    def __post_init__(self) -> None:
        if not 1 <= self.min_sentence_words <= self.max_sentence_words:
            raise ConfigurationError("give 'min_sentence_words' from 1 to 'max_sentence_words'")
        if self.max_candidates < 1 or self.time_limit <= 0 or self.covered_terms < 0:
            raise ConfigurationError(
                "give 'max_candidates' and 'time_limit' above 0, and 'covered_terms' of 0 or more"
            )

    def choose(
        self,
        candidates: Mapping[int, ScoredPhrases],
        budget: Budget,
        *,
        sentences: tuple[int, int],
        covering: Sequence[str] = (),
    ) -> dict[int, set[int]]:
        """The phrases to keep of each sentence that is used, or raise `Unsolved`.

        `sentences` is the fewest and the most to use, and `covering` the terms that must appear.
        """
        program = IntegerProgram()
        variables: dict[int, list[int]] = {}
        words: dict[int, int] = {}
        sizes: dict[int, int] = {}
        holders: dict[str, list[int]] = defaultdict(list)
        for index, scored in candidates.items():
            own = variables[index] = []
            for phrase, salience, terms in zip(
                scored.sentence.phrases, scored.saliences, scored.terms, strict=True
            ):
                length, size = scored.sentence.length(phrase)
                gain = length * (salience - self.threshold)
                if phrase.parent is not None and phrase.is_obligatory:
                    variable = own[phrase.parent]  # Each needs the other, so they are one choice.
                    program.add_gain(variable, gain)
                else:
                    variable = program.variable(gain)
                    if phrase.parent is not None:
                        program.require(variable, any_of=[own[phrase.parent]])
                own.append(variable)
                words[variable] = words.get(variable, 0) + length
                sizes[variable] = sizes.get(variable, 0) + size
                for term in terms:
                    holders[term].append(variable)
            self._bound_sentence(program, {variable: words[variable] for variable in own})

        roots = {own[0]: 1 for own in variables.values()}
        program.constrain(roots, lower=sentences[0], upper=sentences[1])
        program.limit_length(budget, words=words, sizes=sizes)
        for term in covering:
            program.constrain(dict.fromkeys(holders[term], 1), lower=1)
        chosen = program.solve(self.time_limit)
        return {
            index: {number for number, variable in enumerate(own) if variable in chosen}
            for index, own in variables.items()
            if own[0] in chosen
        }

    def _bound_sentence(self, program: IntegerProgram, words: dict[int, int]) -> None:
        """`words` has the root first and parents before children, so any prefix is grammatical."""
        shortest = 0
        for length in words.values():
            if shortest < self.min_sentence_words:
                shortest += length
        lower = min(self.min_sentence_words, shortest)
        upper = max(self.max_sentence_words, shortest)
        root = next(iter(words))
        program.constrain({**words, root: words[root] - lower}, lower=0)
        program.constrain({**words, root: words[root] - upper}, upper=0)
