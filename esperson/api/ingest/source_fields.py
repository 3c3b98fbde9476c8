"""Settles which fields of a user's index are read, before anything is made from it."""

from dataclasses import asdict, replace
from fnmatch import fnmatchcase

from esperson.errors import InputError
from esperson.sources.pages.source_index import SourceIndex
from esperson.store.documents import DocumentStore, Field, mapped_fields, target
from esperson.store.engine import Engine

_USUAL_TEXT = ("text", "content", "body")
_USUAL_OTHERS = ("html", "title", "url", "date")
_DATE_TYPES = {"date", "date_nanos"}


def settled(engine: Engine, given: SourceIndex, before: SourceIndex | None) -> SourceIndex:
    """What is not given stays as it was. The first time, fields with the usual names are taken."""
    _refuse_our_own(given.index, engine.settings.prefix)
    # Field capabilities pass over a closed index or a cluster that is down, where a search fails.
    engine.search(target(given.index), {"size": 0, "track_total_hits": False})
    known = before or _usual(engine, given.index)
    if given.text or given.html:
        known = replace(known, text=(), html=None)
    source = replace(known, **{role: value for role, value in asdict(given).items() if value})
    if not (source.text or source.html):
        raise InputError(
            f"{source.index} has no field called text, content, body or html. "
            "Name the field that holds the text with --text-field, or with --html-field."
        )
    wanted = [field for field in (*source.content, source.date, source.timestamp) if field]
    _check(source, wanted, mapped_fields(engine, source.index, wanted))
    if DocumentStore(engine, source).lacks_text():
        raise InputError(
            f"No document of {source.index} has searchable text in {' or '.join(source.text) or source.html}. "
            "Name an indexed field that is not inside a nested one."
        )
    return source


def _usual(engine: Engine, index: str) -> SourceIndex:
    found = mapped_fields(engine, index, _USUAL_TEXT + _USUAL_OTHERS)
    names = {name for name, field in found.items() if not field.types & {"object", "nested"}}
    text = tuple(name for name in _USUAL_TEXT if name in names)
    html, title, url, date = (name if name in names else None for name in _USUAL_OTHERS)
    is_date = date and found[date].types <= _DATE_TYPES
    return SourceIndex(index, text, None if text else html, title, url, date if is_date else None)


def _check(source: SourceIndex, wanted: list[str], found: dict[str, Field]) -> None:
    for name in wanted:
        if name not in found or found[name].types & {"object", "nested"}:
            raise InputError(f"{source.index} has no field {name!r} that holds values. Check its mapping.")
    if source.date and not found[source.date].types <= _DATE_TYPES:
        raise InputError(f"The field {source.date!r} is not mapped as a date. Give --date-field one that is.")
    if source.timestamp and not found[source.timestamp].aggregatable:
        raise InputError(
            f"The field {source.timestamp!r} has no doc values. Give --timestamp-field a date, number or keyword."
        )


def _refuse_our_own(index: str, prefix: str) -> None:
    ours = (f"{prefix}-pages-", f"{prefix}.")
    for pattern in index.split(","):
        if pattern in ("", "_all") or any(fnmatchcase(each, pattern) or pattern.startswith(each) for each in ours):
            raise InputError(f"{index!r} would take in esperson's own indices. Name your index more exactly.")
