"""Where the released modules and names are now. Paths are under `allennlp_extractive`."""

MOVED: dict[str, list[str]] = {
    "selection.summary": ["inference.summary"],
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
