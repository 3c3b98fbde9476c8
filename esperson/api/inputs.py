"""Lets callers give pages, records and texts as files, a data frame, plain JSON values or esperson's own values."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from esperson.errors import InputError
from esperson.sources.frames import frame_objects, is_frame
from esperson.values import File, Page, Problem, Record, Text

Value = TypeVar("Value", Page, Record, Text)
_Plain: TypeAlias = Mapping[str, Any] | str | PathLike[str] | File
Source: TypeAlias = Value | _Plain | Iterable[Value | _Plain]


def values_of(
    source: Source[Value],
    kind: type[Value],
    read: Callable[[list[Path | File]], Iterable[Value | Problem]],
    from_json: Callable[[object], Value],
    check: Callable[[Value], Value] = lambda value: value,
) -> Iterator[Value | Problem]:
    """A string is a path. An item that cannot be used becomes a `Problem`, and the rest go on."""
    items: Any = [source] if isinstance(source, kind | PathLike) else many(source)
    for are_paths, run in groupby(enumerate(items, 1), lambda pair: isinstance(pair[1], str | PathLike | File)):
        if are_paths:
            yield from read([each if isinstance(each, File) else Path(each) for _, each in run])
            continue
        for number, item in run:
            try:
                yield check(item) if isinstance(item, kind) else from_json(item)
            except InputError as error:
                yield Problem(f"item {number}", str(error))


def many(items: Any) -> Iterable[Any]:
    """One id, hit or text where several may stand. Otherwise a string would be taken letter by letter."""
    if is_frame(items):
        return frame_objects(items)
    return [items] if isinstance(items, str | Mapping) or not isinstance(items, Iterable) else items
