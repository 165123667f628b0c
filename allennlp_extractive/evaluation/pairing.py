"""Find the prediction that belongs to each document."""

import logging
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from allennlp_extractive.errors import InputError
from allennlp_extractive.evaluation.predictions import Prediction, System
from allennlp_extractive.evaluation.references import Gold as Gold
from allennlp_extractive.evaluation.references import first_few as first_few
from allennlp_extractive.evaluation.references import read_references as read_references
from allennlp_extractive.evaluation.summary_files import (
    document_name,
)

logger = logging.getLogger(__name__)


def pair(system: System, corpus: Sequence[Gold], *, by_position: bool = False) -> System:
    """Give the system one prediction for each document, in the corpus's order and with its id.

    Predictions pair by id, or by position if they or the documents have none.
    """
    predictions = system.predictions
    # A CSV file spells the id 7 as "7".
    ids = [str(prediction.id) for prediction in predictions if prediction.id is not None]
    wanted = [str(gold.id) for gold in corpus]
    if any(gold.is_named for gold in corpus) and not by_position:
        if not ids:
            raise InputError(
                f"{system.name}: the summaries have no ids to match the names of the reference "
                "files; give each an 'id' or a file, or use --by-position for their sorted order"
            )
        names = set(wanted)
        ids = [key if key in names else document_name(key) for key in ids]
    elif set(ids).isdisjoint(wanted) and set(ids) == {gold.default_id for gold in corpus}:
        wanted = [gold.default_id for gold in corpus]
    has_no_ids = all(gold.is_numbered for gold in corpus) and set(ids).isdisjoint(wanted)
    if by_position or not ids or has_no_ids:
        predictions = _in_position(system, len(corpus))
        if ids and not by_position:
            logger.warning(f"{system.name}: the references have no ids, so pairing is by position")
    else:
        _check_ids(system, ids, wanted, _in_several_sets(corpus))
        by_id: dict[str, list[Prediction]] = defaultdict(list)
        for key, prediction in zip(ids, predictions, strict=True):
            by_id[key].append(prediction)
        # A document that is in several sets has a prediction for each in turn, or one for all.
        predictions = [by_id[key].pop(0) if by_id[key][1:] else by_id[key][0] for key in wanted]
    paired = [replace(one, id=gold.id) for one, gold in zip(predictions, corpus, strict=True)]
    return replace(system, predictions=paired)


def _in_position(system: System, count: int) -> list[Prediction]:
    predictions = system.predictions
    # Blank lines after the last summary are not summaries.
    if len(predictions) < count or any(extra != Prediction(None) for extra in predictions[count:]):
        unpaired = range(min(count, len(predictions)) + 1, max(count, len(predictions)) + 1)
        raise InputError(
            f"{system.name}: {len(predictions)} summaries for {count} documents, so some have no "
            f"partner (number {first_few(unpaired)}); give one line or record for each document"
        )
    return predictions[:count]


def _in_several_sets(corpus: Sequence[Gold]) -> set[str]:
    """The ids that are repeated for a good reason: one document, with each set's references."""
    by_id: dict[str, list[Gold]] = defaultdict(list)
    for gold in corpus:
        by_id[str(gold.id)].append(gold)

    def is_one_document(copies: list[Gold]) -> bool:
        if len({gold.cluster for gold in copies} - {""}) == len(copies):
            return True
        texts = {gold.text_hash for gold in copies}
        has_own_references = len({gold.references for gold in copies}) == len(copies)
        return len(texts) == 1 and None not in texts and has_own_references

    return {key for key, copies in by_id.items() if copies[1:] and is_one_document(copies)}


def _check_ids(system: System, ids: Sequence[str], wanted: Sequence[str], shared: set[str]) -> None:
    given, known = Counter(ids), Counter(wanted)
    unnamed = [number for number, one in enumerate(system.predictions, 1) if one.id is None]
    faults: dict[str, Sequence[object]] = {
        "records without an id, by number": unnamed,
        "ids repeated in the references": [
            key for key in known if known[key] > 1 and key not in shared
        ],
        "repeated ids": [
            key
            for key, count in given.items()
            if count > 1 and (key not in shared or count != known[key])
        ],
        "documents without a prediction": [key for key in known if key not in given],
        "ids that the references lack": [key for key in given if key not in known],
    }
    if found := [f"{name}: {len(few)} ({first_few(few)})" for name, few in faults.items() if few]:
        raise InputError(
            f"{system.name}: {'; '.join(found)}; give one prediction for each document, "
            "or use --by-position if only the ids are wrong"
        )
