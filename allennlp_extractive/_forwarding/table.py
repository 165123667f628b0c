"""Where the released modules and names are now. Paths are under `allennlp_extractive`."""

MOVED: dict[str, list[str]] = {
    "data.clusters": ["reading.clusters"],
    "data.corpus": ["reading.corpus"],
    "data.decoding": ["reading.decoding"],
    "data.formats.auto": ["reading.formats.auto"],
    "data.formats.delimited": ["reading.formats.delimited"],
    "data.formats.document_format": ["reading.formats.document_format"],
    "data.formats.duc": ["reading.formats.duc"],
    "data.formats.json_array": ["reading.formats.json_array"],
    "data.formats.json_lines": ["reading.formats.json_lines"],
    "data.formats.markdown": ["reading.formats.markdown"],
    "data.formats.neuralsum": ["reading.formats.neuralsum"],
    "data.formats.parallel": ["reading.formats.parallel"],
    "data.formats.parquet": ["reading.formats.parquet"],
    "data.formats.plain_text": ["reading.formats.plain_text"],
    "data.formats.story": ["reading.formats.story"],
    "data.limits": ["reading.limits"],
    "data.parsers": ["classical.ilp.parsers"],
    "data.records": ["reading.records"],
    "data.sources": ["reading.sources"],
    "data.tally": ["reading.tally"],
    "models.phrase_extractor": ["classical.ilp.extractor"],
    "models.scorers.fitted": ["classical.fitted"],
    "models.scorers.logistic_regression": ["classical.lreg"],
    "models.scorers.phrase_salience": ["classical.ilp.salience"],
    "models.scorers.topic_graph": ["classical.tgraph.scorer"],
    "models.scorers.unified_rank": ["classical.urank.scorer"],
    "reports.bootstrap": ["evaluation.bootstrap"],
    "reports.evaluation": ["evaluation.evaluation"],
    "reports.keyword_statistics": ["evaluation.keyword_statistics"],
    "reports.pairing": ["evaluation.pairing"],
    "reports.predictions": ["evaluation.predictions"],
    "reports.score_table": ["evaluation.score_table"],
    "reports.summary_lines": ["evaluation.summary_lines"],
    "selection.highs": ["classical.ilp.highs"],
    "selection.ilp": ["classical.ilp.selector"],
    "selection.integer_program": ["classical.ilp.integer_program"],
    "selection.phrase_selection": ["classical.ilp.phrase_selection"],
    "selection.summary": ["inference.summary"],
    "text.phrases": ["classical.ilp.phrases"],
    "text.topic_graph": ["classical.tgraph.graph"],
    "text.unified_ranking": ["classical.urank.ranking"],
}
"""A module that has gone, and those that have its names. The first that has a name gives it."""

PARTLY_MOVED: dict[str, list[str]] = {
    "data.mentions": ["text.mentions"],
    "data.tokenized_document": ["text.placeholders"],
    "modules.set_scorer": ["modules.set_overlap"],
    "selection.top_k": ["inference.selectors"],
}
"""A module that is still there, and those that have the names that it lost."""

RENAMED: dict[str, dict[str, str]] = {}
"""For a module of either table, the old names that are found under new ones."""
