"""Turn the values of NumPy, pandas and Arrow into those that JSON gives, importing none of them."""

from typing import Any

_PLAIN = frozenset((str, int, float, bool, dict, type(None)))
_DEEPEST = 3  # References, their sentences, and those sentences' tokens.


def plain(value: Any, depth: int = _DEEPEST) -> Any:
    """A NumPy number as Python's own, and an array, series or tensor as a list."""
    if type(value) in _PLAIN:
        return value
    if hasattr(value, "as_py"):
        value = value.as_py()
    elif hasattr(value, "tolist"):
        value = value.tolist()
    if depth and isinstance(value, (list, tuple)) and not _PLAIN.issuperset(map(type, value)):
        return [plain(item, depth - 1) for item in value]
    return value


def is_missing(value: Any) -> bool:
    """Whether this is null, or the NaN or `NA` that pandas has for an empty cell."""
    if isinstance(value, float):
        return value != value
    return value is None or type(value).__name__ == "NAType"
