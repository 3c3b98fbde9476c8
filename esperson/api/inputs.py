"""Lets callers give a path, plain JSON values or esperson's own values, wherever pages, records or texts are wanted."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from esperson.errors import InputError
from esperson.values import Page, Problem, Record, Text

Value = TypeVar("Value", Page, Record, Text)
_Plain: TypeAlias = Mapping[str, Any] | str | PathLike[str]
Source: TypeAlias = Value | _Plain | Iterable[Value | _Plain]


def values_of(
    source: Source[Value],
    kind: type[Value],
    read: Callable[[list[Path]], Iterable[Value | Problem]],
    from_json: Callable[[object], Value],
    check: Callable[[Value], Value] = lambda value: value,
) -> Iterator[Value | Problem]:
    """A string is a path. An item that cannot be used becomes a `Problem`, and the rest go on."""
    items: Any = [source] if isinstance(source, kind | Mapping | str | PathLike) else source
    for are_paths, run in groupby(enumerate(items, 1), lambda pair: isinstance(pair[1], str | PathLike)):
        if are_paths:
            yield from read([Path(path) for _, path in run])
            continue
        for number, item in run:
            try:
                yield check(item) if isinstance(item, kind) else from_json(item)
            except InputError as error:
                yield Problem(f"item {number}", str(error))


def many(items: Any) -> Iterable[Any]:
    """One id, hit or text where several may stand. Otherwise a string would be taken letter by letter."""
    return [items] if isinstance(items, str | Mapping) or not isinstance(items, Iterable) else items
