"""Sentences of made-up words, whose frequencies fall with rank as those of real words do."""

import random
from itertools import accumulate

WORDS = [f"w{rank}" for rank in range(1, 5001)]
_WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))


def prose(sentences, *, seed):
    choose = random.Random(seed)
    return [
        choose.choices(WORDS, cum_weights=_WEIGHTS, k=choose.randint(3, 20))
        for _ in range(sentences)
    ]
