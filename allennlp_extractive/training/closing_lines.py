"""What the user reads at the end of a training: is the model any better than Lead?"""

from collections.abc import Mapping
from typing import Any

from allennlp_extractive.training.rouge_metric import NAMES

_STANDARD_ERRORS = 2  # About a 95% interval.
_BEST = "best_validation_"


def closing_lines(config: Mapping[str, Any], metrics: Mapping[str, Any], archive: str) -> list[str]:
    """`config` and `metrics` are the run's config.json and metrics.json."""
    best = {key.removeprefix(_BEST): metrics[key] for key in metrics if key.startswith(_BEST)}
    epoch = metrics.get("best_epoch")
    lines = [f"Saved {archive}" + ("" if epoch is None else f", with the weights of epoch {epoch}")]
    if "rouge1" not in best:
        return [
            *lines,
            "WARNING: there is no validation ROUGE to compare with Lead's. That needs references "
            "in 'validation_data_path', and a trainer that validates.",
        ]
    rows = {"This model": ""}
    if "lead_rouge1" in best:  # Not so in the checkpoints of earlier releases.
        rows["Lead"] = "lead_"
        lines.append(f"Validation F1 on {best['documents']:,.0f} documents, {_budget(config)}:")
    lines.append(f"{'':12}{'ROUGE-1':>9}{'ROUGE-2':>9}{'ROUGE-L':>9}")
    for label, prefix in rows.items():
        lines.append(f"  {label:10}" + "".join(f"{100 * best[prefix + n]:9.2f}" for n in NAMES))
    lines += _corpora(best)
    if "Lead" in rows and config["model"].get("scorer") not in ("lead", {"type": "lead"}):
        lines += _verdict(best, metrics.get("curriculum_left", 0))
    if str(config.get("train_data_path")).endswith("fixtures/train.jsonl"):
        lines.append("The fixtures only show that a config runs; set 'train_data_path' to learn.")
    return lines


def _corpora(best: Mapping[str, float]) -> list[str]:
    """A row for each corpus of a mix."""
    corpora = [key.partition("/")[2] for key in best if key.startswith("documents/")]
    if not corpora:
        return []

    def scores(prefix: str, corpus: str) -> str:
        return " / ".join(f"{100 * best[f'{prefix}{name}/{corpus}']:5.2f}" for name in NAMES)

    width = max(map(len, ["Corpus", *corpora]))
    return [f"  {'Corpus':{width}}  Documents  {'This model':23}  Lead"] + [
        f"  {name:{width}}  {best[f'documents/{name}']:9,.0f}  {scores('', name):23}  "
        + scores("lead_", name)
        for name in corpora
    ]


def _budget(config: Mapping[str, Any]) -> str:
    budget = config["model"].get("budget")
    budget = {"max_sentences": 3} if budget is None else budget
    if isinstance(config.get("validation_data_path"), Mapping):
        return "at the same length for the model and for Lead"
    limits = [f"{key} {value}" for key, value in budget.items() if value is not None]
    return (
        f"at {', '.join(limits)}" if limits else "with as many sentences for Lead as for the model"
    )


def _verdict(best: Mapping[str, float], curriculum_left: float) -> list[str]:
    gain = 100 * sum(best[name] - best[f"lead_{name}"] for name in ("rouge1", "rouge2")) / 2
    margin = 100 * _STANDARD_ERRORS * best["gain_standard_error"]
    figures = f"{gain:+.2f} +/- {margin:.2f} in the mean of ROUGE-1 and ROUGE-2"
    if gain > margin and best["documents"] > 1:
        return [f"The model is better than Lead: {figures}."]
    lines = [
        f"WARNING: the model is no better than Lead{', beyond chance' * (gain > 0)}: {figures}."
    ]
    if best["same_as_lead"]:
        lines.append(f"{best['same_as_lead']:.0%} of its summaries are the same as Lead's.")
    if curriculum_left:
        lines.append(
            f"These weights are from {1 - curriculum_left:.0%} of the way through the curriculum; "
            "lower 'model.extractor.curriculum_batches'."
        )
    return lines
