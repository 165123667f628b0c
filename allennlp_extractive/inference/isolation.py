"""Whatever one document does to the model, such as exhaust its memory, the rest go on."""

from collections.abc import Callable, Sequence

from allennlp_extractive.inference.result import Result
from allennlp_extractive.reading.records import Record
from allennlp_extractive.text.document import collapse_space

Run = Callable[[Sequence[Record]], list[Result]]


def describe_error(error: Exception) -> str:
    return collapse_space(f"{type(error).__name__}: {error}")[:300]


def run_each(
    run: Run, records: Sequence[Record], describe: Callable[[Exception], str] = describe_error
) -> list[Result]:
    """As `run(records)`, with an error result for each document on which the model fails."""
    try:
        return run(records)
    except Exception as error:
        if type(error).__name__ == "SigTermReceived":  # How AllenNLP's command is told to stop.
            raise
        cause = describe(error) if len(records) == 1 else None
    if cause is None:
        return [result for record in records for result in run_each(run, [record], describe)]
    problem = f"the model failed on this document ({cause}); if it is very long, divide it"
    return [Result(id=records[0].id, error=f"{records[0].origin}: {problem}".removeprefix(": "))]
