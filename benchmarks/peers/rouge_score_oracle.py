"""Label documents as is usually done: a greedy search that calls rouge-score for every candidate.

    python benchmarks/peers/rouge_score_oracle.py INPUT COUNT

It splits with our splitter, and prints documents a second, without its start-up.
"""

import json
import sys
import time
from itertools import islice

from rouge_score.rouge_scorer import RougeScorer

from allennlp_extractive.text.splitting import split_sentences

SCORER = RougeScorer(["rouge1", "rouge2"], use_stemmer=True)


def greedy_oracle(sentences, reference):
    def quality(indices):
        scores = SCORER.score(reference, " ".join(sentences[i] for i in sorted(indices)))
        return sum(score.fmeasure for score in scores.values())

    picked, best = [], 0.0
    while others := [i for i in range(len(sentences)) if i not in picked]:
        value, index = max((quality([*picked, i]), i) for i in others)
        if value <= best:
            break
        picked, best = [*picked, index], value
    return picked


with open(sys.argv[1]) as file:
    records = list(map(json.loads, islice(file, int(sys.argv[2]))))
start = time.perf_counter()
for record in records:
    text = record["text"]
    greedy_oracle([text[i:j] for i, j in split_sentences(text)], record["summary"])
print(len(records) / (time.perf_counter() - start))
