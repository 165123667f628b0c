"""Dependency parses written out, so that tests need no parser."""

from allennlp_extractive.classical.ilp.phrases import ParsedWord

# Each word is text/tag/relation/head.
STORM = (
    "After the storm, Ada Voss, a farmer, sold her goats at the market and moved away.",
    "After/IN/prep/10 the/DT/det/2 storm/NN/pobj/0 ,/,/punct/10 Ada/NNP/compound/5 "
    "Voss/NNP/nsubj/10 ,/,/punct/5 a/DT/det/8 farmer/NN/appos/5 ,/,/punct/5 sold/VBD/ROOT/10 "
    "her/PRP$/poss/12 goats/NNS/dobj/10 at/IN/prep/10 the/DT/det/15 market/NN/pobj/13 "
    "and/CC/cc/10 moved/VBD/conj/10 away/RB/advmod/17 ././punct/10",
)
CAFE = (
    "The café (a barn) won't\treopen  if buyers rely on cash.",
    "The/DT/det/1 café/NN/nsubj/8 (/-LRB-/punct/1 a/DT/det/4 barn/NN/appos/1 )/-RRB-/punct/1 "
    "wo/MD/aux/8 n't/RB/neg/8 reopen/VB/ROOT/8 if/IN/mark/11 buyers/NNS/nsubj/11 "
    "rely/VBP/advcl/8 on/IN/prep/11 cash/NN/pobj/12 ././punct/8",
)
PRICES = (
    "Goats fetched little, hurting sellers, traders said Monday.",
    "Goats/NNS/nsubj/1 fetched/VBD/ccomp/8 little/JJ/dobj/1 ,/,/punct/1 hurting/VBG/advcl/1 "
    "sellers/NNS/dobj/4 ,/,/punct/8 traders/NNS/nsubj/8 said/VBD/ROOT/8 Monday/NNP/npadvmod/8 "
    "././punct/8",
)
FRIDAY = tuple(part.replace("Monday", "Friday") for part in PRICES)


def words(parse, offset=0):
    text, annotations = parse
    result, cursor = [], 0
    for annotation in annotations.split():
        word, tag, relation, head = annotation.split("/")
        start = text.index(word, cursor)
        cursor = start + len(word)
        result.append(ParsedWord(word, offset + start, int(head), relation, tag))
    return result


def grammatical_choices(sentence):
    """Every set of phrases, but the empty one, that has each one's parent and arguments."""
    choices = [{0}]
    for number, phrase in enumerate(sentence.phrases[1:], start=1):
        without = [c for c in choices if not (phrase.is_obligatory and phrase.parent in c)]
        choices = without + [c | {number} for c in choices if phrase.parent in c]
    return choices
