"""A bounded cache for functions that are called for every word."""

from collections.abc import Callable, Hashable
from typing import TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

_LONGEST_KEY = 60
"""A longer run of text, such as a Chinese sentence, seldom recurs and would only fill memory."""


class Memo(dict[K, V]):
    """`memo[key]` is `function(key)`, remembered while the key stays in use.

    A hit is one plain look-up, where `lru_cache` also relinks a list that is scattered over memory.
    When `size` keys have been seen they become the older generation, and the one before is dropped.
    """

    def __init__(self, function: Callable[[K], V], size: int = 2**16) -> None:
        super().__init__()
        self._function, self._size = function, size
        self._older: dict[K, V] = {}

    def __missing__(self, key: K) -> V:
        if isinstance(key, str) and len(key) > _LONGEST_KEY:
            return self._function(key)
        value = self._older.get(key)
        if value is None:
            value = self._function(key)
        if len(self) >= self._size:
            self._older = self.copy()
            self.clear()
        self[key] = value
        return value

    def forget(self) -> None:
        self.clear()
        self._older = {}
