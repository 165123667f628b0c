"""Summarize each record of a JSON Lines file with summa's TextRank, to 60 words.

python benchmarks/peers/textrank.py INPUT OUTPUT
"""

import json
import sys

from summa.summarizer import summarize

with open(sys.argv[1]) as records, open(sys.argv[2], "w") as output:
    for record in map(json.loads, records):
        summary = summarize(record["text"], words=60)
        output.write(json.dumps({"id": record["id"], "summary": summary}) + "\n")
