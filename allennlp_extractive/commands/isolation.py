"""Whatever one document does to the model, such as exhaust its memory, the rest go on."""

from collections.abc import Callable, Sequence
from typing import Any

from allennlp.common.util import SigTermReceived

from allennlp_extractive.predictors.summarizer import Summarizer
from allennlp_extractive.reading.records import Record


def predict_each(
    summarizer: Summarizer, records: Sequence[Record], describe: Callable[[Exception], str]
) -> list[dict[str, Any]]:
    """As `predict_records`, with an error record for each document on which the model fails."""
    try:
        return summarizer.predict_records(records)
    except SigTermReceived:  # How the `allennlp` command is told to stop.
        raise
    except Exception as error:
        cause = describe(error) if len(records) == 1 else None
    if cause is None:
        return [item for record in records for item in predict_each(summarizer, [record], describe)]
    problem = f"the model failed on this document ({cause}); if it is very long, divide it"
    return [{"id": records[0].id, "error": f"{records[0].origin}: {problem}".removeprefix(": ")}]
