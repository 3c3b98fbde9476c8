"""Remembers which indices a collection has, so that a search need not wait to look them up."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from esperson.store.indices import Index, IndexKind, Indices

Found = dict[IndexKind, Index]
Result = TypeVar("Result")

_CHECKS_AT_ONCE = 16


class RememberedIndices:
    """Another process may rebuild, delete or add an index at any time, so what is remembered is only a guess."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, ...], Found] = {}
        self._checks = ThreadPoolExecutor(_CHECKS_AT_ONCE, "indices")

    def run(
        self, indices: Indices, collection: str, kinds: Sequence[IndexKind], read: Callable[[Found], Result]
    ) -> Result:
        """`read` the remembered indices while they are looked up, and read again if they have changed."""
        key = collection, *kinds
        if not (guess := self._found.get(key)):
            return read(self._noted(key, indices.find_all(collection, kinds)))
        check = self._checks.submit(indices.find_all, collection, kinds)
        try:
            result = read(guess)
        except Exception:  # reading an index in another format may fail in any way
            if check.result() == guess:
                raise
        else:
            if check.result() == guess:
                return result
        return read(self._noted(key, check.result()))

    def _noted(self, key: tuple[str, ...], found: Found) -> Found:
        if found:
            self._found[key] = found
        else:
            self._found.pop(key, None)
        return found
